/** Erases items for good, and keeps them from being read again. */
package dev.recollect.feature.forget;
