/** Cursor, as an editor and on the command line. */
package dev.recollect.component.agent.cursor;
