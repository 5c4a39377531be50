package io.offgrid.internal.write;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.GridMemory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** One of the caller's columns of ints, floats or doubles, held in an array or in a segment. */
public final class Column {
    public final long length;
    /** Whether every thread may read it. */
    public final boolean isShared;

    /** The values. Segments are equal if they start at the same place, so this identifies the caller's memory. */
    final MemorySegment segment;

    /** The array that the caller bound, which is cheaper to copy from, or null. */
    private final Object array;

    /** How each value is laid out. */
    private final ValueLayout layout;

    /** False for native memory or bytes that the caller gave no layout for, which are taken as 4-byte values. */
    final boolean isTypeKnown;

    private Column(Object array, MemorySegment values, ValueLayout layout, boolean isTypeKnown) {
        this.array = array;
        this.layout = layout;
        this.isTypeKnown = isTypeKnown;
        segment = values;
        length = values.byteSize() / layout.byteSize();
        isShared = array != null || GridMemory.isShared(values);
    }

    public static Column of(String name, float[] values) {
        return new Column(values, MemorySegment.ofArray(Checks.notNull(name, values)), JAVA_FLOAT_UNALIGNED, true);
    }

    public static Column of(String name, double[] values) {
        return new Column(
                values, MemorySegment.ofArray(Checks.notNull(name, values)), ValueLayout.JAVA_DOUBLE_UNALIGNED, true);
    }

    public static Column of(String name, int[] values) {
        return new Column(values, MemorySegment.ofArray(Checks.notNull(name, values)), JAVA_INT_UNALIGNED, true);
    }

    public static Column ofFloats(String name, MemorySegment values) {
        return of(name, values, ArrayType.FLOAT, JAVA_FLOAT_UNALIGNED, false);
    }

    /** Floats or doubles, as a layout says. */
    public static Column of(String name, MemorySegment values, ValueLayout layout) {
        boolean isDouble = Checks.notNull("layout", layout).carrier() == double.class;
        if (!isDouble && layout.carrier() != float.class) {
            throw new IllegalArgumentException("layout is for "
                    + layout.carrier().getSimpleName() + "; use ValueLayout.JAVA_DOUBLE or JAVA_FLOAT");
        }
        return of(name, values, isDouble ? ArrayType.DOUBLE : ArrayType.FLOAT, layout.withByteAlignment(1), true);
    }

    public static Column ofInts(String name, MemorySegment values) {
        return of(name, values, ArrayType.INT, JAVA_INT_UNALIGNED, false);
    }

    private static Column of(String name, MemorySegment values, ArrayType wanted, ValueLayout layout, boolean isNamed) {
        ArrayType type = ArrayType.behind(Checks.notNull(name, values));
        // Bytes have no type of their own, like native memory: they are what a heap ByteBuffer holds.
        if (type != null && type != wanted && type != ArrayType.BYTE) {
            throw new IllegalArgumentException(
                    name + " is a segment over " + type + "; copy its values into " + wanted + " and bind that"
                            + (type == ArrayType.DOUBLE && wanted == ArrayType.FLOAT
                                    ? ", or bind it with ValueLayout.JAVA_DOUBLE for a DoubleGrid2D or DoubleGrid3D"
                                    : ""));
        }
        return new Column(null, values, layout, isNamed || type == wanted);
    }

    boolean isDouble() {
        return layout.carrier() == double.class;
    }

    /** Reads doubles, or floats by way of some scratch. */
    void read(int firstRow, double[] into, int count, float[] scratch) {
        if (!isDouble()) {
            read(firstRow, scratch, count);
            for (int i = 0; i < count; i++) {
                into[i] = scratch[i];
            }
        } else if (array != null) {
            System.arraycopy(array, firstRow, into, 0, count);
        } else {
            MemorySegment.copy(segment, layout, (long) firstRow * Double.BYTES, into, 0, count);
        }
    }

    public void read(int firstRow, float[] into, int count) {
        assert firstRow + count <= length;
        if (array != null) {
            System.arraycopy(array, firstRow, into, 0, count);
        } else {
            MemorySegment.copy(segment, layout, (long) firstRow * Float.BYTES, into, 0, count);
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
