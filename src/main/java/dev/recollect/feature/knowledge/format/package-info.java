/**
 * The files of a store, read and edited without loss.
 *
 * <p>A {@link dev.recollect.feature.knowledge.format.MarkdownLines} is a file's lines with their
 * own endings and encoding. Each kind of file is a view over it that knows which lines an entry
 * takes, and an edit is a splice of those lines alone. Nothing is ever generated anew from the
 * entries, so whatever a view does not understand survives.
 */
package dev.recollect.feature.knowledge.format;
