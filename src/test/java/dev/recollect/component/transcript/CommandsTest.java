package dev.recollect.component.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn.CommitMade;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CommandsTest {
  private static String kept(String command, Status status, String output) {
    return new ShellCommand(command).toStep(status, null, output).output();
  }

  private static List<CommitMade> commits(String command, Status status, String output) {
    return GitCommits.madeBy(new ShellCommand(command), status, output);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat a b",
        "cd 'x;y' && sed -n '1,9p' a 2>&1",
        "nl -ba a | sed -n 3p\necho ---\n/bin/head b",
        "git show HEAD:a",
        "X=1 recollect --json export"
      })
  void outputOfReadingIsDropped(String command) {
    assertThat(kept(command, Status.PASSED, "text")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "make | tail -5",
        "cat q.sql | psql",
        "cat a && make",
        "echo cat",
        "git show HEAD",
        "recollect stats",
        "cat <<EOF\nrecollect search\nEOF"
      })
  void otherOutputIsKept(String command) {
    assertThat(kept(command, Status.PASSED, "text")).isEqualTo("text");
  }

  @Test
  void failedReadKeepsOnlyTheComplaint() {
    assertThat(kept("cat a b", Status.FAILED, "key: value\ncat: b: No such file"))
        .isEqualTo("cat: b: No such file");
    assertThat(kept("git show X:a", Status.FAILED, "fatal: bad name")).isEqualTo("fatal: bad name");
  }

  @Test
  void commitsAreReadFromGitsSummary() {
    String output = "[a/b (root-commit) 1234567] One\n 1 file\n[detached HEAD abcdef0] Two [x]";

    assertThat(commits("git -C repo commit -m x && git push", Status.FAILED, output))
        .containsExactly(new CommitMade("1234567", "One"), new CommitMade("abcdef0", "Two [x]"));
    assertThat(commits("grep 'git commit' notes", Status.PASSED, output)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git commit -qm \"It's done\" -m Body",
        "git add . && git commit -q -m \"$(cat <<'EOF'\nIt's done\n\nA \"body\"; git commit\nEOF\n)\"",
        "git commit -qF - <<EOF\nIt's done\nEOF"
      })
  void quietCommitIsKnownByItsSubject(String command) {
    assertThat(commits(command, Status.PASSED, ""))
        .containsExactly(new CommitMade(null, "It's done"));
    assertThat(commits(command, Status.PASSED, "abc1234 It's done"))
        .containsExactly(new CommitMade("abc1234", "It's done"));
    assertThat(commits(command, Status.FAILED, "hook failed")).isEmpty();
  }

  @Property
  void anyTextIsACommand(
      @ForAll @Chars({'a', ' ', '\n', '"', '\'', '\\', '<', '&', '|', '#', '(', '$'}) String text) {
    assertThat(ShellWords.parse(text))
        .allSatisfy(program -> assertThat(program.arguments()).doesNotContain(""));
  }

  @Test
  void terminalCodesAreStripped() {
    assertThat(
            TerminalOutput.plain(
                "\033[1;31mred\033(B\0\r\n\033]8;;url\033\\link\033]0;t\007 1%\r2%\033["))
        .isEqualTo("red\nlink 1%\n2%");
  }

  @Property
  void clipNeverSplitsAWordOrPartsASecretFromItsName(
      @ForAll @IntRange(max = 90) int head, @ForAll @IntRange(max = 90) int tail) {
    String clipped =
        Truncation.ends("use Bearer s3cret or password = s3cret now ".repeat(9), head, tail);

    assertThat(clipped.split("\\s+"))
        .isSubsetOf("use", "Bearer", "s3cret", "or", "password", "=", "now", Truncation.GAP);
    assertThat(clipped.replace("Bearer s3cret", "").replace("password = s3cret", ""))
        .doesNotContain("s3cret");
  }

  @Property
  void clipNeverLeavesPartOfAKey(
      @ForAll @IntRange(min = 20, max = 200) int head,
      @ForAll @IntRange(min = 20, max = 200) int tail) {
    String key = "-----BEGIN TEST KEY-----\n" + "QUJDREVG\n".repeat(60) + "-----END TEST KEY-----";

    assertThat(Truncation.ends("start\n" + key + "\nend", head, tail))
        .startsWith("start")
        .endsWith("end")
        .doesNotContain("QUJD");
  }
}
