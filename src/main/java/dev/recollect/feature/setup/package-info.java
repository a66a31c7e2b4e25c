/**
 * Connects Recollect to the programs around it: the agents, git, and the user's own commands.
 *
 * <p>{@link dev.recollect.feature.setup.Wiring} is {@code init} and {@code uninstall}. {@code
 * AgentWiring} lists the {@code ConfigFragment}s that each agent needs; a part is a pure function
 * from a file's text to its wired text, so a preview and {@code doctor} run the same code as the
 * real thing. {@code JsonText} and {@code TomlText} splice text and never print a file anew, which
 * keeps comments and order. {@code InstalledTool} recognises entries by their shape, ours and the
 * replaced tools' alike, and {@code InstallRecord} remembers what shape cannot tell: what was there
 * before.
 */
package dev.recollect.feature.setup;
