/**
 * Written knowledge: findings, tasks, truths, notes and skills, kept as Markdown in git in phren's
 * format.
 *
 * <p>{@link dev.recollect.feature.knowledge.Knowledge} is open as long as the data home is, and
 * gives each request a {@link dev.recollect.feature.knowledge.KnowledgeServices}: everything that
 * this caller can do in the stores that they see. From the bottom up, {@code rules} judges text,
 * {@code format} reads and edits files without loss, {@code store} holds the one checked way to
 * write, and {@code indexing} copies what is written into the archive, where search finds it. The
 * other packages are the operations.
 */
package dev.recollect.feature.knowledge;
