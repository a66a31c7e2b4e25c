package dev.recollect.component.embed;

import dev.recollect.base.util.Json;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A table in a safetensors file, mapped into memory so that only the rows in use are resident. */
record Tensor(Type type, int rows, int columns, MemorySegment data) {
  private static final int LONGEST_HEADER = 1 << 24;
  private static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  private static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  private static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  private static final ValueLayout.OfFloat FLOAT =
      ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  enum Type {
    I8(1),
    F16(2),
    BF16(2),
    I32(4),
    F32(4),
    I64(8),
    F64(8);

    private final int bytes;

    Type(int bytes) {
      this.bytes = bytes;
    }
  }

  /** The file is the length of a JSON header, the header, and the data that it describes. */
  static Optional<Tensor> read(Path file, String name) throws IOException {
    MemorySegment all;
    try (FileChannel channel = FileChannel.open(file)) {
      all = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
    }
    try {
      long length = Objects.checkIndex(all.get(LONG, 0), LONGEST_HEADER);
      JsonNode entry =
          Json.MAPPER
              .readTree(all.asSlice(Long.BYTES, length).toArray(ValueLayout.JAVA_BYTE))
              .path(name);
      if (entry.isMissingNode()) {
        return Optional.empty();
      }
      Type type = Type.valueOf(entry.path("dtype").asString(""));
      int rows = entry.path("shape").path(0).asInt(0);
      int columns = entry.path("shape").path(1).asInt(1);
      long start = Long.BYTES + length + entry.path("data_offsets").path(0).asLong(-1);
      return Optional.of(
          new Tensor(type, rows, columns, all.asSlice(start, (long) rows * columns * type.bytes)));
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new IOException(file.getFileName() + " is cut short, or holds an unknown type", e);
    }
  }

  void copyRow(long row, float[] into) {
    if (type == Type.F32) {
      MemorySegment.copy(data, FLOAT, row * columns * Float.BYTES, into, 0, columns);
      return;
    }
    for (int column = 0; column < columns; column++) {
      into[column] = get(row, column);
    }
  }

  float get(long row, int column) {
    long offset = (row * columns + column) * type.bytes;
    return switch (type) {
      case I8 -> data.get(ValueLayout.JAVA_BYTE, offset);
      case F16 -> Float.float16ToFloat(data.get(SHORT, offset));
      case BF16 -> Float.intBitsToFloat(data.get(SHORT, offset) << 16);
      case I32 -> (float) data.get(INT, offset);
      case F32 -> Float.intBitsToFloat(data.get(INT, offset));
      case I64 -> (float) data.get(LONG, offset);
      case F64 -> (float) Double.longBitsToDouble(data.get(LONG, offset));
    };
  }
}
