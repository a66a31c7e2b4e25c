package dev.recollect.base.model;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A problem, its cause and its fix.
 *
 * @param author null for an entry that was migrated, or written without a token
 * @param supersededBy the entry that replaces it; searches then pass this one over
 * @param copy null in the registry that gave it its id
 */
public record SolvedIssue(
    String siId,
    IssueText text,
    Tier tier,
    @Nullable String author,
    @Nullable String team,
    Instant createdAt,
    Instant updatedAt,
    @Nullable String supersededBy,
    @Nullable Copy copy)
    implements Item {
  /** The audience of every entry: the one user of a home, or of a server without tokens. */
  public static final String SOLE_USER = "sole-user";

  public static final String EVERYONE = "everyone";
  public static final String ADMINS = "admins";

  /**
   * Marks a team server's entry that is kept on this machine.
   *
   * @param fromStranger whether it is by neither this user nor their team
   */
  public record Copy(String server, boolean fromStranger) {}

  /** {@code server} is empty for a registry's own entry. */
  public static ItemId idOf(String server, String siId) {
    return ItemId.of(SourceType.ISSUE, server, siId);
  }

  public static String userAudience(String user) {
    return "user:" + user;
  }

  public static String teamAudience(String team) {
    return "team:" + team;
  }

  /** The access rule: a caller may see the entry if they are in one of these. */
  public Set<String> audiences() {
    Set<String> audiences =
        new TreeSet<>(List.of(SOLE_USER, author == null ? ADMINS : userAudience(author)));
    if (tier != Tier.PERSONAL && team != null) {
      audiences.add(teamAudience(team));
    }
    if (tier == Tier.PUBLIC) {
      audiences.add(EVERYONE);
    }
    return audiences;
  }

  @Override
  public ItemId id() {
    return idOf(copy == null ? "" : copy.server(), siId);
  }

  @Override
  public Instant time() {
    return createdAt;
  }

  @Override
  public long group() {
    return id().hash();
  }

  @Override
  public int position() {
    return 0;
  }

  @Override
  public SolvedIssue mapText(UnaryOperator<String> change) {
    return new SolvedIssue(
        siId, text.map(change), tier, author, team, createdAt, updatedAt, supersededBy, copy);
  }

  public SolvedIssue corrected(IssueText newText, Instant now) {
    return new SolvedIssue(siId, newText, tier, author, team, createdAt, now, supersededBy, copy);
  }

  public SolvedIssue shared(Tier newTier, @Nullable String newAuthor, @Nullable String newTeam) {
    return new SolvedIssue(
        siId, text, newTier, newAuthor, newTeam, createdAt, updatedAt, supersededBy, copy);
  }

  public SolvedIssue superseded(@Nullable String successor, Instant now) {
    return new SolvedIssue(siId, text, tier, author, team, createdAt, now, successor, copy);
  }

  public SolvedIssue copied(Copy from) {
    return new SolvedIssue(
        siId, text, tier, author, team, createdAt, updatedAt, supersededBy, from);
  }
}
