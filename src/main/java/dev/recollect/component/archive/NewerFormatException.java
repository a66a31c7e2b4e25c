package dev.recollect.component.archive;

import dev.recollect.base.error.RecollectException;

/** The data is a newer release's, and must be left as it is. */
public final class NewerFormatException extends RecollectException {
  NewerFormatException(String message) {
    super(message);
  }
}
