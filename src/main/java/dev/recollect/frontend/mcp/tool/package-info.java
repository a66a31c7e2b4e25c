/** The core tools, which an agent gets by default. */
package dev.recollect.frontend.mcp.tool;
