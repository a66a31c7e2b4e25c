package dev.recollect.frontend.client;

import dev.recollect.base.wire.FrameChannel;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.base.wire.Startup;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Starts the full program. All of its JVM's flags are here. */
final class HostProcess {
  private static final List<String> FLAGS =
      List.of(
          // The serial collector has the smallest footprint, and no threads that wake when idle.
          "-XX:+UseSerialGC",
          "-Xms32m",
          // A last defence only: the housekeeper holds the heap near what lives in it.
          "-Xmx1g",
          "-XX:SoftRefLRUPolicyMSPerMB=300",
          "-XX:+UseCompactObjectHeaders",
          // A full collection then gives back at once what the heap does not need.
          "-XX:-ShrinkHeapInSteps",
          "-XX:MinHeapFreeRatio=10",
          "-XX:MaxHeapFreeRatio=25",
          // Less inlining halves the compiler's work, which otherwise takes a core from the first
          // thousand queries.
          "-XX:MaxInlineLevel=5",
          "-XX:FreqInlineSize=100",
          "-XX:InlineSmallCode=1000",
          // A daemon may only ever get some hundred queries, so their code is compiled early, and
          // is not slowed by profiling while the second compiler is busy.
          "-XX:Tier3InvocationThreshold=50",
          "-XX:Tier3MinInvocationThreshold=25",
          "-XX:Tier3CompileThreshold=500",
          "-XX:Tier0ProfilingStartPercentage=2000",
          "-XX:Tier3DelayOn=1",
          "-XX:Tier3DelayOff=0",
          // The cache is used at the address that it was made for, so its pages stay clean.
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:ArchiveRelocationMode=0",
          "-XX:-UsePerfData",
          "-Xlog:disable",
          "-XX:+DisplayVMOutputToStderr",
          "--enable-native-access=ALL-UNNAMED",
          "--sun-misc-unsafe-memory-access=allow",
          // Without this, the tokenizer library calls the network when it loads.
          "-Dai.djl.offline=true");

  /** The rest of the first client's variables must not leak into other clients' requests. */
  private static final Set<String> INHERITED =
      Set.of(
          "PATH",
          "HOME",
          "LC_ALL",
          "TMPDIR",
          "XDG_CACHE_HOME",
          // Like HOME, these say where the user's git configuration is.
          "XDG_CONFIG_HOME",
          "GIT_CONFIG_GLOBAL",
          "GIT_CONFIG_SYSTEM",
          "GIT_CONFIG_NOSYSTEM",
          "LD_LIBRARY_PATH",
          "SYSTEMROOT",
          "USERPROFILE",
          "TEMP",
          "TMP");

  private HostProcess() {}

  static Process daemon(Path build, HomeFiles home) throws IOException {
    Process daemon =
        java(
                build,
                List.of(
                    "-XX:ErrorFile="
                        + home.logs().resolve("crash.log").toString().replace("%", "%%")),
                List.of(Startup.DAEMON, home.folder().toString(), build.getFileName().toString()))
            .directory(build.getRoot().toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.console().toFile())
            .start();
    daemon.getOutputStream().close();
    return daemon;
  }

  /** A process for one command, which ends when the link closes. */
  static FrameChannel oneCommand(Path build, ExecutionMode route) throws IOException {
    Process host =
        java(build, List.of("-XX:+SuppressFatalErrorMessage"), List.of(Startup.ONE_COMMAND))
            .redirectError(route == ExecutionMode.HOOK ? Redirect.DISCARD : Redirect.INHERIT)
            .start();
    if (route == ExecutionMode.SERVER) {
      ServerProcess.stopWithClient(host);
    }
    return new FrameChannel(host.getInputStream(), host.getOutputStream());
  }

  private static ProcessBuilder java(Path build, List<String> flags, List<String> args) {
    List<String> command = new ArrayList<>();
    // A release brings its own Java, which may be newer than that of a client that has outlived an
    // upgrade.
    Path runtime = build.resolve("runtime");
    command.add(
        (Files.isDirectory(runtime) ? runtime : Path.of(System.getProperty("java.home")))
            .resolve("bin/java")
            .toString());
    command.addAll(FLAGS);
    command.addAll(flags);
    command.add(cacheFlag(build));
    command.addAll(List.of("-jar", build.resolve("recollect.jar").toString()));
    command.addAll(args);
    var builder = new ProcessBuilder(command);
    // Windows spells names in any case.
    builder
        .environment()
        .keySet()
        .removeIf(name -> !INHERITED.contains(name.toUpperCase(Locale.ROOT)));
    builder.environment().put("OPT_OUT_TRACKING", "true");
    // glibc otherwise keeps a pool of freed native memory for every thread.
    builder.environment().put("MALLOC_ARENA_MAX", "2");
    return builder;
  }

  /** The AOT cache holds the daemon's classes ready to run. scripts/train-daemon makes it. */
  private static String cacheFlag(Path build) {
    String output = System.getenv("RECOLLECT_DAEMON_CACHE_OUTPUT");
    if (output != null) {
      return "-XX:AOTCacheOutput=" + output;
    }
    Path cache = build.resolve("daemon.aot");
    return Files.isReadable(cache) ? "-XX:AOTCache=" + cache : "-Xshare:auto";
  }
}
