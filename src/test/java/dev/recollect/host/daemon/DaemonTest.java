package dev.recollect.host.daemon;

import static dev.recollect.testing.Product.eventually;
import static dev.recollect.testing.Product.exitCode;
import static dev.recollect.testing.Product.hasEnded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.recollect.base.wire.CommandRequest;
import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.testing.Product.Outcome;
import dev.recollect.testing.ToyTest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class DaemonTest extends ToyTest {
  @Test
  void twentyClientsStartOneDaemon() throws IOException {
    List<Process> clients =
        Stream.generate(() -> product.start(product.home(), "pid")).limit(20).toList();
    Set<String> pids = new HashSet<>();
    for (Process client : clients) {
      assertThat(exitCode(client)).isZero();
      pids.add(client.inputReader().readLine());
    }
    assertThat(pids).containsExactly(Long.toString(startDaemon().pid()));
    assertThat(log().lines().filter(line -> line.contains("started"))).hasSize(1);
  }

  @Test
  void homeAndItsFilesArePrivate() throws IOException {
    startDaemon();
    assertThat(permissions(product.dataHome())).isEqualTo("rwx------");
    assertThat(permissions(logFile())).isEqualTo("rw-------");
    assertThat(permissions(new HomeFiles(product.dataHome()).socket())).isEqualTo("rwx------");
  }

  @Test
  void daemonLeadsItsOwnSessionAndKeepsNoClientsVariables() throws IOException {
    assumeTrue(Files.isDirectory(Path.of("/proc/self")), "needs /proc");
    product
        .set("GIT_DIR", "elsewhere")
        .set("GIT_CONFIG_GLOBAL", "/mine/git")
        .set("XDG_CONFIG_HOME", "/mine");
    long pid = startDaemon().pid();
    String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
    assertThat(stat).matches("(?s).*\\) \\S \\d+ %s %s .*".formatted(pid, pid));
    assertThat(Files.readString(Path.of("/proc/" + pid + "/environ")))
        .doesNotContain("GIT_DIR")
        .contains("GIT_CONFIG_GLOBAL=/mine/git", "XDG_CONFIG_HOME=/mine");
  }

  @Test
  void helpVersionAndStatusCreateNothing() {
    assertThat(product.run("--version")).startsWith("recollect ");
    assertThat(product.run("--help")).isEqualTo("help");
    assertThat(product.daemon()).isEmpty();
    assertThat(product.home()).isEmptyDirectory();
  }

  @Test
  void stopReturnsOnceTheLockIsFree() throws IOException {
    startDaemon();
    product.run("daemon", "stop");
    try (var lock = new ProcessLock(new HomeFiles(product.dataHome()).writerLock())) {
      assertThat(lock.acquire(Duration.ZERO)).isTrue();
    }
    assertThat(product.dataHome().resolve("closed")).exists();
  }

  @Test
  void signalStopsItInOrder() throws IOException {
    ProcessHandle daemon = startDaemon();
    daemon.destroy();
    eventually("the daemon ends", () -> hasEnded(daemon));
    assertThat(product.dataHome().resolve("closed")).exists();
  }

  @Test
  void streamsCarryLargeTextUnchanged() {
    String text = "部署 josé\r\n".repeat(40_000);
    assertThat(product.callIn(product.home(), text, "cat")).isEqualTo(new Outcome(0, text, ""));
  }

  @Test
  void inputThatTheCommandIgnoresIsLeftForTheNextProgram() {
    String script = "\"$0\" echo first; cat";
    Outcome outcome =
        product.execute(product.home(), "|rest", "sh", "-c", script, product.launcher().toString());
    assertThat(outcome.out()).isEqualTo("first|rest");
  }

  @Test
  void failuresAreOneLineAndTheLogQuotesNothing() throws IOException {
    assertThat(product.call("nonsense"))
        .isEqualTo(new Outcome(2, "", "recollect: unknown command\n"));
    Outcome bug = product.call("bug", "hunter2");
    assertThat(bug.code()).isEqualTo(1);
    assertThat(bug.err()).hasLineCount(1).contains("IllegalStateException", ".recollect/logs");
    assertThat(log()).contains("ToyApplication.run").doesNotContain("hunter2");
  }

  @Test
  void clientThatLeavesCancelsItsCall() throws IOException {
    Process holder = hold("DAEMON");
    assertThat(product.run("clients")).isEqualTo("2");
    holder.destroyForcibly();
    eventually("the call ends", () -> product.run("clients").equals("1"));
  }

  @Test
  void closedPipeIsQuiet() throws IOException {
    Process flood = product.start(product.home(), "flood");
    assertThat(flood.inputReader().readLine()).isEqualTo("more");
    flood.getInputStream().close();
    assertThat(exitCode(flood)).isZero();
    assertThat(flood.getErrorStream()).isEmpty();
  }

  @Test
  void deathMidCommandIsOneLineAndTheNextCommandWorks() throws IOException {
    Process holder = hold("DAEMON");
    product.killDaemon();
    assertThat(exitCode(holder)).isEqualTo(1);
    assertThat(holder.errorReader().lines()).singleElement().asString().contains("daemon stopped");
    assertThat(product.run("access")).isEqualTo("DAEMON");
  }

  @Test
  void stopCutsOffACommandThatNeverEnds() throws IOException {
    Process holder = hold("DAEMON");
    product.run("daemon", "stop");
    assertThat(exitCode(holder)).isEqualTo(1);
    assertThat(product.dataHome().resolve("closed")).exists();
  }

  @Test
  void failureToStartSaysWhy() throws IOException {
    Path broken = Files.createFile(Files.createDirectories(product.dataHome()).resolve("broken"));
    Outcome outcome = product.call("pid");
    assertThat(outcome.code()).isEqualTo(1);
    assertThat(outcome.err()).hasLineCount(2).contains("the toy is broken", "console.log");
    Files.delete(broken);
    assertThat(product.run("access")).isEqualTo("DAEMON");
  }

  @Test
  void longHomeGetsAShortPrivateSocketFolder() throws IOException {
    product.set("RECOLLECT_HOME", "~/" + "100% long/".repeat(15));
    startDaemon();
    product.killDaemon();
    Path abandoned = Files.readSymbolicLink(new HomeFiles(product.dataHome()).socket()).getParent();
    ProcessHandle daemon = startDaemon();
    assertThat(abandoned).doesNotExist();
    assertThat(startDaemon()).isEqualTo(daemon);
    Path folder = new HomeFiles(product.dataHome()).socket().toRealPath().getParent();
    assertThat(permissions(folder)).isEqualTo("rwx------");
    product.run("daemon", "stop");
    assertThat(folder).doesNotExist();
  }

  @Test
  void exitsWhenItsHomeIsRemovedAndSparesItsSuccessor() {
    ProcessHandle first = startDaemon();
    product.execute(product.home(), "", "rm", "-r", ".recollect");
    ProcessHandle second = startDaemon();
    eventually("the first daemon ends", () -> hasEnded(first));
    assertThat(startDaemon()).isEqualTo(second).isNotEqualTo(first);
    product.execute(product.home(), "", "rm", "-r", ".recollect");
    eventually("the second daemon ends", () -> hasEnded(second));
    assertThat(product.dataHome()).doesNotExist();
  }

  @Test
  void exitsWhenIdleButNotWhileBusy() throws Exception {
    Path busy = Files.createFile(Files.createDirectories(product.dataHome()).resolve("busy"));
    Files.writeString(product.dataHome().resolve("idle-seconds"), "1");
    ProcessHandle daemon = startDaemon();
    Thread.sleep(Duration.ofSeconds(3));
    assertThat(hasEnded(daemon)).isFalse();
    Files.delete(busy);
    eventually("the daemon ends", () -> hasEnded(daemon));
    assertThat(log()).contains("it is idle");
    assertThat(product.dataHome().resolve("closed")).exists();
  }

  @Test
  void withTheDaemonOffACommandWritesOnlyIfTheLockIsFree() {
    product.set("RECOLLECT_DAEMON", "off");
    assertThat(product.run("access")).isEqualTo("EXCLUSIVE");
    assertThat(product.run("access")).isEqualTo("EXCLUSIVE");
    assertThat(product.daemon()).isEmpty();
    product.unset("RECOLLECT_DAEMON");
    startDaemon();
    assertThat(product.set("RECOLLECT_DAEMON", "off").run("access")).isEqualTo("READ_ONLY");
  }

  @Test
  void lockHeldByACommandLeavesOthersReadingUntilItsClientDies() throws IOException {
    product.set("RECOLLECT_DAEMON", "off");
    Process holder = hold("EXCLUSIVE");
    assertThat(product.unset("RECOLLECT_DAEMON").run("access")).isEqualTo("READ_ONLY");
    holder.destroyForcibly();
    eventually("a daemon starts", () -> product.run("access").equals("DAEMON"));
  }

  @Test
  void unusableSocketFallsBackToAProcessOfItsOwn() throws IOException {
    Files.createDirectories(new HomeFiles(product.dataHome()).socket().resolve("in the way"));
    assertThat(product.run("access")).isEqualTo("EXCLUSIVE");
  }

  @Test
  void homeThatCannotBeCreatedNamesTheRemedy() throws IOException {
    Files.createFile(product.dataHome());
    Outcome outcome = product.call("access");
    assertThat(outcome.code()).isEqualTo(1);
    assertThat(outcome.err()).hasLineCount(1).contains("set RECOLLECT_HOME");
  }

  @Test
  void earlierProtocolIsRefusedAndALaterOneRetiresTheDaemon() throws IOException {
    ProcessHandle daemon = startDaemon();
    assertThat(replyToProtocol(CommandRequest.PROTOCOL - 1)).isEqualTo(Frame.REFUSED);
    assertThat(startDaemon()).isEqualTo(daemon);
    assertThat(replyToProtocol(CommandRequest.PROTOCOL + 1)).isEqualTo(Frame.RETIRING);
    eventually("the daemon ends", () -> hasEnded(daemon));
  }

  private byte replyToProtocol(int protocol) throws IOException {
    try (FrameChannel link = new HomeFiles(product.dataHome()).connect()) {
      link.send(new Frame(Frame.REQUEST, ByteBuffer.allocate(4).putInt(protocol).array()));
      return link.receive().kind();
    }
  }

  private ProcessHandle startDaemon() {
    return ProcessHandle.of(Long.parseLong(product.run("pid"))).orElseThrow();
  }

  private Process hold(String access) throws IOException {
    Process holder = product.start(product.home(), "hold");
    assertThat(holder.inputReader().readLine()).isEqualTo(access);
    return holder;
  }

  private Path logFile() {
    return product.dataHome().resolve("logs/recollect-0.log");
  }

  private String log() throws IOException {
    return Files.readString(logFile());
  }

  private static String permissions(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
