/** Aider, which keeps one history in each project. */
package dev.recollect.component.agent.aider;
