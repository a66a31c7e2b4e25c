/**
 * The one path from any frontend to any thing a user can do.
 *
 * <p>An {@link dev.recollect.feature.operation.Operation} is a request record, a handler and a
 * result record. Commands and tools are thin adapters over it, and the checks that every request
 * must pass are made here, so that no frontend can forget them.
 */
package dev.recollect.feature.operation;
