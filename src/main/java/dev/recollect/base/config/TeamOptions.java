package dev.recollect.base.config;

import dev.recollect.base.model.Tier;
import java.util.List;

/** The settings of the team server, and of a machine that has joined one. */
public final class TeamOptions {
  public static final Setting<Boolean> INJECT_PUBLIC =
      new Setting<>(
          "inject_public_issues",
          ValueKind.SWITCH,
          false,
          "Let the prompt hook inject public solved issues from outside your team");
  public static final Setting<String> HOST =
      new Setting<>(
              "server_host", ValueKind.TEXT, "127.0.0.1", "The address that `serve` listens on")
          .orVariable("RECALL_HOST");
  public static final Setting<Integer> PORT =
      new Setting<>("server_port", ValueKind.PORT, 8107, "The port that `serve` listens on")
          .orVariable("RECALL_PORT");
  public static final Setting<Tier> DEFAULT_TIER =
      new Setting<>(
              "server_default_tier",
              ValueKind.choice(Tier.class),
              Tier.PERSONAL,
              "The tier of a server's entry that names none")
          .orVariable("DEFAULT_TIER");
  public static final Setting<String> MIGRATE =
      new Setting<>(
              "server_solved_issues",
              ValueKind.TEXT,
              "",
              "A SOLVED-ISSUES.md that `serve` imports as it starts")
          .orVariable("SOLVED_ISSUES_PATH");
  public static final Setting<String> ALLOWED_HOSTS =
      new Setting<>(
          "server_allowed_hosts",
          ValueKind.TEXT,
          "",
          "The host names that the server answers to, separated by commas");
  public static final Setting<Boolean> BEHIND_PROXY =
      new Setting<>(
          "server_behind_proxy",
          ValueKind.SWITCH,
          false,
          "Trust the X-Forwarded headers of a TLS proxy in front of the server");
  public static final Setting<Boolean> ANONYMOUS_READ =
      new Setting<>(
          "server_anonymous_read",
          ValueKind.SWITCH,
          false,
          "Let callers without a token read public entries");
  public static final Setting<Integer> RATE =
      new Setting<>(
          "server_requests_per_minute",
          ValueKind.COUNT,
          6000,
          "How many requests one caller may make in a minute; 0 for no limit");

  public static final Setting<Integer> SHARDS =
      new Setting<>(
          "opensearch_shards", ValueKind.COUNT, 2, "How many shards a cluster's next index has");
  public static final Setting<Integer> REPLICAS =
      new Setting<>(
          "opensearch_replicas",
          ValueKind.COUNT,
          1,
          "How many further copies of each shard it keeps, where there are nodes for them");

  static final List<Setting<?>> ALL =
      List.of(
          INJECT_PUBLIC,
          HOST,
          PORT,
          DEFAULT_TIER,
          MIGRATE,
          ALLOWED_HOSTS,
          BEHIND_PROXY,
          ANONYMOUS_READ,
          RATE,
          SHARDS,
          REPLICAS);

  private TeamOptions() {}
}
