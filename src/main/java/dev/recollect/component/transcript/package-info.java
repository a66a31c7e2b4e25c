/**
 * What the readers of all agents' logs share, on the way to {@link dev.recollect.base.model.Turn}s.
 *
 * <p>An agent's {@link dev.recollect.component.transcript.LogFormat} says where its logs are and
 * how to read one. A read is a pipeline that holds one line and one turn at a time:
 *
 * <ol>
 *   <li>{@code LogBytes} undoes compression and UTF-16, {@code LineSplitter} finds the line ends,
 *       and {@code RecordParser} picks out the keys that the agent's reader lists.
 *   <li>A {@code LogReader} for each agent says what a record means: input from a person, words of
 *       the agent, a tool call or its result.
 *   <li>{@code TurnCollector}, {@code TurnBuilder} and {@code ToolCalls} assemble the turn, and
 *       decide for all agents alike what is clipped, what is dropped and which commits were made.
 * </ol>
 *
 * <p>A {@code ReadPosition} names the record that opened the last turn, and the earlier records
 * that give it its context. Reading a growing log in pieces gives the same turns as reading it
 * whole.
 *
 * <p>A database of many conversations has no offsets: {@code DatabaseReading} remembers a version
 * of each, and reads again those that changed.
 *
 * <p>Text leaves this package unmasked.
 */
package dev.recollect.component.transcript;
