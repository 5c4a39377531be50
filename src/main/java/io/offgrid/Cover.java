package io.offgrid;

import static io.offgrid.Segments.getInt;

import java.lang.foreign.MemorySegment;

/** Walks the rows of cells under a box that crosses no seam, as ranges of buckets. No bucket comes twice. */
final class Cover {
    /** Up to this many rows each way, of twice as many cells, a walk is cheap whatever the grid holds. */
    private static final int SMALL = 4;

    final Ranges rows = new Ranges();

    private final Store store;
    private final Space space;
    private final Buckets buckets;
    private final boolean separatesSmallCovers;

    private int firstX;
    private int lastX;
    private int firstY;
    private int lastY;
    private int firstZ;
    private int lastZ;
    private int y;
    private int z;

    Cover(Store store) {
        this.store = store;
        space = store.space;
        buckets = store.buckets;
        separatesSmallCovers = buckets.separatesRows(2 * SMALL, SMALL, space.is3D ? SMALL : 1);
    }

    /** Whether looking at every entry is cheaper than looking at this many cells. */
    static boolean exceedsEntries(double cells, IdSet entries) {
        return cells > (double) entries.size() + entries.wordCount();
    }

    /** Starts on a shape's box grown by a margin. Returns false if the caller must scan every entry instead. */
    boolean start(Shape shape, float margin) {
        firstX = space.x.cell(shape.minX - margin);
        lastX = space.x.cell(shape.maxX + margin);
        firstY = space.y.cell(shape.minY - margin);
        lastY = space.y.cell(shape.maxY + margin);
        firstZ = space.is3D ? space.z.cell(shape.minZ - margin) : 0;
        lastZ = space.is3D ? space.z.cell(shape.maxZ + margin) : 0;
        rewind();
        boolean isSmall = ((lastX - firstX) >> 1 | (lastY - firstY) | (lastZ - z)) < SMALL;
        return (isSmall && separatesSmallCovers) || isWalkable(lastX - firstX + 1, lastY - firstY + 1, lastZ - z + 1);
    }

    private boolean isWalkable(int cellsX, int cellsY, int cellsZ) {
        return !exceedsEntries((double) cellsX * cellsY * cellsZ, store.entries.present)
                && buckets.separatesRows(cellsX, cellsY, cellsZ);
    }

    void rewind() {
        y = firstY;
        z = firstZ;
    }

    boolean hasMore() {
        return z <= lastZ;
    }

    /** Fills {@link #rows} with the buckets of the next rows. */
    void nextBuckets() {
        next(false, 0);
    }

    /** Fills {@link #rows} with the run slots of the next rows, leaving out those below {@code firstSlot}. */
    void nextSlots(int firstSlot) {
        next(true, firstSlot);
    }

    private void next(boolean asSlots, int firstSlot) {
        MemorySegment starts = store.runs.starts;
        int[] bounds = rows.bounds;
        int y = this.y;
        int z = this.z;
        int length = 0;
        int total = 0;
        boolean isSecondPart = false;
        do {
            int first = isSecondPart ? 0 : buckets.of(firstX, y, z);
            int end = buckets.of(lastX, y, z) + 1;
            isSecondPart = end <= first; // the row runs off the end of a hashed table, and comes in two parts
            if (isSecondPart) {
                end = buckets.count;
            } else if (y++ == lastY) {
                y = firstY;
                z++;
            }
            if (asSlots) {
                first = Math.max(getInt(starts, first), firstSlot);
                end = Math.max(getInt(starts, end), firstSlot);
            }
            bounds[length + 1] = end;
            bounds[length] = first;
            length += 2;
            total += end - first;
        } while (z <= lastZ && (isSecondPart || length < 2 * (Ranges.CAPACITY - 1)));
        this.y = y;
        this.z = z;
        rows.length = length;
        rows.total = total;
    }
}
