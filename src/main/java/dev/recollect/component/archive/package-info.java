/**
 * The durable record: every item, the projects, and how far each source has been read.
 *
 * <p>For conversation turns this is the only lasting copy, since agents delete their logs. Every
 * write takes the next change number, and the search index follows those numbers, so the index can
 * fall behind or be deleted without anything being lost.
 *
 * <p>Derived items are kept alive by {@link dev.recollect.component.archive.SourceEntry holdings}:
 * a work tree holds a version of each file, a clone holds its commits. A group that nobody holds
 * any longer is removed, which lets worktrees share what they have in common.
 *
 * <p>{@code SqlArchive} and {@code SqlTransaction} hold the queries, in SQL that both databases
 * take. {@link dev.recollect.component.archive.SqliteArchive} and {@link
 * dev.recollect.component.archive.PostgresArchive} only lend connections and explain failures. To
 * change a table, add a script; see {@code Migrations}.
 */
package dev.recollect.component.archive;
