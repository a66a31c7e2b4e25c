/**
 * The one path from any frontend to anything that a user can do.
 *
 * <p>An {@link dev.recollect.feature.operation.Operation} is a record of its inputs, with a method
 * that does the work. A frontend makes one and hands it to {@link
 * dev.recollect.feature.operation.OperationRunner}, which checks its limits and the right to write,
 * runs it, and masks what comes back. A command's options and a tool's schema are derived from the
 * record.
 */
package dev.recollect.feature.operation;
