/**
 * The team server: one registry behind HTTP, in a data home of its own.
 *
 * <p>{@link dev.recollect.host.server.TeamServer} opens the data and listens. A frontend mounts a
 * {@link dev.recollect.host.server.HttpRoute}, and {@code RequestDispatcher} puts the same checks
 * before each: {@code Host} and {@code Origin}, the token, the rate and the size of the body. Who
 * may see what is the registry's business. No token, right or session is kept in memory, so a
 * command in another process takes effect on the next request.
 *
 * <p>{@code ServerStorage} is SQLite and Lucene in the server's folder, or PostgreSQL and
 * OpenSearch. {@link dev.recollect.host.server.ClusterAdmin} holds the commands that concern a
 * whole cluster.
 */
package dev.recollect.host.server;
