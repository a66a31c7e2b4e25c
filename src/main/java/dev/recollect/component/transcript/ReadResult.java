package dev.recollect.component.transcript;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a read found besides turns.
 *
 * @param checkpoint to be given to the next read of this file; it holds no text and no path
 * @param resumed whether the read went on from the checkpoint given, rather than from the start
 * @param skipped how many records were passed over, by reason; when resumed, only new ones
 * @param titles the latest title of each conversation, if the part read names one
 */
public record ReadResult(
    String checkpoint, boolean resumed, Map<String, Integer> skipped, List<SessionTitle> titles) {
  public ReadResult {
    skipped = Collections.unmodifiableMap(new TreeMap<>(skipped));
    titles = List.copyOf(titles);
  }
}
