package dev.recollect.component.archive;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * The items that are filed under a project.
 *
 * @param sharedSessions conversations that count too, though they are filed under another
 */
public record ProjectScope(long id, List<String> sharedSessions) {
  /** With none shared, the project's own index serves the query. */
  String condition() {
    return sharedSessions.isEmpty()
        ? "project = ?"
        : "(project = ? OR session IN (%s))"
            .formatted(String.join(", ", Collections.nCopies(sharedSessions.size(), "?")));
  }

  List<Object> arguments() {
    return Stream.<Object>concat(Stream.of(id), sharedSessions.stream()).toList();
  }
}
