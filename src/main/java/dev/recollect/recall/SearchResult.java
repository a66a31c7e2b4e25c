package dev.recollect.recall;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hits for a query.
 *
 * @param repo the repository that was searched; null for all
 * @param terms the query's search terms, for highlighting
 */
public record SearchResult(
    String query,
    @Nullable String repo,
    List<Hit> hits,
    @JsonIgnore List<String> terms,
    @JsonIgnore boolean isFiltered,
    @JsonIgnore boolean memoryIsEmpty) {}
