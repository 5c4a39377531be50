package io.offgrid;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** One of the caller's columns of ints or floats, held in an array or in a segment. */
final class Column {
    final long length;
    /** Whether every thread may read it. */
    final boolean isShared;

    private final Object array;
    private final MemorySegment segment;

    private Column(Object array, MemorySegment segment, long length) {
        this.array = array;
        this.segment = segment;
        this.length = length;
        this.isShared = segment == null || GridMemory.isShared(segment);
    }

    static Column of(String name, float[] values) {
        return new Column(values, null, Checks.notNull(name, values).length);
    }

    static Column of(String name, int[] values) {
        return new Column(values, null, Checks.notNull(name, values).length);
    }

    static Column of(String name, MemorySegment values) {
        return new Column(null, values, Checks.notNull(name, values).byteSize() / Integer.BYTES);
    }

    void read(int firstRow, float[] into, int count) {
        if (segment == null) {
            System.arraycopy(array, firstRow, into, 0, count);
        } else {
            MemorySegment.copy(segment, JAVA_FLOAT_UNALIGNED, (long) firstRow * Float.BYTES, into, 0, count);
        }
    }

    void read(int firstRow, int[] into, int count) {
        if (segment == null) {
            System.arraycopy(array, firstRow, into, 0, count);
        } else {
            MemorySegment.copy(segment, JAVA_INT_UNALIGNED, (long) firstRow * Integer.BYTES, into, 0, count);
        }
    }
}
