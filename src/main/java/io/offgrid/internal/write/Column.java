package io.offgrid.internal.write;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.GridMemory;
import java.lang.foreign.MemorySegment;

/** One of the caller's columns of ints or floats, held in an array or in a segment. */
public final class Column {
    public final long length;
    /** Whether every thread may read it. */
    public final boolean isShared;

    /** The values. Segments are equal if they start at the same place, so this identifies the caller's memory. */
    final MemorySegment segment;

    /** The array that the caller bound, which is cheaper to copy from, or null. */
    private final Object array;

    private Column(Object array, MemorySegment values) {
        this.array = array;
        segment = values;
        length = values.byteSize() / Integer.BYTES;
        isShared = array != null || GridMemory.isShared(values);
    }

    public static Column of(String name, float[] values) {
        return new Column(values, MemorySegment.ofArray(Checks.notNull(name, values)));
    }

    public static Column of(String name, int[] values) {
        return new Column(values, MemorySegment.ofArray(Checks.notNull(name, values)));
    }

    public static Column ofFloats(String name, MemorySegment values) {
        return of(name, values, ArrayType.FLOAT);
    }

    public static Column ofInts(String name, MemorySegment values) {
        return of(name, values, ArrayType.INT);
    }

    private static Column of(String name, MemorySegment values, ArrayType wanted) {
        ArrayType type = ArrayType.behind(Checks.notNull(name, values));
        // Bytes have no type of their own, like native memory: they are what a heap ByteBuffer holds.
        if (type != null && type != wanted && type != ArrayType.BYTE) {
            throw new IllegalArgumentException(
                    name + " is a segment over " + type + "; copy its values into " + wanted + " and bind that");
        }
        return new Column(null, values);
    }

    public void read(int firstRow, float[] into, int count) {
        assert firstRow + count <= length;
        if (array != null) {
            System.arraycopy(array, firstRow, into, 0, count);
        } else {
            MemorySegment.copy(segment, JAVA_FLOAT_UNALIGNED, (long) firstRow * Float.BYTES, into, 0, count);
        }
    }

    public void read(int firstRow, int[] into, int count) {
        assert firstRow + count <= length;
        if (array != null) {
            System.arraycopy(array, firstRow, into, 0, count);
        } else {
            MemorySegment.copy(segment, JAVA_INT_UNALIGNED, (long) firstRow * Integer.BYTES, into, 0, count);
        }
    }
}
