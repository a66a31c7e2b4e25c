/** The index of one machine: Lucene for terms and filters, and a flat file of vectors beside it. */
package dev.recollect.component.index.lucene;
