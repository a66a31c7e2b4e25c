/**
 * Turns a repository's files into spans that can be searched and cited.
 *
 * <p>{@link dev.recollect.component.code.IgnoreRules} and {@link
 * dev.recollect.component.code.SourceFiles} decide what is read. {@link
 * dev.recollect.component.code.Chunker} cuts it: tree-sitter gives an outline of definitions, and
 * the layout turns the outline into ranges of whole lines. To add a language, add a constant to
 * {@code Language} and its grammar to the build.
 */
package dev.recollect.component.code;
