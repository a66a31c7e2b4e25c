/** Small helpers for text, files, hashes, JSON and child processes. */
package dev.recollect.base.util;
