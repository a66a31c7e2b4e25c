package dev.recollect.feature.search;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.recollect.feature.operation.Verbatim;
import dev.recollect.feature.search.hit.Hit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hits for a query.
 *
 * @param repo the repository that was searched; null for all
 * @param vectorsPending how many items cannot be found by meaning yet; 0 if hardly any
 * @param terms the query's search terms, for highlighting
 */
public record SearchResult(
    String query,
    @Nullable String repo,
    List<Hit> hits,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long vectorsPending,
    @JsonIgnore List<String> terms,
    @JsonIgnore boolean isFiltered,
    @JsonIgnore boolean memoryIsEmpty)
    implements Verbatim {}
