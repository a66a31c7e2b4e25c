package dev.recollect.base.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.testing.Seeds;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

final class FrameFuzzTest {
  static Stream<byte[]> frames() {
    return Seeds.of("Q\0\0\0\t\0\0\0\1\0\0\0\1a");
  }

  @MethodSource("frames")
  @FuzzTest
  void anyBytesAreARequestOrAnInputFailure(byte[] input) throws IOException {
    CommandRequest request;
    try {
      request =
          CommandRequest.from(Frame.readFrom(new DataInputStream(new ByteArrayInputStream(input))));
    } catch (IOException _) {
      return;
    }
    assertThat(CommandRequest.from(request.toFrame())).isEqualTo(request);
  }
}
