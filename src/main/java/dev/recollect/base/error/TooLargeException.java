package dev.recollect.base.error;

import java.io.IOException;

/** A file, stream or reply that holds more than is ever read at once. */
public final class TooLargeException extends IOException {
  public TooLargeException(String what, int limitBytes) {
    super("%s is larger than %d MB".formatted(what, limitBytes >> 20));
  }
}
