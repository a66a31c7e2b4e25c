package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.model.Texts;
import dev.recollect.registry.LocalIssues;
import dev.recollect.registry.Viewer;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Fields;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import j2html.tags.DomContent;
import java.time.ZoneId;

/** This machine's membership of a team: joining, the last sync and the outbox. */
public record TeamView(LocalIssues issues) {
  private static final Address JOIN = Address.of("/team/join");
  private static final Address SYNC = Address.of("/team/sync");
  private static final Address LEAVE = Address.of("/team/leave");

  public void mount(Site site) {
    site.view(
        JOIN.path(),
        _ ->
            Forms.editor(
                Links.ISSUES,
                "Join a team",
                JOIN,
                "Join",
                Forms.field(
                    "The server's address",
                    Forms.line("url", requireNonNullElse(issues.teamStatus().url(), ""))
                        .isRequired()),
                Forms.field(
                    "Your token, from its admin", Forms.line("token", "").withType("password")),
                Forms.tick("insecure", false, "Allow plain http to another machine")));
    site.change(
        JOIN.path(),
        visit -> {
          Fields form = visit.fields();
          return Done.saying(
              "Joined "
                  + issues
                      .join(
                          visit.caller(),
                          new LocalIssues.Join(
                              form.required("url"),
                              Texts.given(form.text("token")).orElse(null),
                              form.isSet("insecure")))
                      .url());
        });
    site.change(
        SYNC.path(),
        visit ->
            Done.saying(
                "Synced; the copy holds "
                    + Texts.count(issues.sync(visit.caller()).entries(), "solved issue")));
    site.view(
        LEAVE.path(),
        _ ->
            Forms.confirmation(
                Links.ISSUES,
                "Leave the team?",
                LEAVE,
                "Leave",
                p(
                    "This drops the copy of its entries and your token. What is still unsent stays on this machine.")));
    site.change(
        LEAVE.path(),
        visit -> {
          LocalIssues.TeamStatus _ = issues.leave(visit.caller());
          return Done.saying("Left the team");
        });
  }

  static DomContent summary(LocalIssues.TeamStatus team, ZoneId zone) {
    if (team.url() == null) {
      return div(
          attrs(".toolbar.team"),
          p(attrs(".muted"), "This machine is in no team"),
          Ui.actions(Ui.opener(JOIN, "Join a team…")));
    }
    Viewer viewer = team.viewer();
    return div(
        attrs(".team"),
        div(
            attrs(".toolbar"),
            Ui.meta(
                span(attrs(".repo"), team.url()),
                viewer == null || viewer.user() == null
                    ? text("")
                    : span(
                        "as "
                            + viewer.user()
                            + (viewer.team() == null ? "" : " of " + viewer.team())),
                team.syncedAt() == null
                    ? span("Not synced yet")
                    : span(text("Synced "), Ui.when(team.syncedAt(), zone)),
                iff(
                    !team.outbox().isEmpty(),
                    Ui.badge(team.outbox().size() + " in the outbox", Ui.Tone.WARN))),
            Ui.actions(
                Forms.press(SYNC, "Sync now"),
                Ui.opener(JOIN, "Change the token…"),
                Ui.opener(LEAVE, "Leave…"))),
        team.problem() == null
            ? text("")
            : p(
                attrs(".notice"),
                Ui.withCode(Ui.sentence("The last sync failed: " + team.problem()))),
        each(
            team.outbox().stream().filter(unsent -> unsent.refusal() != null).toList(),
            unsent ->
                p(
                    attrs(".notice"),
                    Ui.to(Links.ISSUE.with("id", unsent.siId()), "An entry in the outbox"),
                    text(" was refused: " + unsent.refusal()))));
  }
}
