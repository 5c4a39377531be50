package io.offgrid.internal.store;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Tells a grid and its copies from all other grids. An interest or contact set keeps the lineage of the grid that last
 * updated it, because an id means another entity in an unrelated grid. It holds numbers, so that a set keeps no grid
 * alive.
 */
public final class Lineage {
    private static final AtomicLong GRIDS = new AtomicLong();

    /** The grid's own number, or 0 in a set that has followed none. */
    private long grid;

    /** The grid whose entries this one took, through any number of copies, or else this grid itself. */
    private long original;

    static Lineage ofNewGrid() {
        var lineage = new Lineage();
        lineage.grid = GRIDS.incrementAndGet();
        lineage.original = lineage.grid;
        return lineage;
    }

    public void descendFrom(Lineage source) {
        original = source.original;
    }

    public void copyFrom(Lineage other) {
        grid = other.grid;
        original = other.original;
    }

    /** Whether both stand for the very same grid, and not for copies. */
    public boolean isSameGrid(Lineage other) {
        return grid == other.grid;
    }

    /** Makes a set follow a grid, unless it has members from an unrelated one. */
    public void follow(Lineage next, int members) {
        boolean isRelated =
                grid == next.grid || grid == next.original || original == next.grid || original == next.original;
        if (members > 0 && !isRelated) {
            throw new IllegalArgumentException(
                    "set has " + members + " members from another grid, whose ids may mean other entities;"
                            + " clear it first, or fill this grid by copying that one");
        }
        copyFrom(next);
    }
}
