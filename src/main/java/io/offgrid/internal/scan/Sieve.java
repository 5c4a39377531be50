package io.offgrid.internal.scan;

import io.offgrid.internal.store.SortedTable;

/** A region that can test the entries of a table in their slots, which is far faster than by id. */
public interface Sieve extends Region {
    boolean canSift(SortedTable table);

    /**
     * Keeps the slots whose entries are inside, in order, and returns their number. It may keep holes. The entries that
     * matter lie in the box that {@link #holds} was last asked about.
     */
    int sift(SortedTable table, int[] slots, int count);
}
