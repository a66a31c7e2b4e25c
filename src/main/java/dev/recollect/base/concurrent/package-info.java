/**
 * The only package that starts threads. {@link Background} owns the work that nobody waits for, and
 * keeps its failures for {@code doctor}. {@link Threads} is for work that a caller waits for, and
 * hands each failure to that caller.
 *
 * <p>No thread is ever interrupted, since that closes Lucene's files.
 */
package dev.recollect.base.concurrent;
