package io.offgrid.internal.write;

import java.lang.foreign.MemorySegment;

/** The types of array that a heap segment can lie over. */
enum ArrayType {
    BYTE("a byte[]", MemorySegment.ofArray(new byte[0])),
    CHAR("a char[]", MemorySegment.ofArray(new char[0])),
    SHORT("a short[]", MemorySegment.ofArray(new short[0])),
    INT("an int[]", MemorySegment.ofArray(new int[0])),
    FLOAT("a float[]", MemorySegment.ofArray(new float[0])),
    LONG("a long[]", MemorySegment.ofArray(new long[0])),
    DOUBLE("a double[]", MemorySegment.ofArray(new double[0]));

    private final String phrase;
    private final Class<?> arrayClass;
    private final Class<?> segmentClass;

    ArrayType(String phrase, MemorySegment sample) {
        this.phrase = phrase;
        arrayClass = sample.heapBase().orElseThrow().getClass();
        segmentClass = sample.getClass();
    }

    /** The type of the array behind a segment, or null if it has none or the JDK does not tell. */
    static ArrayType behind(MemorySegment segment) {
        Object array = segment.heapBase().orElse(null);
        // A read-only segment hides its array. The JDK gives each type of array its own class of segment, but does not
        // promise to, so that class counts only if no other type has it.
        boolean classTells = INT.segmentClass != FLOAT.segmentClass;
        for (ArrayType type : values()) {
            if (array != null
                    ? type.arrayClass == array.getClass()
                    : classTells && type.segmentClass == segment.getClass()) {
                return type;
            }
        }
        return null;
    }

    /** The type with its article, as error messages name it. */
    @Override
    public String toString() {
        return phrase;
    }
}
