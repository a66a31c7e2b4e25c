/**
 * Where knowledge is kept, who sees it and who may change it.
 *
 * <p>A {@link dev.recollect.feature.knowledge.store.Store} is a folder, and a {@link
 * dev.recollect.feature.knowledge.store.ProjectFolder} one project in it. A {@link
 * dev.recollect.feature.knowledge.store.StoreAccess} is what one request sees of them. Every change
 * to shared files is made with a {@link dev.recollect.feature.knowledge.store.StoreWriter}, which a
 * view hands out only after checking the caller's role, and whose work goes into the audit log.
 */
package dev.recollect.feature.knowledge.store;
