/**
 * What the thin client and the process that serves it agree on. It uses the JDK alone.
 *
 * <p>They exchange {@link dev.recollect.base.wire.Frame}s over a {@link
 * dev.recollect.base.wire.FrameChannel}, which is a Unix socket to the daemon or a pair of pipes to
 * a process that runs one command. The client opens with a {@link
 * dev.recollect.base.wire.CommandRequest}; output and an exit code come back. {@link
 * dev.recollect.base.wire.HomeFiles} names the socket, the locks and the logs.
 */
package dev.recollect.base.wire;
