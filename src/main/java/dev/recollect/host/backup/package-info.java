/**
 * A whole data home as one file, and back.
 *
 * <p>{@link dev.recollect.host.backup.Backup} snapshots the two archives, copies the knowledge
 * store under its write lock, and leaves out what is derived. {@link
 * dev.recollect.host.backup.Restore} unpacks into a draft, lets {@code BackupReconciler} take out
 * what was forgotten since, and only then hands the draft to {@code RestoreInstaller}. These sit
 * among the hosts because a restore closes the services, and must work when they cannot be opened.
 */
package dev.recollect.host.backup;
