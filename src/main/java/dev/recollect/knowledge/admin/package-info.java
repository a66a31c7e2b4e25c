/**
 * The housekeeping of stores.
 *
 * <p>{@link dev.recollect.knowledge.admin.Enrolment} makes a project for a folder, and {@link
 * dev.recollect.knowledge.admin.Shelving} archives one or carries it as a {@link
 * dev.recollect.knowledge.admin.Bundle}. {@link dev.recollect.knowledge.admin.Stores} and {@link
 * dev.recollect.knowledge.admin.Profiles} choose what is in view. {@link
 * dev.recollect.knowledge.admin.Policies} changes the settings that travel with a store, each
 * checked by its {@link dev.recollect.knowledge.admin.Domain}. {@link
 * dev.recollect.knowledge.admin.PhrenImport} and {@link dev.recollect.knowledge.admin.FridaiImport}
 * bring in what those tools hold, and can be repeated.
 */
package dev.recollect.knowledge.admin;
