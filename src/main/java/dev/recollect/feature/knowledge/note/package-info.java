/**
 * The two kinds of entry that have no status and never decay. {@link
 * dev.recollect.feature.knowledge.note.Notes} are any Markdown under a day and a time, and can be
 * promoted to findings. {@link dev.recollect.feature.knowledge.note.Truths} are one line each, and
 * open every conversation.
 */
package dev.recollect.feature.knowledge.note;
