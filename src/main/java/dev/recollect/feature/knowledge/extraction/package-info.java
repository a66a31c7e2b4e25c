/**
 * Reads lessons and answers out of prose.
 *
 * <p>{@link dev.recollect.feature.search.knowledge.AnswerSynthesizer} and {@link
 * dev.recollect.feature.knowledge.extraction.Extraction} ask the user's language model if one is
 * set, and else quote sentences; each result carries its {@link
 * dev.recollect.feature.knowledge.extraction.ExtractionMethod}. Text leaves the machine only
 * through {@code LanguageModelClient}. {@link
 * dev.recollect.feature.knowledge.extraction.ExtractedFindingSaver} saves what someone asked to
 * have extracted. {@link dev.recollect.feature.knowledge.extraction.ConversationCapture} works
 * unasked, for the hooks, so it uses no model and only proposes.
 */
package dev.recollect.feature.knowledge.extraction;
