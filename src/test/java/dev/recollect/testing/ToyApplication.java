package dev.recollect.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Help;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.frontend.mcp.StdioSession;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import dev.recollect.frontend.mcp.ToolInvocation;
import dev.recollect.frontend.mcp.ToolResult;
import dev.recollect.host.daemon.AccessMode;
import dev.recollect.host.daemon.Application;
import dev.recollect.host.daemon.ClientCall;
import dev.recollect.host.daemon.DaemonControl;
import dev.recollect.host.daemon.Host;
import dev.recollect.host.daemon.LazyServices;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A tiny application, to test the launcher, the client and the host apart from the real commands.
 */
public final class ToyApplication implements Application {
  private final Path home;
  private final Supplier<AccessMode> access;
  private volatile int clients;

  record Words(@Help("What to say") String text) {}

  record Nothing() {}

  record Summary(int wordCount) {}

  private ToyApplication(Path home, Supplier<AccessMode> access) {
    this.home = home;
    this.access = access;
  }

  public static void main(String[] args) throws IOException {
    Path settings = Path.of(args.length > 1 ? args[1] : "", "idle-seconds");
    if (Files.exists(settings)) {
      System.setProperty("recollect.idle.seconds", Files.readString(settings));
    }
    Host.main(
        args,
        (home, access) -> {
          if (Files.exists(home.resolve("broken"))) {
            throw new RecollectException("the toy is broken");
          }
          return new ToyApplication(home, access);
        });
  }

  @Override
  public int run(ClientCall call) {
    List<String> rest = call.args().subList(1, call.args().size());
    PrintWriter out = call.out();
    switch (call.args().getFirst()) {
      case "--help" -> out.print("help");
      case "echo" -> out.print(String.join("|", rest));
      case "variable" -> out.print(call.environment().variable(rest.getFirst()).orElse("unset"));
      case "where" -> out.print(call.environment().directory() + "|" + call.launcher());
      case "pid" -> out.print(ProcessHandle.current().pid());
      case "access" -> out.print(access.get());
      case "clients" -> out.print(clients);
      case "cat" -> out.print(new String(Product.unchecked(call.in()::readAllBytes), UTF_8));
      case "hold" -> hold(call);
      case "flood" -> flood(call);
      case "daemon" -> daemon(call, rest.getFirst());
      case "mcp" ->
          StdioSession.serve(
              call,
              new OperationRunner(new LazyServices(Path.of("unused"), () -> AccessMode.READ_ONLY)),
              "Use the toy.",
              tools());
      case "bug" -> throw new IllegalStateException("quoting " + rest);
      default -> throw new UsageException("unknown command");
    }
    return 0;
  }

  private void hold(ClientCall call) {
    call.out().println(access.get());
    call.out().flush();
    Product.eventually("the call is cancelled", call::isCancelled);
  }

  private static void flood(ClientCall call) {
    while (!call.isCancelled()) {
      call.out().println("more");
    }
  }

  private static void daemon(ClientCall call, String action) {
    if (action.equals("stop")) {
      call.daemon().ifPresent(DaemonControl::stop);
    }
    call.out()
        .printf(
            "{\"running\": %s, \"pid\": %s}",
            call.daemon().isPresent(), call.daemon().map(DaemonControl::pid).orElse(null));
  }

  private List<Tool<?>> tools() {
    return List.of(
        new Tool<>(
            "recall",
            "Says it back",
            Words.class,
            ToolEffect.READ,
            (_, words) ->
                new ToolResult(
                    words.text(), new Summary(words.text().split(" ", -1).length), false)),
        tool("where", call -> call.environment().directory().toString()),
        tool("slow", _ -> pause()),
        tool("die_once", call -> die(call, 1)),
        tool("die_always", call -> die(call, Integer.MAX_VALUE)));
  }

  private static Tool<Nothing> tool(String name, Function<ToolInvocation, String> action) {
    return new Tool<>(
        name,
        name,
        Nothing.class,
        ToolEffect.WRITE,
        (call, _) -> ToolResult.text(action.apply(call)));
  }

  private static String pause() {
    LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
    return "done";
  }

  /** Notes the call's key and dies, that many times; then returns the keys that were seen. */
  private String die(ToolInvocation call, int times) {
    return Product.unchecked(
        () -> {
          Path keys = home.resolve("keys");
          Files.writeString(
              keys,
              call.callers().apply(new Notices()).key() + "\n",
              StandardOpenOption.CREATE,
              StandardOpenOption.APPEND);
          List<String> seen = Files.readAllLines(keys);
          if (seen.size() <= times) {
            Runtime.getRuntime().halt(9);
          }
          return String.join(" ", seen);
        });
  }

  @Override
  public boolean busy() {
    return Files.exists(home.resolve("busy"));
  }

  @Override
  public void clientsConnected(int count) {
    clients = count;
  }

  @Override
  public void close() {
    if (Files.isDirectory(home)) {
      Product.unchecked(() -> Files.writeString(home.resolve("closed"), ""));
    }
  }
}
