package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import dev.recollect.archive.Ledger;
import dev.recollect.model.UsageException;
import dev.recollect.operation.Paged;
import dev.recollect.registry.Tokens;
import dev.recollect.registry.Viewer;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Page;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;
import java.time.ZoneId;
import java.util.Comparator;

/** A team server's tokens. {@link Tokens} refuses everyone but an admin. */
public record TokenView(Tokens tokens, Viewer viewer) {
  private static final int TOKENS_PER_PAGE = 100;
  private static final Address NEW = Address.of("/tokens/new");
  private static final Address REVOKE = Address.of("/tokens/revoke");

  public void mount(Site site) {
    site.view(Links.TOKENS, this::list);
    site.view(
        NEW.path(),
        _ ->
            Forms.editor(
                Links.TOKENS,
                "New token",
                NEW,
                "Create",
                iff(
                    !tokens.required(),
                    p(
                        attrs(".notice"),
                        "From the first token on, everyone needs one. Make an admin's first, and sign in with it.")),
                Forms.field("User", Forms.line("user", "").isRequired()),
                Forms.field("Team, for the project tier", Forms.line("team", "")),
                Forms.tick(
                    "admin",
                    !tokens.required(),
                    "Admin: manages tokens, and may change any entry by its id")));
    site.change(
        NEW.path(),
        visit -> {
          Tokens.Issued issued =
              tokens.create(
                  viewer,
                  visit.fields().text("user"),
                  visit.fields().orNull("team"),
                  visit.fields().isSet("admin"));
          return new Done(
              "Copy the token for %s now; it is shown only this once".formatted(issued.user()),
              null,
              issued.token());
        });
    site.view(REVOKE.path(), this::askToRevoke);
    site.change(
        REVOKE.path(),
        visit ->
            Done.saying(
                "Revoked the token of "
                    + tokens.revoke(viewer, visit.fields().required("id")).getFirst().user()));
  }

  private Page askToRevoke(Visit visit) {
    Ledger.Token token =
        tokens.list(viewer).stream()
            .filter(one -> one.id().equals(visit.fields().text("id")))
            .findFirst()
            .orElseThrow(
                () -> new UsageException("there is no such token; choose one from the list"));
    return Forms.confirmation(
        Links.TOKENS,
        token.user().equals(viewer.user())
            ? "Revoke a token of your own?"
            : "Revoke the token of " + token.user() + "?",
        visit.address(),
        "Revoke",
        facts(token, visit.zone()),
        p("Whoever uses it is signed out at once, here and in their agents. Their entries stay."));
  }

  private Page list(Visit visit) {
    Paged<Ledger.Token> page =
        Paged.of(
            tokens.list(viewer).stream()
                .sorted(
                    Comparator.comparing((Ledger.Token token) -> token.revokedAt() != null)
                        .thenComparing(Ledger.Token::user))
                .toList(),
            visit.fields().page(),
            TOKENS_PER_PAGE);
    return Page.of(
        Links.TOKENS,
        "Tokens",
        Ui.heading(
            "Tokens",
            text("Who may use this server"),
            Ui.opener(NEW, "New token").withClass("button primary")),
        Ui.list(
            visit.address(),
            page,
            token ->
                div(
                    attrs(".split"),
                    div(h2(token.user()), facts(token, visit.zone())),
                    token.revokedAt() == null
                        ? Ui.opener(REVOKE.with("id", token.id()), "Revoke…")
                        : Ui.badge("revoked", Ui.Tone.BAD)),
            Ui.empty(
                "There are no tokens",
                "Whoever can reach this server reads and writes everything. Create an admin's token to close it.")));
  }

  private static DomContent facts(Ledger.Token token, ZoneId zone) {
    return Ui.meta(
        iff(token.admin(), Ui.badge("admin", Ui.Tone.ACCENT)),
        span(token.team() == null ? "No team" : "Team " + token.team()),
        span(attrs(".path"), token.id()),
        Ui.when(token.createdAt(), zone));
  }
}
