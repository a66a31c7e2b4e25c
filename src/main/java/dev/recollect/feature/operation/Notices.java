package dev.recollect.feature.operation;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Feedback for a caller that cannot watch: it keeps the notices for the reply. */
public final class Notices implements Feedback {
  private final Set<String> messages = Collections.synchronizedSet(new LinkedHashSet<>());

  private final BooleanSupplier cancelled;

  public Notices() {
    this(() -> false);
  }

  public Notices(BooleanSupplier cancelled) {
    this.cancelled = cancelled;
  }

  @Override
  public void notice(String message) {
    messages.add(message);
  }

  @Override
  public void progress(WorkProgress stage) {}

  @Override
  public boolean isCancelled() {
    return cancelled.getAsBoolean();
  }

  public List<String> messages() {
    return List.copyOf(messages);
  }
}
