/**
 * Recollect's part in a conversation that is running now.
 *
 * <p>{@link dev.recollect.feature.injection.Hooks} has an operation for each hook: a {@code
 * Briefing} at the start, {@code PromptReminders} for a prompt, {@code ToolWarnings} before an edit
 * or a command, {@code OfferedFixes} after a failed command, and {@code HookFollowUps} after an
 * answer. Each makes a {@code Passage}, which the {@code Injector} gives at most once and records,
 * with its prompt and its reason, in the {@code InjectionLog}.
 */
package dev.recollect.feature.injection;
