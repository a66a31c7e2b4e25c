/**
 * Connects Recollect to the programs around it: the agents, git, and the user's own commands.
 *
 * <p>{@link dev.recollect.feature.setup.Wiring} is {@code init} and {@code uninstall}. It asks each
 * agent's descriptor what belongs in which file, {@code FileEdits} puts it there, and {@code
 * InstallRecord} remembers what was there before.
 */
package dev.recollect.feature.setup;
