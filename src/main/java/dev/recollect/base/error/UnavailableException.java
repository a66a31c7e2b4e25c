package dev.recollect.base.error;

/** A service behind this one is down or refuses us. The same request may succeed later. */
public final class UnavailableException extends RecollectException {
  public UnavailableException(String message) {
    super(message);
  }

  public UnavailableException(String message, Throwable cause) {
    super(message, cause);
  }
}
