/** Says which commits, conversations and notes lie behind a line or a file. */
package dev.recollect.feature.why;
