package io.offgrid.internal.search;

import io.offgrid.internal.store.Table;

/** A region that can test the entries of a table in their slots, which is far faster than by id. */
public interface Sieve extends Region {
    boolean canSift(Table table);

    /**
     * Keeps the slots whose entries are inside, in order, and returns their number. It may keep holes. The entries that
     * matter lie in the box that {@link #holds} was last asked about.
     */
    int sift(Table table, int[] slots, int count);
}
