package dev.recollect.frontend.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.RequestOptions;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestRepo;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A signed-in tab on the local page of one home, which a class's tests share. */
abstract class WithPage extends WithBrowser {
  protected TestHome home;
  protected TestRepo shop;
  protected LocalPage server;
  private String folder;

  /** Writes the logs and files that are then indexed. */
  protected abstract void fill();

  @BeforeAll
  void serve(@TempDir Path scratch) {
    home = new TestHome(scratch);
    shop = TestRepo.at(home.path().resolve("shop"));
    fill();
    home.indexIn(shop.root());
    server =
        new LocalPage(
            home.runner(),
            home.callerIn(shop.root()).environment(),
            Path.of("recollect").toAbsolutePath(),
            0);
  }

  @AfterAll
  void stop() {
    if (server != null) {
      server.close();
      home.close();
    }
  }

  @BeforeEach
  void signIn() {
    context
        .request()
        .get(server.address().toString(), RequestOptions.create().setHeader("Accept", "text/html"));
    folder = context.cookies().getFirst().path;
  }

  /** Where a browser has this view. */
  protected String at(String address) {
    return plain(folder + address.substring(1));
  }

  protected String plain(String address) {
    return server.address().resolve(address).toString();
  }

  protected void open(String address) {
    assertThat(page.navigate(at(address)).status()).as(address).isEqualTo(200);
  }

  protected TestConversation talk(String session) {
    return new TestConversation(home.path(), session, shop.root());
  }

  protected KnowledgeServices services() {
    return home.knowledge(home.callerIn(shop.root()));
  }

  protected String addFinding(String project, String text) {
    return services()
        .findings()
        .add(dev.recollect.feature.knowledge.finding.NewFinding.of(project, text, Author.HUMAN))
        .finding()
        .stableId();
  }

  protected List<String> findings(String project) {
    return services().findings().list(project, false).stream().map(FindingRow::text).toList();
  }

  protected String conversation(String session) {
    return "/conversation?turn=" + session;
  }
}
