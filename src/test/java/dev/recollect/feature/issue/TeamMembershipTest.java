package dev.recollect.feature.issue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.RegistryTables;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.host.server.ServerHome;
import dev.recollect.testing.McpHttp;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A machine that has joined a real server. */
final class TeamMembershipTest {
  private TestServer server;
  private TestHome laptop;
  private McpHttp ann;
  private McpHttp bob;
  private McpHttp cat;

  @BeforeEach
  void start(@TempDir Path scratch) {
    server = new TestServer(scratch.resolve("server"));
    laptop = new TestHome(scratch.resolve("laptop"));
    ann = server.member("ann", "red");
    bob = server.member("bob", "red");
    cat = server.member("cat", "blue");
  }

  @AfterEach
  void stop() {
    laptop.close();
    server.close();
  }

  private LocalIssues issues() {
    return laptop.services().get(LocalIssues.class);
  }

  private void join(String url, String token) {
    issues().join(laptop.caller(), new LocalIssues.Join(url, token, false));
  }

  private SolvedIssues.Saved remember(String symptoms, Tier tier) {
    return issues()
        .remember(
            laptop.caller(),
            new SolvedIssues.Draft(null, symptoms, "a cause", "a fix", null, null, tier));
  }

  private List<String> found(String query) {
    return laptop.search(query).stream().map(Hit::title).toList();
  }

  @Test
  void copyHoldsWhatTheUserMaySeeAndIsSearchedOffline() {
    ann.remember("quokka mine", "personal");
    bob.remember("quokka private", "personal");
    bob.remember("quokka ours", "project");
    cat.remember("quokka theirs", "project");
    cat.remember("quokka open", "public");
    join(ann.url() + "/mcp", ann.token());
    server.close();
    laptop.close();
    assertThat(found("quokka"))
        .containsExactlyInAnyOrder("quokka mine", "quokka ours", "quokka open");

    assertThat(laptop.search("quokka"))
        .filteredOn(hit -> ((Hit.OfIssue) hit.details()).fromStranger())
        .extracting(Hit::title)
        .containsExactly("quokka open");
  }

  @Test
  void deletionsAndLostAccessReachTheCopy() {
    String deleted = bob.remember("numbat deleted", "project");
    String narrowed = bob.remember("numbat narrowed", "project");
    bob.remember("numbat kept", "project");
    join(ann.url(), ann.token());
    bob.call("revise", "si_id", deleted, "action", "delete");
    bob.call("revise", "si_id", narrowed, "action", "correct", "tier", "personal");
    issues().sync(laptop.caller());
    assertThat(found("numbat")).containsExactly("numbat kept");

    join(ann.url(), server.member("ann", "blue").token());
    assertThat(found("numbat")).as("after a move to another team").isEmpty();
  }

  @Test
  void revocationEmptiesTheCopy() {
    bob.remember("bilby", "project");
    join(ann.url(), ann.token());
    server.revoke("ann");
    assertThatThrownBy(() -> issues().sync(laptop.caller()))
        .hasMessageContaining("wants a valid token");
    assertThat(found("bilby")).isEmpty();
  }

  @Test
  void sharedTiersArePublishedAndPersonalStaysHere() {
    join(ann.url(), ann.token());
    remember("dingo secret", Tier.PERSONAL);
    assertThat(remember("dingo shared", Tier.PROJECT).message())
        .startsWith("Published team:SI-001");
    assertThat(ann.call("list_recent").findValuesAsString("title")).containsExactly("dingo shared");
    assertThatThrownBy(() -> issues().get(laptop.caller(), new SolvedIssues.Named("SI-001")))
        .hasMessageContaining("say local:SI-001 or team:SI-001");

    issues().publish(laptop.caller(), new SolvedIssues.Named("SI-001"), Tier.PUBLIC);
    issues().revise(laptop.caller(), SolvedIssues.Revision.delete("team:SI-001"));
    assertThat(cat.call("list_recent").findValuesAsString("title")).containsExactly("dingo secret");
    assertThat(found("dingo")).containsExactly("dingo secret");
  }

  @Test
  void writeWaitsInTheOutboxOverARestartAndIsDeliveredOnce() {
    join(ann.url(), ann.token());
    server.close();
    SolvedIssues.Saved saved = remember("galah", Tier.PROJECT);
    assertThat(saved.message()).startsWith("Saved in the outbox");
    assertThat(found("galah")).hasSize(1);
    laptop.close();

    server.port();
    // As if an earlier try had arrived, and its reply had been lost.
    IssueText text = saved.issue().text();
    assertThat(
            ann.post(
                    ChangeFeed.REMEMBER_PATH,
                    Json.MAPPER.writeValueAsString(
                        new SolvedIssues.Draft(
                            text.title(),
                            text.symptoms(),
                            text.rootCause(),
                            text.fix(),
                            "",
                            List.of(),
                            Tier.PROJECT)),
                    ChangeFeed.KEY_HEADER,
                    saved.issue().siId())
                .statusCode())
        .isEqualTo(200);
    remember("emu", Tier.PROJECT);
    assertThat(issues().sync(laptop.caller()).outbox()).isEmpty();
    assertThat(bob.call("list_recent").findValuesAsString("title"))
        .containsExactlyInAnyOrder("galah", "emu");
    assertThat(found("galah")).hasSize(1);
  }

