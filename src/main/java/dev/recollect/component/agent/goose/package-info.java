/** Goose, whose terminal program and desktop app share one store. */
package dev.recollect.component.agent.goose;
