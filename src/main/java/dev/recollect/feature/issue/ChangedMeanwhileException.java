package dev.recollect.feature.issue;

import dev.recollect.base.error.RecollectException;

/** A change to a solved issue that someone else changed since it was read. */
public final class ChangedMeanwhileException extends RecollectException {
  ChangedMeanwhileException(String name) {
    super(
        "%s was changed elsewhere since it was read; read it again, then repeat the change"
            .formatted(name));
  }
}
