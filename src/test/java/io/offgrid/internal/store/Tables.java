package io.offgrid.internal.store;

import java.lang.foreign.Arena;

/** Makes tables that belong to no grid. */
public final class Tables {
    private Tables() {}

    /** A table with room for the pyramid of this many entries. */
    public static SortedTable empty(boolean is3D, int entries) {
        return new SortedTable(0, is3D, Arena.ofAuto().allocate(4L * LayerPyramid.maxWords(entries), Long.BYTES));
    }
}
