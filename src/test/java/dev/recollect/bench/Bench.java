package dev.recollect.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Runs benchmarks on the real launcher in throwaway homes, and prints each figure beside its
 * baseline.
 */
@Command(name = "./dev bench", mixinStandardHelpOptions = true)
public final class Bench implements Callable<Integer> {
  /** An action whose duration is wanted. */
  interface Timed {
    void run() throws Exception;
  }

  @Parameters(paramLabel = "NAME", description = "Which benchmarks; default all.")
  List<String> names = List.of();

  @Option(names = "--turns", description = "The size of the generated history; default 100000.")
  int turns = 100_000;

  @Option(
      names = "--sets",
      paramLabel = "DIR",
      description = "Labelled sets in BEIR's layout; also the generated history's prose.")
  Path sets;

  @Option(
      names = "--repos",
      paramLabel = "DIR",
      description = "Git directories of the code set, each at OWNER+NAME/repo.")
  Path repos;

  @Option(
      names = "--source",
      paramLabel = "DIR",
      description = "A large source tree, such as the JDK's src.zip unpacked.")
  Path source;

  @Option(
      names = "--peer",
      paramLabel = "NAME=PATH",
      description = "A peer's executable: deja, fridai or semble.")
  Map<String, Path> peers = Map.of();

  @Option(names = "--static-model", paramLabel = "DIR", description = "A Model2Vec model's folder.")
  Path staticModel;

  @Option(names = "--entries", description = "The size of the generated registry; default 100000.")
  int entries = 100_000;

  @Option(
      names = "--samples",
      paramLabel = "DIR",
      description = "Where the replay writes what the hooks said.")
  Path samples;

  @Option(names = "--seed", description = "Chooses the replay's samples; default 1.")
  long seed = 1;

  @Option(
      names = "--quick",
      description =
          "Replays without code, and sends the start and the prompts of only every fourth conversation.")
  boolean quick;

  private final List<Product> products = new ArrayList<>();
  private Path scratch;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Bench()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    scratch = Files.createTempDirectory("bench");
    try {
      System.out.printf(
          "%d cores, Java %s%n", Runtime.getRuntime().availableProcessors(), Runtime.version());
      for (String name : names.isEmpty() ? allNames() : names) {
        System.out.printf("%n%s%n", name);
        String type =
            Stream.of(name.split("-", -1))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining());
        Class.forName(Bench.class.getPackageName() + "." + type + "Benchmark")
            .asSubclass(Benchmark.class)
            .getDeclaredConstructor()
            .newInstance()
            .run(this);
        products.forEach(Product::close);
        products.clear();
      }
      return 0;
    } finally {
      products.forEach(Product::close);
      org.apache.lucene.util.IOUtils.rm(scratch);
    }
  }

  /** A new user with the shipped defaults, model included. It is closed when the benchmark ends. */
  Product newUser() throws IOException {
    Product product =
        new Product(newFolder()).unset("RECOLLECT_MODEL").patientFor(Duration.ofHours(6));
    product.set(
        "XDG_CACHE_HOME",
        System.getenv().getOrDefault("XDG_CACHE_HOME", TestHome.CACHE.toString()));
    System.getenv()
        .forEach(
            (name, value) -> {
              if (name.matches("(?i)HF_.*|SSL_.*|.*_PROXY|.*_CA_BUNDLE|RECOLLECT_MODEL")) {
                product.set(name, value);
              }
            });
    products.add(product);
    return product;
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(scratch, "");
  }

  /** Prints one figure; the rest is a format and its arguments. */
  @com.google.errorprone.annotations.FormatMethod
  void report(
      String measure,
      @com.google.errorprone.annotations.FormatString String format,
      Object... arguments) {
    System.out.printf("  %-44s %s%n", measure, String.format(Locale.ROOT, format, arguments));
  }

  static double seconds(Timed action) throws Exception {
    long start = System.nanoTime();
    action.run();
    return (System.nanoTime() - start) / 1e9;
  }

  static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  /** The unit for short waits: how long {@code node -e 0} takes here and now, in seconds. */
  static double nodeStart() throws Exception {
    List<Double> runs = new ArrayList<>();
    for (int i = 0; i < 15; i++) {
      runs.add(
          seconds(
              () -> assertThat(new ProcessBuilder("node", "-e", "0").start().waitFor()).isZero()));
    }
    return median(runs);
  }

  /** A line of Linux's status of a process, such as VmHWM or VmRSS, in MB; 0 once it has ended. */
  static long megabytes(ProcessHandle process, String field) {
    try {
      return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
          .filter(line -> line.startsWith(field + ":"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) >> 10)
          .sum();
    } catch (IOException _) {
      return 0;
    }
  }

  static long bytesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }

  private static List<String> allNames() throws Exception {
    try (Stream<Path> files =
        Files.list(Path.of(Bench.class.getResource("Bench.class").toURI()).getParent())) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(file -> file.matches("\\w+Benchmark\\.class"))
          .map(
              file ->
                  file.replace("Benchmark.class", "")
                      .replaceAll("(?<=.)(\\p{Lu})", "-$1")
                      .toLowerCase(Locale.ROOT))
          .sorted()
          .toList();
    }
  }

  /** A session with any program whose command {@code mcp} serves on its standard streams. */
  static McpSession mcp(Product user, String program, Path folder) throws IOException {
    ProcessBuilder server =
        new ProcessBuilder(program, "mcp")
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    server.environment().clear();
    server.environment().putAll(user.variables());
    McpSession session = new McpSession(server.start());
    session.initialize(Map.of());
    return session;
  }
}
