package dev.recollect.component.index.opensearch;

import static dev.recollect.component.index.opensearch.OpenSearch.object;

import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.PostgresArchive;
import dev.recollect.component.index.Index;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The alias that says which of an archive's indexes is searched, and the generations behind it. */
public final class OpenSearchAlias {
  /**
   * One index, with what it was made for.
   *
   * @param model the name of the embedding model that every server must use with it
   */
  public record Generation(String name, String model, int layout, int shards) {
    /** Stands in while OpenSearch cannot be asked. Every use of it fails as unavailable. */
    public static Generation unknown(String model) {
      return new Generation("", model, 0, 1);
    }

    public boolean exists() {
      return !name.isEmpty();
    }

    /** Writing to an index's own name would make it anew after it was dropped; an alias cannot. */
    String alias() {
      if (!exists()) {
        throw OpenSearch.unavailable(
            "this server has not reached it yet", new IOException("no index"));
      }
      return name + "-own";
    }
  }

  private final OpenSearch cluster;
  private final PostgresArchive archive;
  private final String alias;

  /** The name holds the archive's identity, so that several registries can share one OpenSearch. */
  public OpenSearchAlias(OpenSearch cluster, PostgresArchive archive) {
    this.cluster = cluster;
    this.archive = archive;
    this.alias = "recollect-" + archive.identity().substring(0, 12);
  }

  /** Fails unless the live generation, if there is one, can be searched. Success ends an outage. */
  public void ping() {
    cluster.ping(alias);
  }

  public Optional<Generation> live() {
    OpenSearch.Reply reply =
        cluster.send("GET", "/" + alias + "/_mapping?filter_path=error,*.mappings._meta", null);
    return reply.status() == 404
        ? Optional.empty()
        : OpenSearch.checked(reply)
            .valueStream()
            .findFirst()
            .map(index -> Json.MAPPER.treeToValue(index.at("/mappings/_meta"), Generation.class));
  }

  /** Makes an empty generation, which nobody uses until it is published. */
  public Generation create(String model, int layout, int shards, int replicas) {
    Generation made =
        new Generation(
            alias + "-" + Long.toString(System.currentTimeMillis(), 36), model, layout, shards);
    Map<String, Object> settings =
        object(
            "number_of_shards",
            shards,
            "auto_expand_replicas",
            "0-" + replicas,
            "knn",
            true,
            "knn.derived_source.enabled",
            false,
            // Writers refresh, and an idle shard would otherwise make the next search wait.
            "refresh_interval",
            "30s",
            // How long a deletion outranks a write that was held up on its way.
            "gc_deletes",
            "1h",
            "merge.policy.expunge_deletes_allowed",
            0);
    OpenSearch.Reply reply =
        cluster.send(
            "PUT",
            "/" + made.name(),
            object(
                "settings",
                settings,
                "aliases",
                object(made.alias(), object()),
                "mappings",
                OpenSearchRow.mapping(made)));
    if (reply.status() == 400) {
      throw OpenSearch.unavailable(
          "OpenSearch cannot make it, and needs version 3 with the k-NN plugin: "
              + Texts.cut(reply.body().at("/error/reason").asString(""), 120),
          new IOException("HTTP 400"));
    }
    OpenSearch.checked(reply);
    return made;
  }

  /** Moves the alias in one step. */
  public void publish(Generation next) {
    List<Object> actions = new ArrayList<>();
    live()
        .ifPresent(
            old -> actions.add(object("remove", object("index", old.name(), "alias", alias))));
    actions.add(object("add", object("index", next.name(), "alias", alias)));
    cluster.call("POST", "/_aliases", object("actions", actions));
  }

  /** Deletes every generation but the live one. */
  public void dropOthers() {
    String kept = live().map(Generation::name).orElse("");
    cluster.call("GET", "/" + alias + "-*/_alias", null).propertyNames().stream()
        .filter(name -> !name.equals(kept))
        .forEach(name -> cluster.call("DELETE", "/" + name, null));
  }

  public Index open(Generation generation) {
    return new OpenSearchIndex(cluster, generation, archive.vectors());
  }
}
