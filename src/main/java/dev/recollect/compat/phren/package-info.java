/** Imports a phren store. */
package dev.recollect.compat.phren;
