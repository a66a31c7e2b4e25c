package dev.recollect.base.error;

/** The request itself is wrong: a bad option, argument or value. Commands exit with 2. */
public final class UsageException extends RecollectException {
  public UsageException(String message) {
    super(message);
  }
}
