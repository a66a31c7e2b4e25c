package dev.recollect.model;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A failure that the user can act on. The message names the cause and the remedy. */
public class RecollectException extends RuntimeException {
  public RecollectException(String message) {
    super(message);
  }

  public RecollectException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A file that could not be read, written or deleted; {@code verb} says which. */
  public static RecollectException cannot(String verb, Path file, IOException cause) {
    String reason =
        switch (cause) {
          case AccessDeniedException _ -> "permission denied";
          case NoSuchFileException _ -> "it or its folder is missing";
          case FileSystemException failure when failure.getReason() != null -> failure.getReason();
          default -> cause.toString();
        };
    return new RecollectException(
        "cannot %s %s (%s); check its permissions%s"
            .formatted(verb, file, reason, verb.equals("write") ? " and the free space" : ""),
        cause);
  }
}
