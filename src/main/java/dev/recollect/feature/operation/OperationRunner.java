package dev.recollect.feature.operation;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.RecollectException;
import dev.recollect.component.privacy.Masker;

/** Checks an operation, runs it, and masks its result, its notices and its errors. Thread-safe. */
public final class OperationRunner {
  private final ServiceLocator services;

  public OperationRunner(ServiceLocator services) {
    this.services = services;
  }

  public <R> R run(Caller caller, Operation<R> operation) {
    RequestLimits.check(operation);
    if (operation instanceof Operation.Write write && write.writes() && !services.isWritable()) {
      throw readOnly(caller, write.alternative());
    }
    Masker masker = maskerFor(caller.settings());
    Caller masked =
        new Caller(
            caller.settings(),
            caller.patience(),
            new MaskedFeedback(caller.feedback(), masker),
            caller.key());
    try {
      return new ResultMasker(masker).mask(operation.run(new OperationContext(masked, services)));
    } catch (RecollectException e) {
      throw e.reworded(masker::mask);
    }
  }

  public Operations forCaller(Caller caller) {
    return new Operations() {
      @Override
      public <R> R run(Operation<R> operation) {
        return OperationRunner.this.run(caller, operation);
      }
    };
  }

  /** The refusal of a write where the data home can only be read. */
  public static RecollectException readOnly(Caller caller, String alternative) {
    return new RecollectException(
        "%s can only be read from here: another process holds its lock, or it is not writable. %s"
            .formatted(caller.environment().dataHome(), alternative));
  }

  private static Masker maskerFor(Settings settings) {
    try {
      return new Masker(settings.get(Options.REDACT_ENTROPY));
    } catch (RecollectException _) {
      // The operation may be the one that corrects this setting.
      return new Masker(false);
    }
  }

  private record MaskedFeedback(Feedback feedback, Masker masker) implements Feedback {
    @Override
    public void notice(String message) {
      feedback.notice(masker.mask(message));
    }

    @Override
    public void progress(WorkProgress stage) {
      feedback.progress(stage);
    }

    @Override
    public boolean isCancelled() {
      return feedback.isCancelled();
    }
  }
}
