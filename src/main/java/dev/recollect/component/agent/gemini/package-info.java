/** Gemini CLI. */
package dev.recollect.component.agent.gemini;
