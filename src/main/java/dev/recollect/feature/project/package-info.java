/** Lists, merges and renames projects. */
package dev.recollect.feature.project;
