/**
 * Everything that differs between coding agents, in one folder for each. {@link
 * dev.recollect.component.agent.Agents} gives an agent's descriptor; {@link
 * dev.recollect.component.agent.LogRoots} and {@link dev.recollect.component.agent.Transcripts}
 * find and read the logs of all of them.
 */
package dev.recollect.component.agent;
