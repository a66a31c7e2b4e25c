package dev.recollect.frontend.web.view;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.util.Choices;
import dev.recollect.feature.history.RepoFiles;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.frontend.web.site.PageAddress;

/** The addresses by which views refer to each other. */
public final class PageLinks {
  public static final String SEARCH = "/";
  public static final String CONVERSATIONS = "/conversations";
  public static final String PROJECTS = "/projects";
  public static final String ISSUES = "/issues";
  public static final String REVIEW = "/review";
  public static final String GRAPH = "/graph";
  public static final String OVERVIEW = "/overview";
  public static final String SKILLS = "/skills";
  public static final String HOOKS = "/hooks";
  public static final String SETTINGS = "/settings";
  public static final String TOKENS = "/tokens";

  static final PageAddress CONVERSATION = PageAddress.of("/conversation");
  static final PageAddress ITEM = PageAddress.of("/item");
  static final PageAddress FORGET = PageAddress.of("/forget");
  static final PageAddress FILE = PageAddress.of("/file");
  static final PageAddress FILES = PageAddress.of("/files");
  static final PageAddress ISSUE = PageAddress.of("/issue");
  static final PageAddress NEW_ISSUE = PageAddress.of("/issue/new");
  static final PageAddress NEW_FINDING = PageAddress.of("/finding/new");
  static final PageAddress PROJECT = PageAddress.of("/project");

  private PageLinks() {}

  static PageAddress to(Hit hit) {
    return switch (hit.details()) {
      case Hit.OfTurn _ -> turn(hit.id());
      case Hit.OfCode code -> line(hit.repo(), code.path(), code.startLine());
      case Hit.OfIssue _ -> ISSUE.with("id", hit.id());
      case Hit.OfCommit _, Hit.OfNote _ -> ITEM.with("id", hit.id());
    };
  }

  static PageAddress turn(ItemId id) {
    return CONVERSATION.with("turn", id).at(id);
  }

  static PageAddress file(String repo, String path) {
    return FILE.with("repo", repo).with("path", path);
  }

  static PageAddress line(String repo, String path, int line) {
    return file(repo, path).onPage(RepoFiles.Opening.pageOfLine(line)).at("L" + line);
  }

  static PageAddress project(String name, ProjectView.Tab tab) {
    return PROJECT
        .with("project", name)
        .with("tab", tab == ProjectView.Tab.FINDINGS ? null : Choices.label(tab));
  }

  static PageAddress commit(String sha) {
    return ITEM.with("id", Commit.idOf(sha));
  }
}
