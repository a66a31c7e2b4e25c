package dev.recollect.host.daemon;

import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import dev.recollect.base.wire.InputMessage;
import dev.recollect.base.wire.MessageReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/**
 * A client's input as numbered lines that outlive this process: the client sends any line that was
 * not settled here to the next daemon. One thread receives; any thread may answer.
 */
public final class MessageChannel {
  private final FrameChannel link;
  private final FrameReceiver receiver;

  MessageChannel(FrameChannel link, FrameReceiver receiver) {
    this.link = link;
    this.receiver = receiver;
  }

  /** Waits for a line. Empty when the input ends, the client leaves or the daemon is stopping. */
  public Optional<InputMessage> receive() {
    Optional<Frame> frame = receiver.take().filter(next -> next.kind() == Frame.MESSAGE);
    try {
      return frame.isPresent() ? Optional.of(InputMessage.from(frame.get())) : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Settles a message with a line of output, or with none if the line is empty. */
  public void answer(InputMessage message, String line) {
    settle(message, false, line);
  }

  /** Like {@link #answer}, for a message that every later daemon must see too. */
  public void answerAndKeep(InputMessage message, String line) {
    settle(message, true, line);
  }

  /** Writes a line that answers nothing. */
  public void send(String line) {
    link.offer(new MessageReply(MessageReply.UNPROMPTED, false, line).toFrame());
  }

  private void settle(InputMessage message, boolean keep, String line) {
    if (message.delivery() != InputMessage.Delivery.REPLAYED) {
      link.offer(new MessageReply(message.number(), keep, line).toFrame());
    }
  }
}
