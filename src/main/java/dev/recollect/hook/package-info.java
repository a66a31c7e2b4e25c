/**
 * The door through which agents' hooks come. {@code Payload} reads each agent's spelling of an
 * event, and {@link dev.recollect.hook.HookDoor} answers in that agent's shape; what to say is
 * decided in {@code conversation}. The deadline is kept by the thin client, which still works when
 * this process does not.
 */
package dev.recollect.hook;
