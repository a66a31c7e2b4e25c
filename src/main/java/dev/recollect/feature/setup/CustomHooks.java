package dev.recollect.feature.setup;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Worker;
import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.ChildProcess;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.store.OpenStores;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/**
 * Runs the approved custom hooks of each event. A {@code pre-} command is waited for; the rest run
 * in the background, in order. A failure is logged, and never stops what caused the event.
 */
public final class CustomHooks implements AutoCloseable {
  private static final String EVENT_VARIABLE = "PHREN_HOOK_EVENT";

  /** Beyond this, a variable could keep the command from starting. */
  private static final int LONGEST_VALUE = 8000;

  private static final int MOST_WAITING = 100;

  private final Worker worker = Background.PROCESS.worker(BackgroundJob.HOOKS);

  public void fire(StoreAccess access, OpenStores.Event event) {
    Environment environment = access.caller().environment();
    // A hook that runs Recollect would otherwise set itself off again.
    if (environment.variable(EVENT_VARIABLE).isPresent()) {
      return;
    }
    try {
      for (CustomHook hook : new HookSettings(access).approvedFor(event.name())) {
        Map<String, String> variables = variablesOf(access, event);
        Settings settings = access.settings();
        // A prompt has no time to wait for anything.
        if (hook.command() != null
            && event.name().startsWith("pre-")
            && !event.name().equals("pre-prompt")) {
          run(hook, variables, settings);
        } else {
          later(() -> run(hook, variables, settings));
        }
      }
    } catch (RuntimeException e) {
      HookErrors.add(environment, event.name(), e);
    }
  }

  public boolean isBusy() {
    return worker.unfinished() > 0;
  }

  @Override
  public void close() {
    worker.close();
  }

  private void later(Runnable work) {
    if (worker.unfinished() >= MOST_WAITING) {
      throw new RecollectException(
          "skipped, as %d custom hooks are still waiting to run".formatted(MOST_WAITING));
    }
    worker.execute(work);
  }

  private static Map<String, String> variablesOf(StoreAccess access, OpenStores.Event event) {
    Map<String, String> variables = new TreeMap<>(event.variables());
    variables.put(EVENT_VARIABLE, event.name());
    if (event.project() != null) {
      variables.put("PHREN_PROJECT", event.project());
    }
    variables.replaceAll(
        (_, value) ->
            Texts.cut(access.storage().home().masker().mask(value), LONGEST_VALUE)
                .replace('\0', ' '));
    return variables;
  }

  private static void run(CustomHook hook, Map<String, String> variables, Settings settings) {
    try {
      if (hook.command() != null) {
        runCommand(hook, variables, settings.environment());
      } else {
        Webhook.post(hook, variables, settings);
      }
    } catch (IOException e) {
      HookErrors.add(
          settings.environment(),
          hook.event(),
          new RecollectException(String.valueOf(e.getMessage())));
    } catch (RuntimeException e) {
      HookErrors.add(settings.environment(), hook.event(), e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private static void runCommand(
      CustomHook hook, Map<String, String> variables, Environment environment) throws IOException {
    // From the user's home, so that an approved relative path never names a repository's file.
    ProcessBuilder builder =
        new ProcessBuilder(Environment.inShell(hook.target()))
            .directory(environment.userHome().toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(environment.variables());
    builder.environment().putAll(variables);
    ChildProcess.Ending ending = ChildProcess.start(builder, "", hook.limit()).finish(_ -> {});
    String name = Texts.cut(hook.target().strip().split("\\s", 2)[0], 200);
    if (ending.overdue()) {
      throw new RecollectException(
          "%s was stopped after %d ms".formatted(name, hook.limit().toMillis()));
    }
    if (ending.status() != 0) {
      throw new RecollectException("%s exited with %d".formatted(name, ending.status()));
    }
  }
}
