/**
 * The frontend through which agents' hooks come. {@code HookPayload} reads each agent's spelling of
 * an event, and {@link dev.recollect.frontend.hook.HookHandler} answers in that agent's shape; what
 * to say is decided in {@code injection}. The deadline is kept by the thin client, which still
 * works when this process does not.
 */
package dev.recollect.frontend.hook;
