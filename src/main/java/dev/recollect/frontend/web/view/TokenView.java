package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import dev.recollect.base.error.UsageException;
import dev.recollect.component.archive.RegistryTables;
import dev.recollect.feature.issue.ServerOperations;
import dev.recollect.feature.issue.Tokens;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.feature.operation.Paged;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.time.ZoneId;
import java.util.Comparator;

/** A team server's tokens. {@link Tokens} refuses everyone but an admin. */
public record TokenView(Viewer viewer) {
  private static final int TOKENS_PER_PAGE = 100;
  private static final PageAddress NEW = PageAddress.of("/tokens/new");
  private static final PageAddress REVOKE = PageAddress.of("/tokens/revoke");

  public void mount(Site site) {
    site.view(PageLinks.TOKENS, this::list);
    site.view(
        NEW.path(),
        request ->
            Forms.editor(
                PageLinks.TOKENS,
                "New token",
                NEW,
                "Create",
                iff(
                    !request.run(new ServerOperations.TokensRequired()),
                    p(
                        attrs(".notice"),
                        "From the first token on, everyone needs one. Make an admin's first, and sign in with it.")),
                Forms.field("User", Forms.line("user", "").isRequired()),
                Forms.field("Team, for the project tier", Forms.line("team", "")),
                Forms.tick(
                    "admin",
                    !request.run(new ServerOperations.TokensRequired()),
                    "Admin: manages tokens, and may change any entry by its id")));
    site.change(
        NEW.path(),
        request -> {
          Tokens.Issued issued =
              request.run(
                  new ServerOperations.CreateToken(
                      request.fields().text("user"),
                      request.fields().orNull("team"),
                      request.fields().isSet("admin")));
          return new ChangeResult(
              "Copy the token for %s now; it is shown only this once".formatted(issued.user()),
              null,
              issued.token());
        });
    site.view(REVOKE.path(), this::askToRevoke);
    site.change(
        REVOKE.path(),
        request ->
            ChangeResult.saying(
                "Revoked the token of "
                    + request
                        .run(new ServerOperations.RevokeToken(request.fields().required("id")))
                        .getFirst()
                        .user()));
  }

  private Page askToRevoke(PageRequest request) {
    RegistryTables.Token token =
        request.run(new ServerOperations.ListTokens()).stream()
            .filter(one -> one.id().equals(request.fields().text("id")))
            .findFirst()
            .orElseThrow(
                () -> new UsageException("there is no such token; choose one from the list"));
    return Forms.confirmation(
        PageLinks.TOKENS,
        token.user().equals(viewer.user())
            ? "Revoke a token of your own?"
            : "Revoke the token of " + token.user() + "?",
        request.address(),
        "Revoke",
        facts(token, request.zone()),
        p("Whoever uses it is signed out at once, here and in their agents. Their entries stay."));
  }

  private Page list(PageRequest request) {
    Paged<RegistryTables.Token> page =
        Paged.of(
            request.run(new ServerOperations.ListTokens()).stream()
                .sorted(
                    Comparator.comparing((RegistryTables.Token token) -> token.revokedAt() != null)
                        .thenComparing(RegistryTables.Token::user))
                .toList(),
            request.fields().page(),
            TOKENS_PER_PAGE);
    return Page.of(
        PageLinks.TOKENS,
        "Tokens",
        Components.heading(
            "Tokens",
            text("Who may use this server"),
            Components.opener(NEW, "New token").withClass("button primary")),
        Components.list(
            request.address(),
            page,
            token ->
                div(
                    attrs(".split"),
                    div(h2(token.user()), facts(token, request.zone())),
                    token.revokedAt() == null
                        ? Components.opener(REVOKE.with("id", token.id()), "Revoke…")
                        : Components.badge("revoked", Components.Tone.BAD)),
            Components.empty(
                "There are no tokens",
                "Whoever can reach this server reads and writes everything. Create an admin's token to close it.")));
  }

  private static DomContent facts(RegistryTables.Token token, ZoneId zone) {
    return Components.meta(
        iff(token.admin(), Components.badge("admin", Components.Tone.ACCENT)),
        span(token.team() == null ? "No team" : "Team " + token.team()),
        span(attrs(".path"), token.id()),
        Components.when(token.createdAt(), zone));
  }
}
