/**
 * phren's MCP tools: a class for each of its modules, whose answers {@code PhrenToolFactory} wraps
 * in phren's envelope.
 */
package dev.recollect.compat.phren.tool;
