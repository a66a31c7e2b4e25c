package dev.recollect.feature.indexing.document;

import dev.recollect.base.model.Note;
import java.util.ArrayList;
import java.util.List;

/** The exact values by which the index filters notes. */
public final class NoteTags {
  /** On every note that is neither history nor waiting for review. */
  public static final String CURRENT = "note:current";

  /** In place of a project folder's tag, on notes from a folder that is no store. */
  public static final String OUTSIDE = "note:outside";

  /** On every note that cites a file. */
  public static final String CITES = "note:cites";

  private NoteTags() {}

  public static String projectFolderTag(String root, String project) {
    return "shelf:" + root + "/" + project;
  }

  public static String kind(Note.Kind kind) {
    return "kind:" + kind.label();
  }

  public static String status(Note.Status status) {
    return "status:" + status.label();
  }

  public static String tag(String tag) {
    return "tag:" + tag;
  }

  public static String scope(String scope) {
    return "scope:" + scope;
  }

  static List<String> of(Note note) {
    Note.Origin origin = note.origin();
    List<String> tags =
        new ArrayList<>(
            List.of(
                origin.isInStore() ? projectFolderTag(origin.root(), origin.project()) : OUTSIDE,
                kind(note.kind()),
                status(note.status()),
                tag(note.tag()),
                scope(note.scope())));
    if (!note.status().isHistory() && note.kind() != Note.Kind.REVIEW) {
      tags.add(CURRENT);
    }
    if (note.cite() != null && note.cite().file() != null) {
      tags.add(CITES);
    }
    return tags;
  }
}
