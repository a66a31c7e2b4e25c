package dev.recollect.feature.issue;

import dev.recollect.base.model.SolvedIssue;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.indexing.document.IssueDocuments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Who is asking the registry. {@code user} is null for anyone without a token. */
public record Viewer(Role role, @Nullable String user, @Nullable String team) {
  /** The audit log's name for whoever can reach the data without a token. */
  static final String OPERATOR = "(operator)";

  public static final Viewer SOLE_USER = new Viewer(Role.SOLE_USER, null, null);
  public static final Viewer ANONYMOUS = new Viewer(Role.ANONYMOUS, null, null);

  public enum Role {
    /** Reads public entries, and writes nothing. */
    ANONYMOUS,
    MEMBER,
    /** Also sees the entries that have no author, and may change any entry. */
    ADMIN,
    /** The owner of a home, or the caller of a server that has no tokens. */
    SOLE_USER
  }

  /** The audiences that this viewer is in; see {@link SolvedIssue#audiences}. */
  public Set<String> audiences() {
    Set<String> audiences =
        new TreeSet<>(
            List.of(role == Role.SOLE_USER ? SolvedIssue.SOLE_USER : SolvedIssue.EVERYONE));
    if (user != null) {
      audiences.add(SolvedIssue.userAudience(user));
    }
    if (team != null) {
      audiences.add(SolvedIssue.teamAudience(team));
    }
    if (role == Role.ADMIN) {
      audiences.add(SolvedIssue.ADMINS);
    }
    return audiences;
  }

  public boolean sees(SolvedIssue issue) {
    return !Collections.disjoint(audiences(), issue.audiences());
  }

  public boolean mayChange(SolvedIssue issue) {
    return administers() || (user != null && user.equals(issue.author()));
  }

  public boolean administers() {
    return role == Role.ADMIN || role == Role.SOLE_USER;
  }

  /** The name in audit and request logs. */
  public String name() {
    return user != null ? user : role == Role.ANONYMOUS ? "(anonymous)" : OPERATOR;
  }

  /** The access rule, as a part of an index query. */
  public Filter filter(@Nullable String requiredTag) {
    List<Set<String>> tags = new ArrayList<>();
    tags.add(audiences().stream().map(IssueDocuments::audienceTag).collect(Collectors.toSet()));
    if (requiredTag != null) {
      tags.add(Set.of(requiredTag));
    }
    return new Filter(Set.of(), tags, Set.of(), null, null);
  }
}
