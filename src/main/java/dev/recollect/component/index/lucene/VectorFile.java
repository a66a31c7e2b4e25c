package dev.recollect.component.index.lucene;

import dev.recollect.base.util.Hashes;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.QuantizedVector;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.lucene.util.VectorUtil;

/**
 * One model's vectors on disk, by the hash of the text they were made from. It lies outside the
 * index, so a rebuild embeds nothing twice. Records are appended: the hash, a scale, a signed byte
 * for each dimension and a checksum. A record that fails its checksum is simply made again.
 */
final class VectorFile implements AutoCloseable {
  private static final String SUFFIX = ".vec";
  private static final int HEAD = Long.BYTES + Float.BYTES;

  private static final ValueLayout.OfFloat SCALE =
      ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN);

  interface Visitor {
    void visit(long passage, int record, byte[] values);
  }

  private final FileChannel channel;
  private final int dimensions;
  private final int recordSize;
  private int records;
  private Arena mapping = Arena.ofShared();
  private MemorySegment mapped = MemorySegment.NULL;

  VectorFile(Path file, int dimensions, boolean writable) throws IOException {
    this.channel =
        writable
            ? FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)
            : FileChannel.open(file);
    this.dimensions = dimensions;
    this.recordSize = recordSize(dimensions);
    this.records = (int) (channel.size() / recordSize);
    remap();
  }

  static Path pathOf(Path folder, Index.VectorSpace space) {
    return folder.resolve(Hashes.hex(Hashes.of(space.model())) + "-" + space.dimensions() + SUFFIX);
  }

  /** Rewrites every file in the folder with only these passages. None of them may be open. */
  static void retainOnly(Path folder, LongPredicate isLive) throws IOException {
    List<Path> files;
    try (Stream<Path> listing = Files.list(folder)) {
      files = listing.toList();
    }
    for (Path file : files) {
      Matcher name =
          Pattern.compile("\\p{XDigit}+-(\\d{1,5})\\" + SUFFIX)
              .matcher(file.getFileName().toString());
      if (!name.matches()) {
        Files.deleteIfExists(file);
        continue;
      }
      Path copy = Path.of(file + ".new");
      byte[] record = new byte[recordSize(Integer.parseInt(name.group(1)))];
      try (InputStream in = new BufferedInputStream(Files.newInputStream(file));
          OutputStream out = new BufferedOutputStream(Files.newOutputStream(copy))) {
        while (in.readNBytes(record, 0, record.length) == record.length) {
          if (isLive.test(ByteBuffer.wrap(record).getLong())) {
            out.write(record);
          }
        }
      }
      Files.move(copy, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Visits the intact records. It reads the file plainly, so that its pages do not become ours. */
  void forEach(Visitor visitor) throws IOException {
    InputStream in = new BufferedInputStream(Channels.newInputStream(channel.position(0)), 1 << 16);
    ByteBuffer record = ByteBuffer.allocate(recordSize);
    byte[] values = new byte[dimensions];
    for (int i = 0;
        i < records && in.readNBytes(record.array(), 0, recordSize) == recordSize;
        i++) {
      if (record.getInt(HEAD + dimensions) == checksum(record)) {
        record.get(HEAD, values);
        visitor.visit(record.getLong(0), i, values);
      }
    }
  }

  void append(Map<Long, float[]> vectors, Visitor visitor) throws IOException {
    ByteBuffer added = ByteBuffer.allocate(vectors.size() * recordSize);
    vectors.forEach(
        (passage, floats) -> {
          QuantizedVector vector = QuantizedVector.of(floats);
          ByteBuffer record =
              ByteBuffer.allocate(recordSize)
                  .putLong(passage)
                  .putFloat(vector.scale)
                  .put(vector.values);
          added.put(record.putInt(checksum(record)).flip());
        });
    for (added.flip(); added.hasRemaining(); ) {
      channel.write(added, (long) records * recordSize + added.position());
    }
    int first = records;
    records += vectors.size();
    remap();
    byte[] values = new byte[dimensions];
    for (int i = 0; i < vectors.size(); i++) {
      added.get(i * recordSize + HEAD, values);
      visitor.visit(added.getLong(i * recordSize), first + i, values);
    }
  }

  /** The cosine between a stored vector and a query; {@code scratch} has room for one vector. */
  double cosine(int record, QuantizedVector query, byte[] scratch) {
    long at = (long) record * recordSize;
    float scale = mapped.get(SCALE, at + Long.BYTES);
    MemorySegment.copy(mapped, ValueLayout.JAVA_BYTE, at + HEAD, scratch, 0, dimensions);
    return VectorUtil.dotProduct(scratch, query.values) * (double) scale * query.scale;
  }

  @Override
  public void close() throws IOException {
    mapping.close();
    channel.close();
  }

  private void remap() throws IOException {
    Arena old = mapping;
    mapping = Arena.ofShared();
    mapped = channel.map(FileChannel.MapMode.READ_ONLY, 0, (long) records * recordSize, mapping);
    // Left to the collector, old mappings would pile up, each with its own resident pages.
    old.close();
  }

  private int checksum(ByteBuffer record) {
    CRC32C crc = new CRC32C();
    crc.update(record.slice(0, HEAD + dimensions));
    return (int) crc.getValue();
  }

  private static int recordSize(int dimensions) {
    return HEAD + dimensions + Integer.BYTES;
  }
}
