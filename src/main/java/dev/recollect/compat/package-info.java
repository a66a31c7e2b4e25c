/**
 * What exists only for the users of phren, fridai and FusionAL Recall: their tools, and imports of
 * their data.
 */
package dev.recollect.compat;
