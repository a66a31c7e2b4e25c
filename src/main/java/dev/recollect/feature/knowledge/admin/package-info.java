/**
 * The housekeeping of stores.
 *
 * <p>{@link dev.recollect.feature.knowledge.admin.ProjectCreator} makes a project for a folder, and
 * {@link dev.recollect.feature.knowledge.admin.ProjectArchiver} archives one or carries it as a
 * {@link dev.recollect.feature.knowledge.admin.ProjectExport}. {@link
 * dev.recollect.feature.knowledge.admin.Stores} and {@link
 * dev.recollect.feature.knowledge.admin.Profiles} choose what is in view. {@link
 * dev.recollect.feature.knowledge.admin.Policies} changes the settings that travel with a store,
 * each checked by its {@link dev.recollect.feature.knowledge.admin.SettingsGroup}. {@link
 * dev.recollect.compat.phren.PhrenImport} and {@link dev.recollect.compat.fridai.FridaiImport}
 * bring in what those tools hold, and can be repeated.
 */
package dev.recollect.feature.knowledge.admin;
