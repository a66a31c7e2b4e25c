package dev.recollect.base.config;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Spelling;
import dev.recollect.base.util.Texts;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every setting there is. */
public final class Options {
  /** How the scores of words and of meaning are combined. */
  public enum Fusion {
    SCORES,
    RRF
  }

  public enum ChatApi {
    AUTO,
    OPENAI,
    OLLAMA,
    ANTHROPIC
  }

  public static final String NO_MODEL = "none";

  public static final Setting<String> MODEL =
      new Setting<>(
              "model",
              ValueKind.TEXT,
              "Xenova/all-MiniLM-L6-v2",
              "The embedding model: a Hugging Face name, a folder, or none")
          .orVariable(
              "FRIDAI_EMBED_BACKEND",
              value -> Optional.of(NO_MODEL).filter(value.strip()::equalsIgnoreCase))
          .orVariable("FRIDAI_FASTEMBED_MODEL");

  public static final Setting<Fusion> FUSION =
      new Setting<>(
          "fusion",
          ValueKind.choice(Fusion.class),
          Fusion.SCORES,
          "Combine words and meaning by their scores, or by their ranks (rrf)");

  public static final Setting<Integer> WORK_PENALTY =
      new Setting<>(
              "work_penalty",
              ValueKind.COUNT,
              8,
              "How many places a turn in which nothing was done may drop")
          .orVariable("FRIDAI_WORK_PENALTY");

  public static final Setting<Integer> COMMIT_WINDOW =
      new Setting<>(
              "commit_window_minutes",
              ValueKind.COUNT,
              180,
              "How long after a turn a commit of the same files is linked to it")
          .orVariable("FRIDAI_COMMIT_WINDOW_MIN");

  public static final Setting<Boolean> REDACT_ENTROPY =
      new Setting<>(
              "redact_entropy", ValueKind.SWITCH, false, "Also mask long random-looking words")
          .orVariable("FRIDAI_REDACT_ENTROPY");

  public static final Setting<List<String>> EXCLUDE =
      new Setting<>(
          "exclude",
          ValueKind.PATHS,
          List.of(),
          "Folders whose conversations, code and commits are never indexed");

  public static final Setting<String> KNOWLEDGE =
      new Setting<>(
              "knowledge",
              ValueKind.TEXT,
              "",
              "The folder of written knowledge; by default, knowledge/ in the data home")
          .orVariable("PHREN_PATH");

  public static final Setting<List<String>> EXTRA_STORES =
      new Setting<>(
              "extra_stores",
              ValueKind.PATHS,
              List.<String>of(),
              "More knowledge stores to search; they are never written to")
          .orVariable("PHREN_FEDERATION_PATHS");

  public static final Setting<String> PROFILE =
      new Setting<>(
              "profile",
              ValueKind.TEXT,
              "",
              "The profile that chooses the knowledge projects in view")
          .orVariable("PHREN_PROFILE");

  public static final Setting<String> LLM_ENDPOINT =
      new Setting<>(
              "llm_endpoint",
              ValueKind.TEXT,
              "",
              "The address of a language model, for synthesis and extraction")
          .orVariable("PHREN_LLM_ENDPOINT")
          .orVariable(
              "PHREN_OLLAMA_URL",
              value -> Optional.of(value).filter(address -> address.contains("://")));

  public static final Setting<ChatApi> LLM_API =
      new Setting<>(
          "llm_api",
          ValueKind.choice(ChatApi.class),
          ChatApi.AUTO,
          "The API that llm_endpoint speaks");

  public static final Setting<String> LLM_MODEL =
      new Setting<>("llm_model", ValueKind.TEXT, "", "The model to ask at llm_endpoint")
          .orVariable("PHREN_LLM_MODEL")
          .orVariable("PHREN_EXTRACT_MODEL");

  public static final Setting<String> ACTOR =
      new Setting<>(
              "actor",
              ValueKind.TEXT,
              "",
              "Your name in a store's roles and audit log; by default, your login")
          .orVariable("PHREN_ACTOR");

  public static final Setting<String> SCOPE =
      new Setting<>(
              "scope",
              ValueKind.TEXT,
              "",
              "See only shared findings and tasks, and those of this scope")
          .orVariable("PHREN_SCOPE");

  public static final Setting<Integer> CONTEXT_TOKENS =
      new Setting<>(
              "context_tokens",
              ValueKind.COUNT,
              550,
              "How many tokens a hook may add to a prompt or a failed command")
          .orVariable("PHREN_CONTEXT_TOKEN_BUDGET");

  public static final Setting<Integer> BRIEFING_TOKENS =
      new Setting<>(
          "briefing_tokens",
          ValueKind.COUNT,
          1000,
          "How many tokens a hook may add at the start of a conversation");

  public static final Setting<Boolean> AUTO_SYNC =
      new Setting<>(
          "auto_sync",
          ValueKind.SWITCH,
          true,
          "Let hooks pull and push the knowledge stores that have a remote");

  public static final Setting<Boolean> PRIVATE_WEBHOOKS =
      new Setting<>(
          "private_webhooks",
          ValueKind.SWITCH,
          false,
          "Let custom hooks post to this machine and to private networks");

  public static final Map<Agent, Setting<List<String>>> EXTRA_LOGS =
      Collections.unmodifiableMap(
          Stream.of(Agent.values())
              .collect(
                  Collectors.toMap(
                      agent -> agent, Options::extraLogs, (first, _) -> first, TreeMap::new)));

  public static final List<Setting<?>> ALL =
      Stream.of(
              List.of(
                  MODEL,
                  FUSION,
                  WORK_PENALTY,
                  COMMIT_WINDOW,
                  REDACT_ENTROPY,
                  EXCLUDE,
                  CONTEXT_TOKENS,
                  BRIEFING_TOKENS,
                  AUTO_SYNC,
                  PRIVATE_WEBHOOKS,
                  KNOWLEDGE,
                  EXTRA_STORES,
                  PROFILE,
                  ACTOR,
                  SCOPE,
                  LLM_ENDPOINT,
                  LLM_API,
                  LLM_MODEL),
              List.copyOf(EXTRA_LOGS.values()),
              TeamOptions.ALL)
          .<Setting<?>>flatMap(List::stream)
          .toList();

  private Options() {}

  public static Optional<Setting<?>> find(String key) {
    return ALL.stream()
        .filter(setting -> setting.key().equals(ConfigFile.normalKey(key)))
        .findFirst();
  }

  public static Setting<?> named(String key) {
    return find(key)
        .orElseThrow(
            () ->
                new UsageException(
                    "there is no setting '%s'; %s"
                        .formatted(
                            Texts.cut(key, 60),
                            Spelling.nearest(key, ALL.stream().map(Setting::key).toList())
                                .map(near -> "did you mean " + near + "?")
                                .orElse("`recollect config show` lists them"))));
  }

  private static Setting<List<String>> extraLogs(Agent agent) {
    String name = agent.title();
    return new Setting<>(
        agent.label() + "_logs",
        ValueKind.PATHS,
        List.of(),
        "More " + name + " log folders, such as a container's");
  }
}
