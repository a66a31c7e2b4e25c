package dev.recollect.conversation;

import dev.recollect.model.ItemId;
import dev.recollect.model.RecalledText;
import dev.recollect.privacy.Masker;
import dev.recollect.recall.Hit;
import dev.recollect.recall.HitText;
import java.util.List;

/** Text for an agent, and the memories that it holds. Empty text is silence. */
public record Context(String text, List<ItemId> ids) {
  public static final Context NONE = new Context("", List.of());

  /** Prose and code average about this many bytes of UTF-8 to a token. */
  private static final double BYTES_PER_TOKEN = 3.6;

  /** Agents cut or set aside a hook's context beyond 10,000 characters. */
  private static final int MOST_BYTES = 9_500;

  private static final String OPENING = "<" + RecalledText.TAG + ">\n";
  private static final String CLOSING = "\n" + HitText.FOOTER + "\n</" + RecalledText.TAG + ">";

  /** The bytes of these tokens that the frame leaves. */
  static int room(int tokens) {
    return (int) Math.min(MOST_BYTES, tokens * BYTES_PER_TOKEN)
        - OPENING.length()
        - CLOSING.length();
  }

  static Context framed(String body, List<ItemId> ids) {
    return body.isEmpty() ? NONE : new Context(OPENING + body + CLOSING, ids);
  }

  Context masked(Masker masker) {
    return new Context(masker.mask(text), ids);
  }

  /** As many of the hits as fit. */
  static Context of(String heading, List<Hit> hits, int tokens) {
    List<String> briefs =
        new HitText(HitText.Style.PLAIN).within(hits, room(tokens) - heading.length() - 1);
    return briefs.isEmpty()
        ? NONE
        : framed(
            heading + "\n" + String.join("\n", briefs),
            hits.stream().limit(briefs.size()).map(Hit::id).toList());
  }
}
