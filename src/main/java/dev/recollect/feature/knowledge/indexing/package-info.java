/**
 * Copies Markdown into the archive as notes, one for each entry or section, so that the one index
 * searches it.
 *
 * <p>The files are the truth, and the copy can always be made again. {@link
 * dev.recollect.feature.knowledge.indexing.NoteReader} turns one file into notes, and {@link
 * dev.recollect.feature.knowledge.indexing.KnowledgeIndexer} runs it on the files that changed,
 * before a search and not during a write. {@link
 * dev.recollect.feature.knowledge.indexing.AgentNoteIndexer} does the same for the agents' own
 * memory and plan files.
 */
package dev.recollect.feature.knowledge.indexing;
