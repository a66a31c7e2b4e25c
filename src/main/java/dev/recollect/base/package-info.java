/** The lowest layer: the values, settings, errors and helpers that all other code uses. */
package dev.recollect.base;
