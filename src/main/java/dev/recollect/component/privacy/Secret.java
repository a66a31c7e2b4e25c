package dev.recollect.component.privacy;

/** The characters from {@code start} up to {@code end}, and the label that replaces them. */
record Secret(int start, int end, String label) {
  static final String MARK = "«REDACTED:";

  /** A secret that is known by its surroundings. Its own shape may give it a better label. */
  static Secret value(String text, int start, int end) {
    return new Secret(start, end, ServiceKeys.labelAt(text, start).orElse("SECRET"));
  }

  int length() {
    return end - start;
  }

  String in(String text) {
    return text.substring(start, end);
  }
}
