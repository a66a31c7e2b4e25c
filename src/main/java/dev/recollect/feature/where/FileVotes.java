package dev.recollect.feature.where;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Adds up each signal's votes for files, and remembers the item behind the strongest. */
final class FileVotes {
  /** Several kinds of evidence count for more than much of one. */
  private static final double FLATTENING = 0.7;

  /** A signal is given as a reason from this share of the best file's. */
  private static final double WORTH_NAMING = 0.4;

  private record Vote(double total, double strongest, @Nullable ItemId source) {
    Vote plus(Vote other) {
      return other.strongest > strongest
          ? new Vote(total + other.total, other.strongest, other.source)
          : new Vote(total + other.total, strongest, source);
    }
  }

  private final Map<FileSignal, Map<String, Vote>> votes = new EnumMap<>(FileSignal.class);

  void add(FileSignal signal, String path, double strength, @Nullable ItemId source) {
    votes
        .computeIfAbsent(signal, _ -> new HashMap<>())
        .merge(path, new Vote(strength, strength, source), Vote::plus);
  }

  /** A change to many files says little about each. */
  void share(FileSignal signal, Collection<String> paths, double strength, ItemId source) {
    paths.forEach(path -> add(signal, path, strength / Math.sqrt(paths.size()), source));
  }

  Set<String> paths() {
    return votes.values().stream()
        .flatMap(byPath -> byPath.keySet().stream())
        .collect(Collectors.toSet());
  }

  /**
   * Best first. Each signal is measured against the best of these files that the task does not
   * name.
   */
  List<LikelyFile> rank(Set<String> paths) {
    Set<String> named = votes.getOrDefault(FileSignal.NAMED, Map.of()).keySet();
    Map<FileSignal, Double> scales = new EnumMap<>(FileSignal.class);
    votes.forEach(
        (signal, byPath) ->
            scales.put(
                signal,
                signal == FileSignal.NAME_WORDS
                    ? 1
                    : byPath.entrySet().stream()
                        .filter(
                            vote -> paths.contains(vote.getKey()) && !named.contains(vote.getKey()))
                        .mapToDouble(vote -> vote.getValue().total())
                        .max()
                        .orElse(1)));
    return paths.stream()
        .map(path -> weigh(path, scales))
        .sorted(
            Comparator.comparingDouble(LikelyFile::score)
                .reversed()
                .thenComparing(LikelyFile::path))
        .toList();
  }

  private LikelyFile weigh(String path, Map<FileSignal, Double> scales) {
    double score = 0;
    Set<String> reasons = new LinkedHashSet<>();
    Map<SourceType, ItemId> evidence = new LinkedHashMap<>();
    for (Map.Entry<FileSignal, Map<String, Vote>> entry : votes.entrySet()) {
      FileSignal signal = entry.getKey();
      Vote vote = entry.getValue().get(path);
      if (vote != null && vote.total() > 0) {
        double share =
            Math.pow(Math.min(1, vote.total() / scales.getOrDefault(signal, 1.0)), FLATTENING);
        score += signal.weight * share;
        if (share >= WORTH_NAMING) {
          reasons.add(signal.reason);
        }
        if (vote.source() != null) {
          evidence.putIfAbsent(vote.source().type(), vote.source());
        }
      }
    }
    return new LikelyFile(path, score, List.copyOf(reasons), List.copyOf(evidence.values()));
  }
}
