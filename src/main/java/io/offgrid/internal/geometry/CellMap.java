package io.offgrid.internal.geometry;

/**
 * Cuts space into cells and maps them to the buckets of a table, so that cells adjacent along x are adjacent in memory.
 *
 * <p>A direct table has a bucket per cell. A hashed table uses multiplicative hashing: its buckets divide a circle of
 * 2^32 angles. The next cell along x adds an increment of about one bucket, and the next along y or z an irrational
 * share of the circle. That spreads lines, sheets and boxes of cells more evenly than a random hash would.
 */
public final class CellMap {
    private static final int GOLDEN_RATIO = 0x9E3779B9;
    private static final int PLASTIC_RATIO = 0xC13FA9A9;
    private static final int PLASTIC_RATIO_SQUARED = 0x91E10DA5;

    /**
     * A box of cells is small if it spans at most this many cells along y and z, and twice as many along x. {@link
     * #hashInto} checks once that the rows of such a box share no bucket, which spares each query the check.
     */
    private static final int SMALL = 4;

    public final boolean is3D;
    public final CellAxis x = new CellAxis();
    public final CellAxis y = new CellAxis();
    public final CellAxis z = new CellAxis();

    public int buckets;
    public boolean isHashed;

    private int incrementX;
    private int incrementY;
    private int incrementZ;
    private boolean separatesSmallBoxes;

    public CellMap(boolean is3D) {
        this.is3D = is3D;
    }

    /** The cells of the grid's own size along all of its axes. The caller still has to choose the buckets. */
    public static CellMap of(Space space) {
        var cellMap = new CellMap(space.is3D);
        for (int axis = 0; axis < space.dimensions; axis++) {
            AxisMetric metric = space.metric(axis);
            if (metric.isUnbounded()) {
                cellMap.along(axis).setEndless(space.cellSize, metric.min, metric.max);
            } else {
                cellMap.along(axis)
                        .setFinite(
                                metric.min,
                                space.cellSize,
                                space.publicCells(axis).count());
            }
        }
        return cellMap;
    }

    public CellAxis along(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    /** The number of cells, as a double because it can pass 2^63. */
    public double cells() {
        return (double) x.count() * y.count() * z.count();
    }

    public void mapDirectly() {
        assert cells() <= Integer.MAX_VALUE && (x.first | y.first | z.first) == 0;
        isHashed = false;
        buckets = (int) cells();
        incrementX = 1;
        incrementY = x.count();
        incrementZ = x.count() * y.count();
    }

    /**
     * Hashes the cells into some buckets. Their count should not be a round number, or clusters that lie a round number
     * of cells apart will share buckets.
     */
    public void hashInto(int count) {
        isHashed = true;
        buckets = count;
        incrementX = (int) Math.min(0xFFFF_FFFFL / count + 1, 0xFFFF_FFFFL)
                | 1; // Rounded up, no two neighbors share a bucket.
        incrementY = is3D ? PLASTIC_RATIO : GOLDEN_RATIO;
        incrementZ = PLASTIC_RATIO_SQUARED;
        separatesSmallBoxes = separatesRows(2 * SMALL, SMALL, is3D ? SMALL : 1);
    }

    /** Finds the cells under a box that crosses no seam. */
    public void cellsUnder(Box box, CellBox into) {
        into.firstX = x.cell(box.lowX);
        into.lastX = x.cell(box.highX);
        into.firstY = y.cell(box.lowY);
        into.lastY = y.cell(box.highY);
        if (is3D) {
            into.firstZ = z.cell(box.lowZ);
            into.lastZ = z.cell(box.highZ);
        }
    }

    /** The verdict that a position lies in some cells. */
    public int isIn(CellBox cells, float atX, float atY, float atZ) {
        int cellX = x.cell(atX);
        int cellY = y.cell(atY);
        int cellZ = z.cell(atZ);
        return ~((cellX - cells.firstX)
                | (cellY - cells.firstY)
                | (cellZ - cells.firstZ)
                | (cells.lastX - cellX)
                | (cells.lastY - cellY)
                | (cells.lastZ - cellZ));
    }

    public int bucketAt(float atX, float atY, float atZ) {
        return bucket(x.cell(atX), row(y.cell(atY), is3D ? z.cell(atZ) : 0));
    }

    /**
     * The key of a row of cells, to pass to {@link #bucket}. In a direct table it is the bucket of the row's first
     * cell.
     */
    public int row(int cellY, int cellZ) {
        return cellY * incrementY + cellZ * incrementZ;
    }

    public int bucket(int cellX, int row) {
        return isHashed ? onCircle(cellX * incrementX + row) : cellX + row;
    }

    private int onCircle(int angle) {
        return (int) ((Integer.toUnsignedLong(angle) * buckets) >>> Integer.SIZE);
    }

    /** Replaces each x cell by its bucket, in loops that the JIT vectorizes. */
    public void toBuckets(int[] cellsX, int[] cellsY, int[] cellsZ, int count) {
        for (int i = 0; i < count; i++) {
            cellsX[i] = cellsX[i] * incrementX + row(cellsY[i], cellsZ[i]);
        }
        if (isHashed) {
            for (int i = 0; i < count; i++) {
                cellsX[i] = onCircle(cellsX[i]);
            }
        }
    }

    /**
     * Whether a box of cells meets no bucket twice, and is so small that it is worth walking however few the entries.
     */
    public boolean isSmall(CellBox cells) {
        int differences =
                (cells.lastX - cells.firstX) >> 1 | (cells.lastY - cells.firstY) | (cells.lastZ - cells.firstZ);
        return (differences & -SMALL) == 0
                && (separatesSmallBoxes || !isHashed); // a racing write can make one negative
    }

    /**
     * Whether walking some cells meets no bucket twice, and costs less than testing this many entries. This is the one
     * rule by which a search chooses between the cells under its window and a scan of everything.
     */
    public boolean isWalkable(CellBox cells, int entries) {
        return isSmall(cells)
                || (cells.cells() <= entries
                        && (!isHashed || separatesRows(cells.length(0), cells.length(1), cells.length(2))));
    }

    /** Whether no two cells in different rows share a bucket, in any box of this many cells of a hashed table. */
    public boolean separatesRows(int cellsX, int cellsY, int cellsZ) {
        long rowLength = (cellsX + 2L) * Integer.toUnsignedLong(incrementX);
        if (rowLength >= 1L << Integer.SIZE) {
            return false;
        }
        for (int dz = 0; dz < cellsZ; dz++) {
            for (int dy = dz == 0 ? 1 : 1 - cellsY; dy < cellsY; dy++) {
                if (Math.abs((long) row(dy, dz)) < rowLength) {
                    return false;
                }
            }
        }
        return true;
    }

    public void copyFrom(CellMap other) {
        x.copyFrom(other.x);
        y.copyFrom(other.y);
        z.copyFrom(other.z);
        buckets = other.buckets;
        isHashed = other.isHashed;
        incrementX = other.incrementX;
        incrementY = other.incrementY;
        incrementZ = other.incrementZ;
        separatesSmallBoxes = other.separatesSmallBoxes;
    }
}
