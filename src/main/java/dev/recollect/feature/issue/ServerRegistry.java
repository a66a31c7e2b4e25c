package dev.recollect.feature.issue;

import dev.recollect.component.archive.Archive;
import java.util.function.Function;

/** A team server's archive, as the server itself or a command beside it reaches it. */
public interface ServerRegistry {
  /** Who is asking. A command on the server's machine may do everything. */
  Viewer viewer();

  <T> T administer(Function<Archive, T> work);
}
