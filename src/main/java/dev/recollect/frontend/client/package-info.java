/**
 * The process that {@code recollect} starts: it forwards a command and its streams, and knows
 * nothing of what the command means.
 *
 * <p>{@link dev.recollect.frontend.client.ExecutionMode} decides where a command may run, {@code
 * Connector} reaches or starts that process, {@link dev.recollect.frontend.client.Client} plays the
 * protocol, and {@code InputRelay} carries an MCP session across daemons.
 *
 * <p>An agent starts this on every prompt, so it uses the JDK and {@code wire} alone, and every
 * class on its usual path should be one that {@link dev.recollect.frontend.client.AotTraining}
 * loads into the AOT cache.
 */
package dev.recollect.frontend.client;
