/**
 * The operations that concern every source at once: indexing, forgetting, and getting ready for a
 * caller.
 */
package dev.recollect.feature.maintenance;
