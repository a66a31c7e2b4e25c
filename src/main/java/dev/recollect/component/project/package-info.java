/**
 * Which project a folder belongs to.
 *
 * <p>A project is recognised by its aliases, so that worktrees, second clones, a moved folder and a
 * renamed remote stay one project while two unrelated folders of one name do not.
 *
 * <p>{@link dev.recollect.component.project.Projects} matches a folder's aliases, strongest first,
 * and founds a project when none fits. {@link dev.recollect.component.project.ProjectCatalog} is an
 * immutable reading of them all.
 */
package dev.recollect.component.project;
