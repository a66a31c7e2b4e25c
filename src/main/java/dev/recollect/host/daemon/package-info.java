/**
 * The process that owns a data home and runs commands for thin clients.
 *
 * <p>{@link dev.recollect.host.daemon.Host} runs an {@link dev.recollect.host.daemon.Application}
 * either as the home's daemon or for a single command. Both speak the same protocol, so a command
 * sees the same {@link dev.recollect.host.daemon.ClientCall} either way; only its {@link
 * dev.recollect.host.daemon.AccessMode} differs.
 *
 * <p>Threads are never interrupted here, because an interrupt closes Lucene's file channels. Long
 * work asks {@link dev.recollect.host.daemon.ClientCall#isCancelled()} instead.
 */
package dev.recollect.host.daemon;
