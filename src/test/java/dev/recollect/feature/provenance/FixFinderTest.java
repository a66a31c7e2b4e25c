package dev.recollect.feature.provenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Step;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.maintenance.ForgetOperation;
import dev.recollect.feature.search.SearchResult;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.text.HitText;
import dev.recollect.testing.TestConversation;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class FixFinderTest extends WithHistory {
  private static final String LOCKED =
      "sqlite3.OperationalError: database is locked (pid %d, /srv/%s/app.db)";
  private static final String WAL = "sqlite3 app.db 'pragma journal_mode=wal'";

  private List<Fix> fixesOf(String output) {
    return finding(fixes -> fixes.of(output, _ -> true, 2)).stream()
        .map(FixFinder.Known::fix)
        .toList();
  }

  private List<Fix> offeredFor(String output) {
    return finding(fixes -> fixes.toOffer(output, _ -> true, 2)).stream()
        .map(FixFinder.Known::fix)
        .toList();
  }

  private <T> T finding(Function<FixFinder, T> query) {
    home.indexIn(shop.root());
    return query.apply(new FixFinder(home.services().get(Storage.class).archive()));
  }

  private TestConversation failing(String session) {
    return asked(session).fails("pytest -q", LOCKED.formatted(411, "a1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          false; 9 passed, 1 warning in 0.3s
          false; Tests:       4 passed, 4 total
          false; ok  example.com/shop 0.41s
          false; test result: ok. 5 passed, 0 failed
          false; [INFO] BUILD SUCCESS
          false; Ran 3 tests in 0.1s|OK
          false; 12 examples, 0 failures
          true;  retrying
          true;  1 failed, 8 passed in 0.3s
          true;  8 passed, 1 error in 0.3s
          true;  FAIL example.com/tax 0.2s|ok  example.com/shop 0.41s
          true;  9 passed|TypeError: the report cannot be written
          """)
  void aToolsOwnVerdictOutweighsAnErrorThatItLogged(boolean failed, String ending) {
    String output = "OSError: the database is locked\n" + ending.replace('|', '\n');
    assertThat(
            FixFinder.isFailure(
                new Step.Command("make test | tail", Step.Status.PASSED, 0, output)))
        .isEqualTo(failed);
    assertThat(
            FixFinder.isFailure(new Step.Command("make test", Step.Status.UNKNOWN, null, output)))
        .isEqualTo(failed);
    assertThat(
            FixFinder.isFailure(
                new Step.Command(
                    "set -eo pipefail; make test | tail", Step.Status.PASSED, 0, output)))
        .isFalse();
  }

  @Test
  void aPastedErrorBringsItsFixFirst() {
    failing("fix")
        .runs("cat app.py", "")
        .runs("pytest -q tests/one.py -x", "ok")
        .runs(WAL, "wal")
        .runs("cd . && pytest -q 2>&1 | tail -5", "9 passed")
        .save();
    talk("talk")
        .asks("Why do I get " + LOCKED.formatted(9023, "zz"))
        .answers("The database is locked.")
        .save();
    SearchResult result = home.result(shop.root(), "I get " + LOCKED.formatted(9023, "zz"));
    assertThat(sessions(result.hits())).containsExactly("fix", "talk");
    assertThat(new HitText(HitText.Style.PLAIN).of(result)).contains("→ fixed by: " + WAL + "\n");
    assertThat(sessions(home.searchIn(shop.root(), LOCKED.formatted(1, "b"), "since", "7d")))
        .containsExactly("talk");
    assertThat(home.searchIn(shop.root(), LOCKED.formatted(1, "b"), "agent", "codex")).isEmpty();
  }

  @Test
  void neitherAFlakeNorAnotherCommandsSuccessIsAFix() {
    failing("flake").runs("ls", "").runs("pytest -q", "9 passed").save();
    failing("other").runs(WAL, "wal").runs("make lint", "ok").save();
    failing("hidden").runs(WAL, "wal").runs("pytest -q | tail", LOCKED.formatted(5, "c")).save();
    assertThat(fixesOf(LOCKED.formatted(1, "b"))).isEmpty();
  }

  @Test
  void aFixMaySpanTurnsAndIndexRuns() {
    TestConversation talk = failing("long").answers("It fails.").save();
    assertThat(fixesOf(LOCKED.formatted(1, "b"))).isEmpty();
    edit(talk.asks("Then close the connection"), "limits.py", "a", "b")
        .answers("Done.")
        .asks("Run it")
        .runs("pytest -q", "9 passed")
        .save();
    assertThat(fixesOf(LOCKED.formatted(1, "b")))
        .singleElement()
        .satisfies(fix -> assertThat(fix.files()).containsExactly("limits.py"));
  }

  @Test
  void thePassingCommandMayHoldTheRemedy() {
    failing("env").runs("DB_TIMEOUT=30 pytest -q", "9 passed").save();
    failing("chain").runs("rm app.db && pytest -q", "9 passed").save();
    assertThat(fixesOf(LOCKED.formatted(1, "b")))
        .extracting(Fix::summary)
        .containsExactly("rm app.db && pytest -q", "DB_TIMEOUT=30 pytest -q");
  }

  @Test
  void aFixRecursWhenTwoConversationsAgreeAndGoesWithThem() {
    failing("first").runs(WAL, "wal").runs("pytest -q", "ok").save();
    failing("unlike").runs("rm app.db", "").runs("pytest -q", "ok").save();
    assertThat(recurring()).isEmpty();
    failing("second").runs(WAL, "wal").runs("pytest -q", "ok").save();
    assertThat(recurring())
        .singleElement()
        .satisfies(found -> assertThat(found.times()).hasSize(2));
    home.run(home.caller(), new ForgetOperation(new Forget.Target.Session("first"), false));
    assertThat(recurring()).isEmpty();
  }

  private List<FixFinder.Recurring> recurring() {
    return finding(FixFinder::recurring);
  }

  @Test
  void aFixShowsItsLinesAndItsCauseAndNoBystander() {
    TestConversation talk =
        failing("wal")
            .answers("Let me look. The problem is that the writer never closes its cursor.");
    edit(talk, "limits.py", "cursor.flush()", "cursor.close()")
        .runs("black limits.py", "")
        .runs("git push", "")
        .runs("mypy .", "ok")
        .runs("pytest -q", "9 passed")
        .save();
    assertThat(offeredFor(LOCKED.formatted(1, "b")))
        .singleElement()
        .satisfies(
            fix -> {
              assertThat(fix.summary())
                  .isEqualTo("putting `cursor.close()` for `cursor.flush()` in limits.py");
              assertThat(fix.cause())
                  .isEqualTo("The problem is that the writer never closes its cursor.");
            });
  }

  @Test
  void aTestThatFailsForAnotherReasonIsNotOfferedItsOldFix() {
    String failure =
        "--- FAIL: TestCheckoutTotals (0.1s)\n    cart_test.go:5: filling the basket with goods\n    cart_test.go:9: %s\nerror: expect(received).toBe(expected)";
    edit(
            asked("tax").fails("go test ./...", failure.formatted("the tax was counted twice")),
            "cart.go",
            "tax * 2",
            "tax")
        .runs("go test ./...", "PASS")
        .save();
    assertThat(offeredFor(failure.formatted("the tax was counted twice"))).hasSize(1);
    assertThat(offeredFor(failure.formatted("the basket is unexpectedly empty"))).isEmpty();
    assertThat(
            fixesOf("--- FAIL: TestRefundsInFull (0.1s)\nerror: expect(received).toBe(expected)"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"3, 1", "4, 0"})
  void aFixThatShowsNoLinesIsOfferedOnlyIfItChangedFewFiles(int files, int offered) {
    TestConversation talk =
        failing("wide").answers("The problem is that the writer keeps the database locked.");
    for (int file = 0; file < files; file++) {
      edit(talk, "part" + file + ".py", "old()", "fresh()\n".repeat(20));
    }
    talk.runs("pytest -q", "9 passed").save();
    assertThat(fixesOf(LOCKED.formatted(1, "b")))
        .singleElement()
        .satisfies(fix -> assertThat(fix.changes()).isEmpty());
    assertThat(offeredFor(LOCKED.formatted(1, "b"))).hasSize(offered);
  }

  @Test
  void neitherASlipNorAPassOnOtherCodeIsOffered() {
    String slip = "cart.go:3:2: \"strings\" imported and not used";
    edit(asked("slip").fails("go build ./...", slip), "cart.go", "\"strings\"", "")
        .runs("go build ./...", "")
        .save();
    failing("stash").runs("git stash", "").runs("pytest -q", "9 passed").save();
    assertThat(fixesOf(slip)).hasSize(1);
    assertThat(offeredFor(slip)).isEmpty();
    assertThat(fixesOf(LOCKED.formatted(1, "b"))).isEmpty();
  }

  @Test
  void aPastedErrorCountsUntilItIsPastedAgain() {
    TestConversation talk =
        edit(
                talk("paste").asks("In production:\n" + LOCKED.formatted(7, "p")),
                "limits.py",
                "timeout=0",
                "timeout=30")
            .runs("pytest -q", "9 passed")
            .answers("Done.")
            .save();
    assertThat(offeredFor(LOCKED.formatted(1, "b")))
        .extracting(Fix::summary)
        .containsExactly("putting `timeout=30` for `timeout=0` in limits.py");
    talk.asks("Still:\n" + LOCKED.formatted(8, "p")).answers("Odd.").save();
    assertThat(fixesOf(LOCKED.formatted(1, "b"))).isEmpty();
  }

  @Test
  void anEditsLinesAreKeptMaskedAndNeverThoseOfAFileOfSecrets() throws IOException {
    TestConversation talk =
        edit(asked("keys"), "app.py", "x = 1", "password = \"Tr0ub4dor-quokka\"");
    edit(talk, ".env.local", "", "wombat7wombat").save();
    home.indexIn(shop.root());
    assertThat(home.filesHolding("password = ")).isNotEmpty();
    assertThat(home.filesHolding("Tr0ub4dor")).isEmpty();
    assertThat(home.filesHolding("wombat7")).isEmpty();
  }

  /** Each row is an error, the same one elsewhere, and a different one. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ./cmd/a.go:12:3: undefined: parseFlags | pkg/b.go:7:19: undefined: parseFlags | ./cmd/a.go:12:3: undefined: parseArgs
      src/a.ts(3,9): error TS2304: Cannot find name 'fetch'. | lib/b.ts(40,1): error TS2304: Cannot find name 'fetch'. | src/a.ts(3,9): error TS2304: Cannot find name 'Buffer'.
      a.c:4:10: fatal error: zlib.h: No such file or directory | C:\\x\\b.c:9:1: fatal error: zlib.h: No such file or directory | a.c:4:10: fatal error: png.h: No such file or directory
      [ERROR] /a/B.java:[3,8] package org.slf4j does not exist | /c/D.java:9: error: package org.slf4j does not exist | [ERROR] /a/B.java:[3,8] package org.junit does not exist
      error[E0502]: cannot borrow `items` as mutable | ~\033[31merror[E0502]\033[0m: cannot borrow `items` as mutable~ | error[E0499]: cannot borrow `items` as mutable
      E   ModuleNotFoundError: No module named 'yaml' | ModuleNotFoundError: No module named 'yaml' | ModuleNotFoundError: No module named 'toml'
      Error: listen EADDRINUSE: address already in use :::3000 | Error: listen EADDRINUSE: address already in use :::8080 | Error: listen EACCES: permission denied :::80
      npm ERR! ERESOLVE unable to resolve dependency tree | npm error ERESOLVE unable to resolve dependency tree | npm error Missing script: "build"
      --- FAIL: TestCheckout (0.31s) | --- FAIL: TestCheckout (12.00s) | --- FAIL: TestCheckin (0.31s)
      bash: line 1: golangci-lint: command not found | /bin/bash: golangci-lint: command not found | bash: line 1: terraform: command not found
      panic: bad pointer 0xc000123 in job 5f3a9c21e0 | panic: bad pointer 0xdeadbeef in job 77aa01bc | panic: bad index 0xc000123 in job 5f3a9c21e0
      ERROR: request to https://a.test/x gave HTTP 404 | ERROR: request to https://b.test/y?z=1 gave HTTP 404 | ERROR: request to https://a.test/x gave HTTP 503
      """)
  void anErrorHasOneFingerprint(String error, String same, String different) {
    assertThat(
            fingerprints(
                "Building\r\n" + error + "\r\nerror: aborting due to 2 previous errors\r\n"))
        .hasSize(1)
        .isEqualTo(fingerprints(same));
    assertThat(fingerprints(different)).hasSize(1).isNotEqualTo(fingerprints(error));
  }

  private static List<Long> fingerprints(String output) {
    return ErrorLines.in(output).stream().map(ErrorLines.Found::fingerprint).toList();
  }

  @Test
  void aHitShowsItsFixOnlyToAQueryAboutTheFailure() {
    failing("wal")
        .runs(WAL, "wal")
        .runs("pytest -q", "9 passed")
        .answers("The quokka report now reads the database in pages.")
        .save();
    home.indexIn(shop.root());
    Function<String, String> shown =
        query -> new HitText(HitText.Style.PLAIN).of(home.result(shop.root(), query));
    assertThat(shown.apply("how does the quokka report read the database"))
        .contains("quokka report now")
        .doesNotContain("fixed by");
    assertThat(shown.apply("why did pytest fail on the database")).contains("→ fixed by: " + WAL);
    assertThat(((Hit.OfTurn) show(shop.root(), "wal").item().details()).fixes()).hasSize(1);
  }

  @Test
  void aCrashThatHasManyCausesIsNotOfferedTheFixOfAnother() {
    String crash = "panic: runtime error: invalid memory address or nil pointer dereference";
    edit(asked("nil").fails("go run .", crash), "cart.go", "var cart *Cart", "cart := new(Cart)")
        .runs("go run .", "ok")
        .save();
    assertThat(fixesOf(crash)).hasSize(1);
    assertThat(offeredFor(crash)).isEmpty();
  }

  @Test
  void aRunWhoseErrorsWereCutOffHasNotPassed() {
    String error = "error: Missing DATABASE_URL or DATABASE_HOST";
    asked("cut")
        .runs("bun test 2>&1 | grep error", error)
        .runs("bun run build", "")
        .runs("bun test 2>&1 | tail -3", " 159 pass\n 0 fail\n 3 errors")
        .save();
    assertThat(fixesOf(error)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"wrapcheck, 1", "nilerr, 0"})
  void silencingACheckIsAFixOfThatCheckOnly(String silenced, int offered) {
    String error = "cart.go:7:2: error returned from external package is unwrapped (wrapcheck)";
    edit(
            asked("lint").fails("golangci-lint run", error),
            "cart.go",
            "return total, err",
            "return total, err //nolint:" + silenced)
        .runs("golangci-lint run", "0 issues.")
        .save();
    assertThat(offeredFor(error)).hasSize(offered);
  }

  @Test
  void whatPassingTestsLogIsNotTheErrorThatWasFixed() {
    String logged =
        "17 | queue.fail(new Error(\"The queue is at capacity\"))\nerror: The queue is at capacity\n";
    edit(asked("seen").fails("bun test", logged + "1 fail"), "cart.ts", "tax * 2", "tax")
        .runs("bun test", logged + "9 pass")
        .save();
    edit(
            asked("cut").fails("bun test", logged + "error: Database connection failed\n1 fail"),
            "cart.ts",
            "rate * 2",
            "rate")
        .runs("bun test | tail -1", "9 pass")
        .save();
    assertThat(offeredFor(logged + "2 fail")).isEmpty();
  }
}
