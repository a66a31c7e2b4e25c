package dev.recollect.feature.operation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * How a field of a request appears on the command line, where the default will not do. By default a
 * field is an option named after it, such as {@code --dry-run}, and a nested record adds its own
 * fields.
 */
public final class CommandLineField {
  private CommandLineField() {}

  /** The option's names. {@code --[no-]name} can also be negated. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.RECORD_COMPONENT)
  public @interface Named {
    String[] value();
  }

  /**
   * An argument without a name, shown under this label. It is optional if its field is nullable or
   * has a default.
   */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.RECORD_COMPONENT)
  public @interface Positional {
    String value();

    Input from() default Input.ONE_WORD;
  }

  /** The value when none is given, as a person would type it. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.RECORD_COMPONENT)
  public @interface Default {
    String value();
  }

  /** The field has no option, and always takes its default. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.RECORD_COMPONENT)
  public @interface NoOption {}

  /** Where the text of a positional argument comes from. */
  public enum Input {
    ONE_WORD,
    /** All the remaining words. */
    WORDS,
    /** The remaining words, or standard input for a lone dash. */
    TEXT,
    /** The content of the file that is named, or standard input for a dash. */
    FILE
  }
}