  @Test
  void leavingDropsTheCopyAndTheTokenButNoUnsentEntry() throws IOException {
    bob.remember("wombat copied", "project");
    join(ann.url(), ann.token());
    assertThat(Files.getPosixFilePermissions(laptop.dataHome().resolve("team.json"))).hasSize(2);
    server.close();
    remember("wombat unsent", Tier.PUBLIC);
    issues().leave(laptop.caller());
    assertThat(found("wombat")).containsExactly("wombat unsent");
    assertThat(laptop.filesHolding(ann.token())).isEmpty();
  }

  @Test
  void slipsOfAMemberAreExplained() {
    assertThatThrownBy(() -> join(ann.url() + "/issues", ann.token()))
        .hasMessageContaining("check the address and its path");
    assertThatThrownBy(() -> join(ann.url().replace("http:", "https:"), ann.token()))
        .hasMessageContaining("TLS proxy");
    String id = ann.remember("quokka ours", "project");
    join(ann.url(), ann.token());
    assertThatThrownBy(
            () ->
                issues()
                    .revise(
                        laptop.caller(),
                        new SolvedIssues.Revision(
                            id,
                            SolvedIssues.Change.CORRECT,
                            null,
                            null,
                            null,
                            null,
                            null,
                            null,
                            null,
                            null,
                            null,
                            null)))
        .hasMessageContaining("nothing to correct");
    ServerHome here = new ServerHome(laptop.caller().environment());
    assertThatThrownBy(() -> here.administer(Archive::counts))
        .hasMessageContaining("run this on the team's server");
    assertThat(here.folder()).doesNotExist();
    server.close();
    assertThatThrownBy(() -> issues().sync(laptop.caller()))
        .hasMessageContaining("that the server is running");
  }

  @Test
  void wrongAddressOrTokenChangesNothing() {
    assertThatThrownBy(() -> join(ann.url(), "wrong")).hasMessageContaining("wants a valid token");
    assertThatThrownBy(() -> join("recall.example.com", ann.token()))
        .hasMessageContaining("give the server's address");
    assertThat(issues().teamStatus().url()).isNull();
    assertThatThrownBy(
            () ->
                TeamClient.to(
                    "http://recall.example.com", null, false, laptop.caller().environment()))
        .hasMessageContaining("unencrypted");
  }

  @Test
  void aChangeToAStaleCopyIsRefusedOnceAndBringsTheCopyUpToDate() {
    String id = ann.remember("quoll", "project");
    join(ann.url(), ann.token());
    ann.call("revise", "si_id", id, "action", "correct", "fix", "the newer fix");

    assertThatThrownBy(() -> issues().revise(laptop.caller(), SolvedIssues.Revision.delete(id)))
        .isInstanceOf(ChangedMeanwhileException.class);

    assertThat(issues().get(laptop.caller(), new SolvedIssues.Named(id)).orElseThrow().text().fix())
        .isEqualTo("the newer fix");
    assertThat(issues().revise(laptop.caller(), SolvedIssues.Revision.delete(id)).message())
        .isEqualTo("Deleted " + id);
  }

  @Test
  void whatIsSentTwiceHappensOnce() {
    String id = ann.remember("potoroo", "project");
    assertThat(ann.remember("potoroo", "project")).isEqualTo(id);
    assertThat(bob.remember("potoroo", "project")).isNotEqualTo(id);

    String read = ann.call("get", "si_id", id).path("updated_at").asString();
    assertThat(
            Stream.of(1, 2)
                .map(
                    _ ->
                        ann.call(
                                "revise",
                                "si_id",
                                id,
                                "action",
                                "correct",
                                "fix",
                                "another",
                                "updated_at",
                                read)
                            .path("message")
                            .asString()))
        .containsExactly("Corrected " + id, id + " is like that already, so nothing changed");
  }

  @Test
  void anEntryIsFoundAgainWhenItsReadersLoseItsSuccessor() {
    String first = ann.remember("bettong first", "project");
    String second = ann.remember("bettong second", "project");
    String third = ann.remember("bettong third", "project");
    ann.call("revise", "si_id", first, "action", "supersede", "superseded_by", second);
    ann.call("revise", "si_id", second, "action", "supersede", "superseded_by", third);

    ann.call("revise", "si_id", second, "action", "delete");
    assertThat(bob.call("recall", "query", "bettong").findValuesAsString("si_id"))
        .containsExactly(third);

    assertThat(
            ann.call("revise", "si_id", third, "action", "correct", "tier", "personal")
                .path("message")
                .asString())
        .contains(first + ", which it superseded, is found again");
    assertThat(bob.call("recall", "query", "bettong").findValuesAsString("si_id"))
        .containsExactly(first);
  }

  @Test
  void theLastAdminCannotRevokeTheirOwnToken() {
    server.admin();
    Viewer root = new Viewer(Viewer.Role.ADMIN, "root", null);
    assertThatThrownBy(
            () -> server.withArchive(archive -> new Tokens(archive).revoke(root, "root")))
        .hasMessageContaining("without an admin");

    server.token("deputy", null, true);
    List<RegistryTables.Token> revoked =
        server.withArchive(archive -> new Tokens(archive).revoke(root, "root"));
    assertThat(revoked).hasSize(1);
  }
}
