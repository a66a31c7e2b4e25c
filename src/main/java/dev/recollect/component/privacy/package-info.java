/**
 * Masks secrets before text is stored, logged or embedded.
 *
 * <p>{@link dev.recollect.component.privacy.Masker} reads a text once, looking for the literals
 * that every secret starts with or follows: {@code ghp_}, {@code password}, {@code ://}. Only there
 * does a rule look closer. A rule either gives up within a fixed distance or masks all that it
 * read, so the time is linear on any input.
 *
 * <p>A service's key is a row of {@code ServiceKeys}, a name for a secret a word of {@code
 * SecretLabels}, and a program's option a row of {@code CommandSecrets}. Raise {@code Masker.RULES}
 * after any change.
 */
package dev.recollect.component.privacy;
