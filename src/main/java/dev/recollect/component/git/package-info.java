/**
 * Reads repositories through the {@code git} executable, which alone knows partial clones and every
 * storage format.
 *
 * <p>{@link dev.recollect.component.git.Worktree} finds a repository without starting a process,
 * {@link dev.recollect.component.git.Repository} asks questions of it, and {@link
 * dev.recollect.component.git.Git} runs any command so that no program named by the repository's
 * settings runs with it.
 */
package dev.recollect.component.git;
