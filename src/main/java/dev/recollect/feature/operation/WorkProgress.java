package dev.recollect.feature.operation;

/** How far some long work has come. A total of 0 is unknown. */
public record WorkProgress(String name, long done, long total) {
  public int percent() {
    return total <= 0 ? 0 : (int) Math.min(100, done * 100 / total);
  }
}
