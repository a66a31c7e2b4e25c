/** Imports what only fridai's database holds. */
package dev.recollect.compat.fridai;
