package io.offgrid.internal.base;

/** The sizes of the heap arrays in which ids travel from a scan to a {@link Sink}. */
public final class Batches {
    /** The most ids in one batch. A full buffer wastes at most this much scanning. */
    public static final int SIZE = 256;

    /** How many words of a bit set can list at most a batch. */
    public static final int WORDS = SIZE / Long.SIZE;

    /** The most candidates in one call of a kernel. */
    public static final int MAX_CANDIDATES = 2048;

    /** The lanes of the widest vector: how far a kernel may read or write past the last candidate. */
    public static final int PADDING = 16;

    private Batches() {}

    public static int[] newBatch() {
        return new int[SIZE + PADDING];
    }

    /** Keeps the ids whose flag is 1, and returns their number. */
    public static int keepFlagged(int[] ids, int[] flags, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            ids[kept] = ids[i];
            kept += flags[i];
        }
        return kept;
    }
}
