package io.offgrid.internal.base;

import java.lang.foreign.MemorySegment;

/**
 * Cuts one allocation into cache-aligned segments. A grid is laid out twice, first on a slab that only measures, so its
 * size is known before anything is allocated and always matches what is taken later.
 */
public final class Slab {
    public static final int ALIGNMENT = 64;

    private final MemorySegment memory;
    private long used;

    public Slab(MemorySegment memory) {
        assert memory.isNative() && memory.address() % ALIGNMENT == 0;
        this.memory = memory;
    }

    public static Slab measuring() {
        return new Slab(MemorySegment.NULL);
    }

    /** Takes room for this many ints or floats, all zero. */
    public MemorySegment take(long words) {
        assert words >= 0;
        long start = used;
        used += Math.ceilDiv(words * Integer.BYTES, ALIGNMENT) * ALIGNMENT;
        return memory.byteSize() == 0 ? memory : memory.asSlice(start, words * Integer.BYTES);
    }

    /** All of the memory. Accesses through one segment share their checks, where those through its slices do not. */
    public MemorySegment whole() {
        return memory;
    }

    /** The offset in {@link #whole}, in words, at which a segment from {@link #take} begins. */
    public long offsetOf(MemorySegment taken) {
        return (taken.address() - memory.address()) / Integer.BYTES;
    }

    public long used() {
        return used;
    }
}
