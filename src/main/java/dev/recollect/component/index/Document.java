package dev.recollect.component.index;

import dev.recollect.base.model.ItemId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An item as the index sees it.
 *
 * @param traits what ranking needs to know before the item itself is read
 * @param tags exact values to filter by, such as {@code branch:main}
 * @param terms the result of {@link TextAnalyzer} for each field
 * @param passages the content hashes of the texts that stand for it in vector space
 */
public record Document(
    ItemId id,
    long project,
    long group,
    int position,
    Instant time,
    Set<RankingFlag> traits,
    List<String> tags,
    Map<Field, List<String>> terms,
    List<Long> passages) {}
