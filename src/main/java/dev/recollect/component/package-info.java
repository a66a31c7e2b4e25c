/**
 * The parts that features are built from. Each does one technical job and knows nothing of users or
 * requests.
 */
package dev.recollect.component;
