/** What the index holds of each kind of item: its fields, tags and passages. */
package dev.recollect.feature.indexing.document;
