/**
 * Sessions of work, which stay on one machine. An end leaves a summary and a checkpoint; the next
 * start gives them back in a {@link dev.recollect.feature.knowledge.session.SessionContext}, with
 * what is new since.
 */
package dev.recollect.feature.knowledge.session;
