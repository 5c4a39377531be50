package io.offgrid;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Array-style access to native segments. Only native segments may pass through here: one heap segment would spoil the
 * type profile for every caller. Unaligned layouts skip a check that aligned memory does not need.
 */
final class Segments {
    private Segments() {}

    static int getInt(MemorySegment segment, long index) {
        return segment.get(ValueLayout.JAVA_INT_UNALIGNED, index << 2);
    }

    static void setInt(MemorySegment segment, long index, int value) {
        segment.set(ValueLayout.JAVA_INT_UNALIGNED, index << 2, value);
    }

    static float getFloat(MemorySegment segment, long index) {
        return segment.get(ValueLayout.JAVA_FLOAT_UNALIGNED, index << 2);
    }

    static void setFloat(MemorySegment segment, long index, float value) {
        segment.set(ValueLayout.JAVA_FLOAT_UNALIGNED, index << 2, value);
    }

    static long getLong(MemorySegment segment, long index) {
        return segment.get(ValueLayout.JAVA_LONG_UNALIGNED, index << 3);
    }

    static void setLong(MemorySegment segment, long index, long value) {
        segment.set(ValueLayout.JAVA_LONG_UNALIGNED, index << 3, value);
    }

    static void read(MemorySegment segment, long index, int[] into, int at, int count) {
        MemorySegment.copy(segment, ValueLayout.JAVA_INT_UNALIGNED, index << 2, into, at, count);
    }

    static void read(MemorySegment segment, long index, float[] into, int at, int count) {
        MemorySegment.copy(segment, ValueLayout.JAVA_FLOAT_UNALIGNED, index << 2, into, at, count);
    }

    static void write(MemorySegment segment, long index, float[] from, int count) {
        MemorySegment.copy(from, 0, segment, ValueLayout.JAVA_FLOAT_UNALIGNED, index << 2, count);
    }

    static void write(MemorySegment segment, long index, int[] from, int count) {
        MemorySegment.copy(from, 0, segment, ValueLayout.JAVA_INT_UNALIGNED, index << 2, count);
    }
}
