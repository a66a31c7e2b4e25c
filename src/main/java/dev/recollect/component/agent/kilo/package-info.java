/** Kilo Code, which has OpenCode's store, and had Cline's before. */
package dev.recollect.component.agent.kilo;
