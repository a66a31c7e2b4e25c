package dev.recollect.feature.knowledge.graph;

import dev.recollect.base.util.Texts;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the things that a text names: technologies, packages, identifiers and proper names. */
final class Fragments {
  private static final Set<String> TECHNOLOGIES =
      Set.of(
          """
      airflow android angular ansible apache astro aws azure babel bash bazel bigquery bun caddy cassandra celery chrome circleci clickhouse clojure cloudflare cmake \
      consul cors css cuda cypress dart datadog debian deno django docker dotnet duckdb dynamodb elasticsearch electron elixir envoy erlang esbuild eslint etcd fastapi \
      firebase firefox flask flink flutter flyway gcp git github gitlab golang gradle grafana graphql grpc hadoop haskell helm heroku hibernate html ios istio jackson java \
      javascript jenkins jest jira junit jvm jwt kafka keycloak kibana kotlin kubernetes lambda laravel linux liquibase lucene macos mariadb maven memcached minio mongodb \
      mypy mysql nats neo4j nestjs netlify netty next.js nginx nix node.js npm numpy oauth okta openapi opensearch opentelemetry oracle pandas perl php playwright pnpm \
      podman postgres prisma prometheus protobuf pulumi pydantic pytest python pytorch rabbitmq rails react redis redux rollup ruby ruff rust s3 safari saml scala selenium \
      sentry slack snowflake spark sqlalchemy sqlite sqs ssh storybook stripe supabase svelte systemd tailwind tensorflow terraform tls tokio tomcat traefik typescript \
      ubuntu vault vercel vite vitest vue wasm webassembly webpack websocket xcode yarn zookeeper"""
              .split(" ", -1));
  private static final Map<String, String> SPELLINGS =
      Map.of(
          "postgresql",
          "postgres",
          "k8s",
          "kubernetes",
          "nodejs",
          "node.js",
          "nextjs",
          "next.js",
          "mongo",
          "mongodb",
          "websockets",
          "websocket");
  private static final Set<String> COMMON =
      Set.of(
          """
      a active add after all also always an and any avoid before but context do don done each every false fix for from if in is it keep make never new no none not null on \
      only our prefer queue remove run see set the these this to todo true update upgrade use we when with write yes"""
              .split(" ", -1));

  private static final Pattern LINK =
      Pattern.compile("https?://\\S+|^GitHub:.*", Pattern.MULTILINE);
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]++(?:\\.js\\b)?");
  private static final Pattern DECLARED =
      Pattern.compile("<!-- *(?:phren:)?fragments?:([^<>\\n]{1,2000})-->");
  private static final Pattern NAMED =
      Pattern.compile(
          "`([\\p{L}@_][\\w@/.:-]{1,59})(?:\\(\\))?`|(?<![\\w/])(@[\\w-]+/[\\w-]+)|(?:\\bfrom|\\bimport|\\brequire\\() ?[\"']([\\w@][\\w@/.-]{1,59})[\"']"
              + "|\"(\\w{1,30}[_-][\\w-]{1,30})\"|\\b([A-Z][a-z0-9]{1,20}(?:[A-Z][a-z0-9]{1,20}){1,6})\\b|\\b([A-Z]{2,20}(?:_[A-Z0-9]{1,20}){1,6})\\b");
  private static final Pattern PHRASE =
      Pattern.compile("\\b\\p{Lu}\\p{Ll}{1,30}(?: \\p{Lu}\\p{Ll}{1,30}){1,4}\\b");
  private static final Pattern NOISE =
      Pattern.compile(
          "v?\\d[\\d.:_-]*|.*\\.(?:md|txt|json|ya?ml|toml|xml|lock|log|[jt]sx?|py|java|kt|go|rs|rb|c|h|cpp|cs|sh|sql|css|html)(?::\\d+)?");

  private Fragments() {}

  static Set<String> in(String entry) {
    String text = LINK.matcher(entry).replaceAll(" ");
    Set<String> names = new LinkedHashSet<>();
    WORD.matcher(text)
        .results()
        .map(word -> normal(word.group()))
        .filter(TECHNOLOGIES::contains)
        .forEach(names::add);
    Stream<String> identifiers =
        NAMED
            .matcher(text)
            .results()
            .flatMap(
                found ->
                    IntStream.rangeClosed(1, found.groupCount())
                        .mapToObj(found::group)
                        .filter(Objects::nonNull));
    Stream<String> phrases =
        PHRASE
            .matcher(text)
            .results()
            .map(
                found ->
                    Stream.of(normal(found.group()).split(" ", -1))
                        .dropWhile(COMMON::contains)
                        .toList())
            .filter(words -> words.size() > 1)
            .map(words -> String.join(" ", words));
    Stream.concat(identifiers, phrases)
        .map(Fragments::normal)
        .filter(name -> !COMMON.contains(name) && !NOISE.matcher(name).matches())
        .forEach(names::add);
    return names;
  }

  /** Those that a {@code fragment:} comment names. */
  static List<String> declaredIn(String text) {
    return DECLARED
        .matcher(text)
        .results()
        .flatMap(found -> Stream.of(found.group(1).split(",", -1)))
        .map(Fragments::normal)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  static String normal(String name) {
    String lower = Texts.oneLine(name).toLowerCase(Locale.ROOT);
    return SPELLINGS.getOrDefault(lower, lower);
  }

  static boolean mentions(String text, String fragment) {
    String lower = text.toLowerCase(Locale.ROOT);
    for (int at = lower.indexOf(fragment); at >= 0; at = lower.indexOf(fragment, at + 1)) {
      int end = at + fragment.length();
      if ((at == 0 || !Character.isLetterOrDigit(lower.charAt(at - 1)))
          && (end == lower.length() || !Character.isLetterOrDigit(lower.charAt(end)))) {
        return true;
      }
    }
    return false;
  }
}
