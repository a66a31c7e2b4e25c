package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.issue.TeamOperations;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.FormFields;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.time.ZoneId;

/** This machine's membership of a team: joining, the last sync and the outbox. */
public final class TeamView {
  private static final PageAddress JOIN = PageAddress.of("/team/join");
  private static final PageAddress SYNC = PageAddress.of("/team/sync");
  private static final PageAddress LEAVE = PageAddress.of("/team/leave");

  public void mount(Site site) {
    site.view(
        JOIN.path(),
        request ->
            Forms.editor(
                PageLinks.ISSUES,
                "Join a team",
                JOIN,
                "Join",
                Forms.field(
                    "The server's address",
                    Forms.line(
                            "url",
                            requireNonNullElse(request.run(new TeamOperations.Status()).url(), ""))
                        .isRequired()),
                Forms.field(
                    "Your token, from its admin", Forms.line("token", "").withType("password")),
                Forms.tick("insecure", false, "Allow plain http to another machine")));
    site.change(
        JOIN.path(),
        request -> {
          FormFields form = request.fields();
          return ChangeResult.saying(
              "Joined "
                  + request
                      .run(
                          new LocalIssues.Join(
                              form.required("url"),
                              Texts.given(form.text("token")).orElse(null),
                              form.isSet("insecure")))
                      .url());
        });
    site.change(
        SYNC.path(),
        request ->
            ChangeResult.saying(
                "Synced; the copy holds "
                    + Texts.count(
                        request.run(new TeamOperations.SyncNow()).entries(), "solved issue")));
    site.view(
        LEAVE.path(),
        _ ->
            Forms.confirmation(
                PageLinks.ISSUES,
                "Leave the team?",
                LEAVE,
                "Leave",
                p(
                    "This drops the copy of its entries and your token. What is still unsent stays on this machine.")));
    site.change(
        LEAVE.path(),
        request -> {
          request.run(new TeamOperations.Leave());
          return ChangeResult.saying("Left the team");
        });
  }

  static DomContent summary(LocalIssues.TeamStatus team, ZoneId zone) {
    if (team.url() == null) {
      return div(
          attrs(".toolbar.team"),
          p(attrs(".muted"), "This machine is in no team"),
          Components.actions(Components.opener(JOIN, "Join a team…")));
    }
    Viewer viewer = team.viewer();
    return div(
        attrs(".team"),
        div(
            attrs(".toolbar"),
            Components.meta(
                span(attrs(".repo"), team.url()),
                viewer == null || viewer.user() == null
                    ? text("")
                    : span(
                        "as "
                            + viewer.user()
                            + (viewer.team() == null ? "" : " of " + viewer.team())),
                team.syncedAt() == null
                    ? span("Not synced yet")
                    : span(text("Synced "), Components.when(team.syncedAt(), zone)),
                iff(
                    !team.outbox().isEmpty(),
                    Components.badge(
                        team.outbox().size() + " in the outbox", Components.Tone.WARN))),
            Components.actions(
                Forms.press(SYNC, "Sync now"),
                Components.opener(JOIN, "Change the token…"),
                Components.opener(LEAVE, "Leave…"))),
        team.problem() == null
            ? text("")
            : p(
                attrs(".notice"),
                Components.withCode(
                    Components.sentence("The last sync failed: " + team.problem()))),
        each(
            team.outbox().stream().filter(unsent -> unsent.refusal() != null).toList(),
            unsent ->
                p(
                    attrs(".notice"),
                    Components.to(
                        PageLinks.ISSUE.with("id", unsent.siId()), "An entry in the outbox"),
                    text(" was refused: " + unsent.refusal()))));
  }
}
