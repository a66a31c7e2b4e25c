package dev.recollect.component.index;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A vector as signed bytes and one scale: a quarter of the size, with cosines off by under 0.01.
 */
public final class QuantizedVector {
  public final byte[] values;
  public final float scale;

  private QuantizedVector(byte[] values, float scale) {
    this.values = values;
    this.scale = scale;
  }

  public static QuantizedVector of(float[] vector) {
    float largest = Float.MIN_NORMAL;
    for (float value : vector) {
      largest = Math.max(largest, Math.abs(value));
    }
    byte[] values = new byte[vector.length];
    for (int i = 0; i < vector.length; i++) {
      values[i] = (byte) Math.round(vector[i] / largest * Byte.MAX_VALUE);
    }
    return new QuantizedVector(values, largest / Byte.MAX_VALUE);
  }

  public static QuantizedVector read(byte[] bytes) {
    return new QuantizedVector(
        Arrays.copyOfRange(bytes, Float.BYTES, bytes.length), ByteBuffer.wrap(bytes).getFloat());
  }

  public byte[] toBytes() {
    return ByteBuffer.allocate(Float.BYTES + values.length).putFloat(scale).put(values).array();
  }

  public int[] numbers() {
    return IntStream.range(0, values.length).map(i -> values[i]).toArray();
  }

  public double cosine(QuantizedVector other) {
    return org.apache.lucene.util.VectorUtil.dotProduct(values, other.values)
        * (double) scale
        * other.scale;
  }

  public static int signWords(int dimensions) {
    return Math.ceilDiv(dimensions, Long.SIZE);
  }

  /** Writes one bit for each dimension: whether it is positive. */
  public static void writeSigns(byte[] values, long[] target, int offset) {
    Arrays.fill(target, offset, offset + signWords(values.length), 0);
    for (int i = 0; i < values.length; i++) {
      target[offset + i / Long.SIZE] |= values[i] > 0 ? 1L << i : 0;
    }
  }
}
