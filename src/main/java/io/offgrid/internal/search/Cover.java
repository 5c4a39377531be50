package io.offgrid.internal.search;

import static io.offgrid.internal.base.Segments.getInt;

import io.offgrid.internal.geometry.Buckets;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.kernel.Ranges;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * Walks the rows of cells under a box that crosses no seam, as ranges of buckets. No bucket comes twice. A row that
 * runs off the end of a hashed table comes in two parts.
 */
public final class Cover {
    /** Up to this many rows each way, of twice as many cells, a walk is cheap whatever the grid holds. */
    private static final int SMALL = 4;

    /** At this length, {@link #rows} might have no room for a row in two parts. */
    private static final int FULL = 2 * (Ranges.CAPACITY - 1);

    public final Ranges rows = new Ranges();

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

    public Cover(Store store) {
        this.store = store;
        space = store.space;
        buckets = store.buckets;
        separatesSmallCovers = buckets.separatesRows(2 * SMALL, SMALL, space.is3D ? SMALL : 1);
    }

    /** Whether looking at every entry is cheaper than looking at this many cells. */
    public static boolean exceedsEntries(double cells, IdSet entries) {
        return cells > (double) entries.size() + entries.wordCount();
    }

    /** Starts on a shape's box grown by a margin. Returns false if the caller must scan every entry instead. */
    public boolean start(Shape shape, float margin) {
        firstX = space.cellsX.cell(shape.minX - margin);
        lastX = space.cellsX.cell(shape.maxX + margin);
        firstY = space.cellsY.cell(shape.minY - margin);
        lastY = space.cellsY.cell(shape.maxY + margin);
        firstZ = space.is3D ? space.cellsZ.cell(shape.minZ - margin) : 0;
        lastZ = space.is3D ? space.cellsZ.cell(shape.maxZ + margin) : 0;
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

    public boolean hasMore() {
        return z <= lastZ;
    }

    /** Fills {@link #rows} with the buckets of the next rows. */
    public void nextBuckets() {
        int[] bounds = rows.bounds;
        int length = 0;
        do {
            int first = buckets.of(firstX, y, z);
            int end = buckets.of(lastX, y, z) + 1;
            if (end <= first) {
                bounds[length++] = first;
                bounds[length++] = buckets.count;
                first = 0;
            }
            bounds[length++] = first;
            bounds[length++] = end;
            if (y++ == lastY) {
                y = firstY;
                z++;
            }
        } while (hasMore() && length < FULL);
        rows.length = length;
    }

    /**
     * Fills {@link #rows} with the run slots of the next rows, leaving out those below {@code firstSlot}. A second pass
     * after {@link #nextBuckets} would cost a radius query about a tenth more.
     */
    public void nextSlots(int firstSlot) {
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
            isSecondPart = end <= first;
            if (isSecondPart) {
                end = buckets.count;
            } else if (y++ == lastY) {
                y = firstY;
                z++;
            }
            first = Math.max(getInt(starts, first), firstSlot);
            end = Math.max(getInt(starts, end), firstSlot);
            bounds[length + 1] = end;
            bounds[length] = first;
            length += 2;
            total += end - first;
        } while (z <= lastZ && (isSecondPart || length < FULL));
        this.y = y;
        this.z = z;
        rows.length = length;
        rows.total = total;
    }
}
