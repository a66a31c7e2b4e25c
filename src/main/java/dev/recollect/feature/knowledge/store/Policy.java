package dev.recollect.feature.knowledge.store;

import dev.recollect.base.config.Settings;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.rules.TrustDecay;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The settings in force for a project: its own, then its profile's, then the store's, then the
 * defaults.
 */
public record Policy(ProjectFolder projectFolder, Optional<Profile> profile, Settings settings) {
  public static final String RETENTION = ".config/retention-policy.json";
  public static final String WORKFLOW = ".config/workflow-policy.json";
  public static final String INDEX = ".config/index-policy.json";

  /** Where phren keeps a store's proactivity. */
  public static final String PREFERENCES = ".config/install-preferences.json";

  /** How much the hooks propose unasked. */
  public enum Proactivity {
    HIGH,
    /** Only what the text itself marks as worth keeping. */
    MEDIUM,
    LOW
  }

  /** What the hooks do about tasks. In no mode do they add or close one. */
  public enum TaskMode {
    OFF,
    /** They show the active tasks, and keep checkpoints. */
    MANUAL,
    /** They also propose tasks for review. */
    SUGGEST,
    /** phren's default, which is taken as {@link #SUGGEST}. */
    AUTO
  }

  public enum Sensitivity {
    MINIMAL,
    CONSERVATIVE,
    BALANCED,
    AGGRESSIVE
  }

  private static final JsonNode DEFAULTS =
      JsonAndYaml.JSON.readTree(
          """
      {"retentionPolicy": {"ttlDays": 120, "retentionDays": 365, "autoAcceptThreshold": 0.75, "minInjectConfidence": 0.35,
                           "decay": {"d30": 1.0, "d60": 0.85, "d90": 0.65, "d120": 0.45}},
       "workflowPolicy": {"lowConfidenceThreshold": 0.7, "riskySections": ["Stale", "Conflicts"], "taskMode": "auto",
                          "findingSensitivity": "balanced"},
       "indexPolicy": {"includeGlobs": ["**/*.md"], "excludeGlobs": ["**/.git/**", "**/node_modules/**", "**/dist/**", "**/build/**"],
                       "includeHidden": false}}""");

  public ObjectNode retention() {
    ObjectNode policy = layered("retentionPolicy", RETENTION);
    variable("PHREN_MEMORY_TTL_DAYS")
        .filter(days -> days.matches("\\d{1,6}"))
        .ifPresent(days -> policy.put("ttlDays", Integer.parseInt(days)));
    variable("PHREN_MEMORY_AUTO_ACCEPT")
        .filter(share -> share.matches("[01]?(?:\\.\\d+)?"))
        .ifPresent(share -> policy.put("autoAcceptThreshold", Double.parseDouble(share)));
    return policy;
  }

  /** The age at which a finding that no longer holds leaves {@code FINDINGS.md}. */
  public int retentionDays() {
    return retention().path("retentionDays").asInt(365);
  }

  /** The confidence from which proposals may be approved all at once. */
  public double autoAcceptThreshold() {
    return retention().path("autoAcceptThreshold").asDouble(0.75);
  }

  public ObjectNode workflow() {
    return layered("workflowPolicy", WORKFLOW);
  }

  public static ObjectNode index(Store store) {
    return merge(
        merge(JsonAndYaml.JSON.createObjectNode(), DEFAULTS.path("indexPolicy")),
        store.data(INDEX));
  }

  public TaskMode taskMode() {
    return first(written("taskMode"), TaskMode.AUTO);
  }

  public Sensitivity sensitivity() {
    return first(written("findingSensitivity"), Sensitivity.BALANCED);
  }

  public Proactivity proactivity() {
    return proactivity("PHREN_PROACTIVITY", "proactivity");
  }

  public Proactivity proactivityForFindings() {
    return proactivity("PHREN_PROACTIVITY_FINDINGS", "proactivityFindings");
  }

  public Proactivity proactivityForTasks() {
    return proactivity("PHREN_PROACTIVITY_TASKS", "proactivityTask");
  }

  /** How many findings a hook may propose in one conversation. */
  public int capturesPerSession() {
    return switch (sensitivity()) {
      case MINIMAL -> 0;
      case CONSERVATIVE -> 3;
      case BALANCED -> 10;
      case AGGRESSIVE -> 20;
    };
  }

  public TrustDecay decay() {
    JsonNode policy = retention();
    return new TrustDecay(
        policy.path("ttlDays").asInt(120),
        policy.path("minInjectConfidence").asDouble(0.35),
        Stream.of("d30", "d60", "d90", "d120")
            .map(day -> policy.path("decay").path(day).asDouble(1))
            .toList());
  }

  /** Copies the fields of one object into another, at every depth. */
  public static ObjectNode merge(ObjectNode into, JsonNode layer) {
    layer
        .properties()
        .forEach(
            field ->
                into.set(
                    field.getKey(),
                    field.getValue().isObject()
                            && into.get(field.getKey()) instanceof ObjectNode inner
                        ? merge(inner, field.getValue())
                        : field.getValue().deepCopy()));
    return into;
  }

  private Proactivity proactivity(String variable, String key) {
    return first(
        Stream.concat(
            Stream.of(variable, "PHREN_PROACTIVITY").flatMap(name -> variable(name).stream()),
            written(key, "proactivity")),
        Proactivity.HIGH);
  }

  /** What is written under these keys, strongest first. */
  private Stream<String> written(String... keys) {
    return Stream.concat(
            overrides().reversed().stream()
                .flatMap(layer -> Stream.of(layer, layer.path("workflowPolicy"))),
            Stream.of(PREFERENCES, WORKFLOW).map(projectFolder.store()::data))
        .flatMap(
            layer -> Stream.of(keys).flatMap(key -> JsonAndYaml.text(layer.path(key)).stream()));
  }

  /** A word that is none of the choices is passed over, as phren does. */
  private static <E extends Enum<E>> E first(Stream<String> words, E fallback) {
    return words
        .flatMap(
            word ->
                Stream.of(fallback.getDeclaringClass().getEnumConstants())
                    .filter(choice -> choice.name().equalsIgnoreCase(word.strip())))
        .findFirst()
        .orElse(fallback);
  }

  private Optional<String> variable(String name) {
    return settings.environment().variable(name);
  }

  private ObjectNode layered(String key, String file) {
    ObjectNode policy =
        merge(
            merge(JsonAndYaml.JSON.createObjectNode(), DEFAULTS.path(key)),
            projectFolder.store().data(file));
    overrides().forEach(layer -> merge(policy, layer.path(key)));
    return policy;
  }

  private List<JsonNode> overrides() {
    return Stream.concat(
            profile.map(Profile::defaults).stream(),
            Stream.of(projectFolder.config().path("config")))
        .toList();
  }
}
