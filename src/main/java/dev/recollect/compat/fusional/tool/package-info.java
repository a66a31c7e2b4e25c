/** FusionAL Recall's MCP tools, in its shapes. */
package dev.recollect.compat.fusional.tool;
