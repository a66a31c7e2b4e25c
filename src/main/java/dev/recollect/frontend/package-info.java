/**
 * The ways in: the command line, MCP, hooks and the web page. Each turns its input into an
 * operation, and the result into its own format.
 */
package dev.recollect.frontend;
