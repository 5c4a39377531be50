package io.offgrid.internal.base;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Array-style access to native segments. Only native segments may pass through here: one heap segment would spoil the
 * type profile for every caller. Unaligned layouts skip a check that aligned memory does not need.
 */
public final class Segments {
    private Segments() {}

    /**
     * Touches a segment, and returns it. The JIT then knows its type, bounds and lifetime, and keeps those checks out
     * of the loops that follow even where it would not hoist them.
     */
    public static MemorySegment checked(MemorySegment segment) {
        getInt(segment, 0);
        return segment;
    }

    public static int getInt(MemorySegment segment, long offset) {
        return segment.get(ValueLayout.JAVA_INT_UNALIGNED, offset << 2);
    }

    public static void setInt(MemorySegment segment, long offset, int value) {
        segment.set(ValueLayout.JAVA_INT_UNALIGNED, offset << 2, value);
    }

    public static float getFloat(MemorySegment segment, long offset) {
        return segment.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset << 2);
    }

    public static void setFloat(MemorySegment segment, long offset, float value) {
        segment.set(ValueLayout.JAVA_FLOAT_UNALIGNED, offset << 2, value);
    }

    public static double getDouble(MemorySegment segment, long offset) {
        return segment.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset << 3);
    }

    public static void setDouble(MemorySegment segment, long offset, double value) {
        segment.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset << 3, value);
    }

    public static long getLong(MemorySegment segment, long offset) {
        return segment.get(ValueLayout.JAVA_LONG_UNALIGNED, offset << 3);
    }

    public static void setLong(MemorySegment segment, long offset, long value) {
        segment.set(ValueLayout.JAVA_LONG_UNALIGNED, offset << 3, value);
    }

    public static void read(MemorySegment segment, long offset, int[] into, int at, int count) {
        MemorySegment.copy(segment, ValueLayout.JAVA_INT_UNALIGNED, offset << 2, into, at, count);
    }

    public static void read(MemorySegment segment, long offset, float[] into, int at, int count) {
        MemorySegment.copy(segment, ValueLayout.JAVA_FLOAT_UNALIGNED, offset << 2, into, at, count);
    }

    /** Reads the value at each of some offsets. */
    public static void gather(MemorySegment segment, int[] offsets, float[] into, int count) {
        for (int i = 0; i < count; i++) {
            into[i] = getFloat(segment, offsets[i]);
        }
    }

    public static void gather(MemorySegment segment, int[] offsets, int[] into, int count) {
        for (int i = 0; i < count; i++) {
            into[i] = getInt(segment, offsets[i]);
        }
    }

    /** Writes a value at each of some offsets. */
    public static void scatter(MemorySegment segment, int[] offsets, float[] from, int count) {
        for (int i = 0; i < count; i++) {
            setFloat(segment, offsets[i], from[i]);
        }
    }

    public static void scatter(MemorySegment segment, int[] offsets, int[] from, int count) {
        for (int i = 0; i < count; i++) {
            setInt(segment, offsets[i], from[i]);
        }
    }

    /** Copies some words to the same place in another segment. */
    public static void copy(MemorySegment from, MemorySegment to, long offset, long count) {
        MemorySegment.copy(from, offset << 2, to, offset << 2, count << 2);
    }

    public static void write(MemorySegment segment, long offset, float[] from, int count) {
        MemorySegment.copy(from, 0, segment, ValueLayout.JAVA_FLOAT_UNALIGNED, offset << 2, count);
    }

    public static void write(MemorySegment segment, long offset, int[] from, int count) {
        MemorySegment.copy(from, 0, segment, ValueLayout.JAVA_INT_UNALIGNED, offset << 2, count);
    }
}
