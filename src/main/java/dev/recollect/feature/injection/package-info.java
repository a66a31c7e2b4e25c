/**
 * Recollect's part in a conversation that is running now.
 *
 * <p>{@link dev.recollect.feature.injection.Hooks} has an operation for each {@link
 * dev.recollect.feature.setup.HookEvent}: a {@code Briefing} at the start, {@code recall.Reminders}
 * for a prompt, known fixes for a failed command, and {@code HookFollowUps} after an answer. {@code
 * InjectionLog} records what each conversation was given, so that nothing is given twice and the
 * user can look.
 */
package dev.recollect.feature.injection;
