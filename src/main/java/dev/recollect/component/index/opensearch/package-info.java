/** The index that a cluster's servers share. */
package dev.recollect.component.index.opensearch;
