package dev.recollect.feature.where;

/**
 * One kind of evidence that a task will touch a file. The weights were fitted on the earlier half
 * of four projects' real conversations; docs/benchmarks.md has the figures for the later half.
 */
public enum FileSignal {
  NAMED(10, "the task names it"),
  BEST_CODE(1.5, "its code matches"),
  MUCH_CODE(0.7, "its code matches"),
  NAME_WORDS(1.1, "its name matches"),
  SIMILAR_COMMITS(1.3, "similar commits changed it"),
  SIMILAR_CONVERSATIONS(1.0, "similar conversations edited it"),
  CHANGED_TOGETHER(0.6, "commits changed it with the best files"),
  SIMILAR_TURNS(0.5, "similar conversations edited it"),
  RECENT_CONVERSATIONS(0.8, "it was changed lately"),
  RECENT_COMMITS(0.5, "it was changed lately");

  final double weight;
  final String reason;

  FileSignal(double weight, String reason) {
    this.weight = weight;
    this.reason = reason;
  }
}
