package dev.recollect.frontend.web.site;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Hashes;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets each sending of a form happen once. The script gives a sending a key, and uses it again if
 * no answer came. Safe for many threads.
 */
public final class FormDeduplicator {
  private static final int MOST_KEPT = 1_000;

  /** Its lock makes a second try wait for a first that is still at work. */
  private static final class Receipt {
    private String form = "";
    private @Nullable ChangeResult done;
    private boolean heldSecret;

    synchronized ChangeResult once(String sent, Supplier<ChangeResult> change) {
      if (done == null) {
        ChangeResult made = change.get();
        form = sent;
        done = new ChangeResult(made.message(), made.go(), null);
        heldSecret = made.secret() != null;
        return made;
      }
      if (heldSecret) {
        throw new UsageException(
            "the first try went through, but its secret was lost on the way; save again for a new one, and revoke the other");
      }
      if (!form.equals(sent)) {
        throw new UsageException(
            "the first try went through, without what you have changed since. " + done.message());
      }
      return done;
    }
  }

  private final SequencedMap<String, Receipt> receipts = new LinkedHashMap<>();

  /** {@code form} is all that was sent. A change that was refused may be tried again. */
  ChangeResult once(String key, String form, Supplier<ChangeResult> change) {
    return receiptFor(key).once(Hashes.sha256Hex(form), change);
  }

  private synchronized Receipt receiptFor(String key) {
    Receipt receipt = receipts.computeIfAbsent(key, _ -> new Receipt());
    if (receipts.size() > MOST_KEPT) {
      receipts.pollFirstEntry();
    }
    return receipt;
  }
}
