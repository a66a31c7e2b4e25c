/**
 * Edits other programs' settings files as text. A {@link
 * dev.recollect.component.wiring.ConfigFragment} is a pure function from a file's text to its wired
 * text, so a preview and {@code doctor} run the same code as {@code init}. {@code JsonText} and
 * {@code TomlText} splice text and never print a file anew, which keeps comments and order. {@code
 * InstalledTool} recognises entries by their shape, ours and the replaced tools' alike.
 */
package dev.recollect.component.wiring;
