/** Roo Code, whose tasks are in Cline's format. */
package dev.recollect.component.agent.roo;
