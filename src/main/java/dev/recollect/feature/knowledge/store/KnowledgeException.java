package dev.recollect.feature.knowledge.store;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Texts;

/** A request that cannot be met, with the code that phren's tools report for it. */
public final class KnowledgeException extends RecollectException {
  public enum Code {
    NOT_FOUND,
    AMBIGUOUS_MATCH,
    PERMISSION_DENIED,
    TIMEOUT,
    CONFLICT
  }

  private static final String CHANGED =
      "it was changed elsewhere since it was read; read it again, then repeat the change";

  private final Code code;

  public KnowledgeException(Code code, String message) {
    super(message);
    this.code = code;
  }

  public static KnowledgeException notFound(String what, String name, String remedy) {
    return new KnowledgeException(
        Code.NOT_FOUND,
        "there is no %s '%s'; %s".formatted(what, Texts.cut(Texts.oneLine(name), 80), remedy));
  }

  public static KnowledgeException changedMeanwhile() {
    return new KnowledgeException(Code.CONFLICT, CHANGED);
  }

  public boolean isChangedMeanwhile() {
    return CHANGED.equals(getMessage());
  }

  public Code code() {
    return code;
  }
}
