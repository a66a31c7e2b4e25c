/**
 * Joins conversations to commits, errors and code. No language model is involved.
 *
 * <p>{@link dev.recollect.feature.provenance.LinkUpdater} follows the archive's changes on the job
 * thread. It files each turn under a few hashes ({@code LinkKeys}: the files it edited, the commits
 * it made, the errors it fixed, the commands that needed a substitute, whether the user stated a
 * rule), has {@code Linker} weigh each new commit against the turns found under them, and has
 * {@code UnmergedCommits} note which commits are off the main line. All git work happens there.
 *
 * <p>A search starts no process: {@link dev.recollect.feature.provenance.StalenessChecker} checks
 * what later commits removed against today's code, {@link
 * dev.recollect.feature.provenance.CommitLinks} turns the stored links into a {@link
 * dev.recollect.feature.provenance.TurnOutcome}, and {@link
 * dev.recollect.feature.provenance.FixFinder} finds what fixed an error. What is stored is hashes,
 * goes with the turn or commit that it is about, and is made again by {@code index --reindex}.
 */
package dev.recollect.feature.provenance;
