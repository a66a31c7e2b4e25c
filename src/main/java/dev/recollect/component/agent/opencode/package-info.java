/** OpenCode. */
package dev.recollect.component.agent.opencode;
