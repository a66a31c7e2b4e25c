/** Codex. */
package dev.recollect.component.agent.codex;
