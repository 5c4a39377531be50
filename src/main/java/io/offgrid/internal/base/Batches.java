package io.offgrid.internal.base;

/** The sizes of the heap arrays in which ids travel from a scan to a {@link Sink}. */
public final class Batches {
    /** The most ids in one batch. A full buffer wastes at most this much scanning. */
    public static final int SIZE = 256;

    /** The lanes of the widest vector: how far a kernel may read or write past the last candidate. */
    public static final int PADDING = 16;

    private Batches() {}

    /** The length of a scratch array in a grid, so that a small grid is small on the heap too. */
    public static int sizeFor(int capacity, int most) {
        return Math.min(most, Math.ceilDiv(capacity, Long.SIZE) * Long.SIZE);
    }
}
