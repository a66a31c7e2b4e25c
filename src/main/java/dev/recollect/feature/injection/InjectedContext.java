package dev.recollect.feature.injection;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.RecalledText;
import dev.recollect.feature.text.HitText;
import java.util.List;

/** Text for an agent, and the memories that it holds. Empty text is silence. */
public record InjectedContext(String text, List<ItemId> ids) {
  public static final InjectedContext NONE = new InjectedContext("", List.of());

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

  static InjectedContext of(Passage passage) {
    return passage.isEmpty()
        ? NONE
        : new InjectedContext(
            OPENING + passage.text() + CLOSING,
            passage.memories().stream().map(Memory::id).toList());
  }
}
