package io.offgrid.internal.base;

/** Where a search sends what it finds, a batch at a time. */
public interface Sink {
    /** Takes the first {@code count} ids, which it may overwrite, and returns whether the search should go on. */
    boolean take(int[] ids, int count);

    /** A sink that narrows its search gains from short batches. At least {@link Batches#PADDING}. */
    default int batchLimit() {
        return Integer.MAX_VALUE;
    }
}
