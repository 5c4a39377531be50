package io.offgrid.internal.store;

import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.Space;

/**
 * Everything that decides a grid's memory layout.
 *
 * @param chainCells the cells and buckets of points on chains; never changed
 * @param workers runs sorts in parallel, or null
 * @param tasks the most tasks that a sort is split into
 */
public record GridSpec(
        Space space,
        CellMap chainCells,
        int capacity,
        boolean allowsBodies,
        LayerGroups groups,
        ParallelPasses.Runner workers,
        int tasks) {
    /** A 3D body has 8 links, and links are numbered by int. */
    public static final int MAX_CAPACITY = 1 << 27;

    /** Irrational, so that clusters a round number of cells apart do not share buckets. */
    private static final double BUCKETS_PER_ID = Math.sqrt(3);

    private static final int MIN_HASHED = 251;

    /** A world whose cells would need more heads per id than this is hashed, so that memory follows the capacity. */
    private static final int MAX_CELLS_PER_ID = 8;

    /** A world with at most this many cells has a bucket for each. */
    private static final int ALWAYS_DIRECT = 1 << 11;

    public static GridSpec of(
            Space space,
            int capacity,
            boolean allowsBodies,
            LayerGroups groups,
            ParallelPasses.Runner workers,
            int tasks) {
        CellMap cells = CellMap.of(space);
        int hashed = (int) Math.max(MIN_HASHED, capacity * BUCKETS_PER_ID * groups.shareOfBuckets());
        if (cells.cellsWithinAxes() > Math.max(ALWAYS_DIRECT, (double) MAX_CELLS_PER_ID * capacity / groups.count)) {
            cells.hashInto(hashed);
        } else {
            cells.mapDirectlyWithinAxes(hashed);
        }
        cells.fixNumbering();
        return new GridSpec(space, cells, capacity, allowsBodies, groups, workers, tasks);
    }

    public GridSpec withCapacity(int newCapacity) {
        return of(space, newCapacity, allowsBodies, groups, workers, tasks);
    }

    /** Throws unless a grid of this spec can become a copy of one of another. */
    public void checkCanCopy(GridSpec source) {
        if (!space.hasSameCells(source.space)
                || allowsBodies != source.allowsBodies
                || !groups.isSameAs(source.groups)) {
            throw new IllegalArgumentException(
                    "source is " + source + ", but this grid is " + this + "; build both from one builder");
        }
        if (source.capacity > capacity) {
            throw new IllegalArgumentException("source has capacity " + source.capacity + ", but this grid has "
                    + capacity + "; call ensureCapacity(" + source.capacity + ") on it first");
        }
    }

    @Override
    public String toString() {
        return space + ", capacity " + capacity + (allowsBodies ? ", bodies" : ", points only") + groups;
    }
}
