/**
 * Tasks in {@code tasks.md}.
 *
 * <p>{@link dev.recollect.feature.knowledge.task.Tasks} makes every change from one {@link
 * dev.recollect.feature.knowledge.task.TaskChange}, and completing a task also credits the findings
 * that its session was shown. {@link dev.recollect.feature.knowledge.task.Checkpoints} say where
 * work on a task stopped; they stay on this machine, and go when it is done. {@code GitHub} opens
 * issues through the user's own {@code gh}.
 */
package dev.recollect.feature.knowledge.task;
