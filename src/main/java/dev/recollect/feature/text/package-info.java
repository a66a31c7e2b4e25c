/**
 * Writes hits and conversations as text, in one layout for agents and people, within a budget of
 * bytes.
 */
package dev.recollect.feature.text;
