/** The coding agent pi. */
package dev.recollect.component.agent.pi;
