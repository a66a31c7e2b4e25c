/**
 * The Model Context Protocol.
 *
 * <p>A {@link dev.recollect.frontend.mcp.Tool} is a request record and a handler. {@code JsonShape}
 * derives the record's JSON schema and reads arguments into it, so the two cannot drift apart.
 * {@code ToolServer} answers JSON-RPC requests with the official SDK, in either generation of the
 * protocol, and knows no transport. {@link dev.recollect.frontend.mcp.StdioSession} is the stdio
 * transport, and {@link dev.recollect.frontend.mcp.HttpTransport} the team server's.
 *
 * <p>The tool sets are {@code CoreTools}, {@code RegistryTools} and {@code FullTools}. The last
 * adds a class for each of phren's modules, whose {@code PhrenToolFactory} wraps every answer in
 * phren's envelope.
 */
package dev.recollect.frontend.mcp;
