/** Cline, and the tasks of the editor extensions that were made from it. */
package dev.recollect.component.agent.cline;
