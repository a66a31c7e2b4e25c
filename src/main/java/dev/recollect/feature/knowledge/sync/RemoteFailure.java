package dev.recollect.feature.knowledge.sync;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Git;
import java.util.List;
import java.util.regex.Pattern;

/** Says in one line why git could not talk to a remote, and what to do. */
final class RemoteFailure {
  /** {@code words} are git's, ssh's or curl's, in the C locale. */
  private record Kind(Pattern words, String advice) {
    Kind(String words, String advice) {
      this(Pattern.compile(words, Pattern.CASE_INSENSITIVE), advice);
    }
  }

  /** The first match wins. */
  private static final List<Kind> KINDS =
      List.of(
          new Kind(
              "host key verification failed|host identification has changed",
              "has a host key that ssh does not trust; connect once with ssh to check it"),
          new Kind(
              "permission denied \\(|authentication failed|could not read (?:username|password)|error: 40[13]|permission to .* denied",
              "refused your credentials; load your key into an SSH agent or set up a credential helper, as git cannot prompt here"),
          new Kind(
              "could not resolve|name or service not known",
              "names a host that cannot be found; check the address and the network"),
          new Kind(
              "failed to connect|couldn't connect|connection (?:refused|timed out|reset|closed)|unreachable|no route",
              "cannot be reached; check the address and the network, then sync again"),
          new Kind(
              "certificate",
              "has a certificate that git does not trust; set git's http.sslCAInfo to its authority"),
          new Kind(
              "does not appear to be a git repository|repository .*not found|error: 404",
              "is no git repository, or is hidden from you; check the address, or create an empty repository there"));

  private static final Pattern TELLING = Pattern.compile("(?:fatal:|error:|!) *(.+)");

  private RemoteFailure() {}

  static RecollectException of(String address, Git.Result result) {
    String advice =
        KINDS.stream()
            .filter(kind -> kind.words().matcher(result.error()).find())
            .map(Kind::advice)
            .findFirst()
            .orElseGet(
                () ->
                    "gave an error (%s); try `git fetch` and `git push` in the store to see more"
                        .formatted(gistOf(result.error())));
    return new RecollectException(
        "the remote %s %s".formatted(Texts.cut(Sync.withoutPassword(address), 200), advice));
  }

  private static String gistOf(String error) {
    return Texts.cut(
        Texts.oneLine(
            TELLING
                .matcher(error)
                .results()
                .map(line -> line.group(1))
                .findFirst()
                .orElseGet(() -> Texts.firstLine(error))),
        120);
  }
}
