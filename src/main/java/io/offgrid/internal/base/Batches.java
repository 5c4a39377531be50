package io.offgrid.internal.base;

/** The sizes of the heap arrays in which a query handles its candidates, a batch at a time. */
public final class Batches {
    /** The most ids in one batch. A query that stops early has scanned at most this many candidates in vain. */
    public static final int SIZE = 512;

    /** The lanes of the widest vector: how far a kernel may read or write past the last candidate. */
    public static final int PADDING = 8;

    private static final int LEAST = 32;

    private Batches() {}

    /**
     * The length of a reader's scratch array: about half the capacity, up to a limit, so that a small grid needs little
     * heap.
     */
    public static int sizeFor(int capacity, int most) {
        return Math.min(most, Math.ceilDiv(capacity, 2 * LEAST) * LEAST);
    }
}
