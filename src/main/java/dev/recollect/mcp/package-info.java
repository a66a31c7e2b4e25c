/**
 * The Model Context Protocol door.
 *
 * <p>A {@link dev.recollect.mcp.Tool} is a request record and a handler. {@code Shape} derives the
 * record's JSON schema and reads arguments into it, so the two cannot drift apart. {@code
 * ToolServer} answers JSON-RPC requests with the official SDK, in either generation of the
 * protocol, and knows no transport. {@link dev.recollect.mcp.McpDoor} is the stdio transport, and
 * {@link dev.recollect.mcp.HttpDoor} the team server's.
 *
 * <p>The tool sets are {@code CoreTools}, {@code RegistryTools} and {@code FullTools}. The last
 * adds a class for each of phren's modules, whose {@code Toolbox} wraps every answer in phren's
 * envelope.
 */
package dev.recollect.mcp;
