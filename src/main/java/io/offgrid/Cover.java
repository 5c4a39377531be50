package io.offgrid;

/** Walks the rows of cells under a box that crosses no seam, as ranges of buckets. No bucket comes twice. */
final class Cover {
    /** Up to this many cells per axis, a walk is cheap whatever the grid holds. Rows of 3 and 4 are the usual case. */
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
    private int lastZ;
    private int y;
    private int z;

    Cover(Store store) {
        this.store = store;
        space = store.space;
        buckets = store.buckets;
        separatesSmallCovers = buckets.separatesRows(SMALL, SMALL, space.is3D ? SMALL : 1);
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
        y = firstY;
        z = space.is3D ? space.z.cell(shape.minZ - margin) : 0;
        lastZ = space.is3D ? space.z.cell(shape.maxZ + margin) : 0;
        boolean isSmall = ((lastX - firstX) | (lastY - firstY) | (lastZ - z)) < SMALL;
        return (isSmall && separatesSmallCovers) || isWalkable(lastX - firstX + 1, lastY - firstY + 1, lastZ - z + 1);
    }

    private boolean isWalkable(int cellsX, int cellsY, int cellsZ) {
        return !exceedsEntries((double) cellsX * cellsY * cellsZ, store.entries.present)
                && buckets.separatesRows(cellsX, cellsY, cellsZ);
    }

    boolean hasMore() {
        return z <= lastZ;
    }

    /** Fills {@link #rows} with the next rows. */
    void advance() {
        rows.count = 0;
        while (z <= lastZ && rows.count < Ranges.CAPACITY - 1) {
            int first = buckets.of(firstX, y, z);
            int last = buckets.of(lastX, y, z);
            if (last < first) { // the row runs off the end of a hashed table
                rows.add(first, buckets.count);
                first = 0;
            }
            rows.add(first, last + 1);
            if (y++ == lastY) {
                y = firstY;
                z++;
            }
        }
    }
}
