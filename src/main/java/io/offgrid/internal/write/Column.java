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

    private final Object array;
    private final MemorySegment segment;

    private Column(Object array, MemorySegment segment, long length) {
        this.array = array;
        this.segment = segment;
        this.length = length;
        this.isShared = segment == null || GridMemory.isShared(segment);
    }

    public static Column of(String name, float[] values) {
        return new Column(values, null, Checks.notNull(name, values).length);
    }

    public static Column of(String name, int[] values) {
        return new Column(values, null, Checks.notNull(name, values).length);
    }

    public static Column of(String name, MemorySegment values) {
        if (isOverDoubles(Checks.notNull(name, values))) {
            throw new IllegalArgumentException(
                    name + " is a segment over a double[]; use one of 4-byte values, as over a float[] or an int[]");
        }
        return new Column(null, values, values.byteSize() / Integer.BYTES);
    }

    /** A read-only segment hides its array, but the JDK gives each kind of array its own class of segment. */
    private static boolean isOverDoubles(MemorySegment segment) {
        Class<?> overDoubles = MemorySegment.ofArray(new double[0]).getClass();
        boolean classTells = overDoubles != MemorySegment.ofArray(new long[0]).getClass();
        return segment.heapBase().orElse(null) instanceof double[] || (classTells && overDoubles.isInstance(segment));
    }

    public void read(int firstRow, float[] into, int count) {
        assert firstRow + count <= length;
        if (segment == null) {
            System.arraycopy(array, firstRow, into, 0, count);
        } else {
            MemorySegment.copy(segment, JAVA_FLOAT_UNALIGNED, (long) firstRow * Float.BYTES, into, 0, count);
        }
    }

    public void read(int firstRow, int[] into, int count) {
        assert firstRow + count <= length;
        if (segment == null) {
            System.arraycopy(array, firstRow, into, 0, count);
        } else {
            MemorySegment.copy(segment, JAVA_INT_UNALIGNED, (long) firstRow * Integer.BYTES, into, 0, count);
        }
    }
}
