package dev.recollect.base.error;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. The message names the cause and the remedy. */
public class RecollectException extends RuntimeException {
  private @Nullable String reworded;

  public RecollectException(String message) {
    super(message);
  }

  public RecollectException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A file that could not be read, written or deleted; {@code verb} says which. */
  public static RecollectException cannot(String verb, Path file, IOException cause) {
    String remedy =
        switch (cause) {
          case NoSuchFileException _ -> "the path";
          case TooLargeException _ -> "that it is the right file, or split it";
          default ->
              verb.equals("write") ? "its permissions and the free space" : "its permissions";
        };
    return new RecollectException(
        "cannot %s %s (%s); check %s".formatted(verb, file, reasonFor(cause), remedy), cause);
  }

  /** In plain words, where Java has only the name of a class. */
  public static String reasonFor(IOException cause) {
    return switch (cause) {
      case AccessDeniedException _ -> "permission denied";
      case NoSuchFileException _ -> "it or its folder is missing";
      case FileSystemException failure ->
          requireNonNullElse(failure.getReason(), failure.toString());
      default -> requireNonNullElse(cause.getMessage(), cause.toString());
    };
  }

  /** Changes the message and keeps the type, by which frontends choose a status. */
  public RecollectException reworded(UnaryOperator<String> change) {
    reworded = change.apply(getMessage());
    return this;
  }

  @Override
  public String getMessage() {
    return reworded != null ? reworded : String.valueOf(super.getMessage());
  }
}
