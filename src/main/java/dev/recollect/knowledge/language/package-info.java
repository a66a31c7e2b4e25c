/**
 * Reads lessons and answers out of prose.
 *
 * <p>{@link dev.recollect.knowledge.language.Synthesis} and {@link
 * dev.recollect.knowledge.language.Extraction} ask the user's language model if one is set, and
 * else quote sentences; each result carries its {@link dev.recollect.knowledge.language.Method}.
 * Text leaves the machine only through {@code Endpoint}. {@link
 * dev.recollect.knowledge.language.Harvest} saves what someone asked to have extracted. {@link
 * dev.recollect.knowledge.language.Capture} works unasked, for the hooks, so it uses no model and
 * only proposes.
 */
package dev.recollect.knowledge.language;
