/** Claude Code. */
package dev.recollect.component.agent.claude;
