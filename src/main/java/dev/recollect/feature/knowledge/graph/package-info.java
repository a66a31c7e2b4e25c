/**
 * The fragment graph. A fragment is something that entries name, such as a library or an
 * identifier, and so joins entries across files and projects. Only links made by hand are stored;
 * the rest is read from the text.
 */
package dev.recollect.feature.knowledge.graph;
