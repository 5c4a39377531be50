package io.offgrid.internal.geometry;

/**
 * Cuts space into cells and maps them to the buckets of a table, so that cells adjacent along x are adjacent in memory.
 *
 * <p>A direct table has a bucket per cell. A hashed table uses multiplicative hashing: its buckets divide a circle of
 * 2^32 angles. The next cell along x adds an increment of about one bucket, and the next along y or z an irrational
 * share of the circle. That spreads lines, sheets and boxes of cells more evenly than a random hash would.
 *
 * <p>The cells of unsorted entries go on past the ends of a bounded axis. Their table may be part direct and part
 * hashed: first a bucket for each cell within the axes, and then the hashed buckets of all other cells.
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

    /** The cells within the grid's axes. Only a map that {@link #of} made has them. */
    private CellBox withinAxes;

    // How many cells along each axis, from cell 0 on, have buckets of their own before the hashed ones.
    private int directX;
    private int directY;
    private int directZ;

    /** The number of direct buckets before the hashed ones. It is 0 unless the table has both. */
    private int firstHashed;

    /** How the cells within the axes are numbered. It is null before {@link #fixNumbering}. */
    private CellNumbering numbering;

    private int hashedBuckets;
    private int incrementX;
    private int incrementY;
    private int incrementZ;
    private boolean separatesSmallBoxes;

    public CellMap(boolean is3D) {
        this.is3D = is3D;
    }

    /**
     * The cells of the grid's own size, without end unless an axis wraps. The caller still has to choose the buckets.
     */
    public static CellMap of(Space space) {
        var cellMap = new CellMap(space.is3D);
        cellMap.withinAxes = new CellBox();
        for (int axis = 0; axis < space.dimensions; axis++) {
            AxisMetric metric = space.metric(axis);
            CellAxis cells = cellMap.along(axis);
            if (metric.isUnbounded()) {
                cells.setEndless(space.cellSize, metric.min, metric.max, space.isDouble);
            } else {
                cells.setFinite(
                        metric.min, space.cellSize, space.indexCells(axis).count());
            }
            cellMap.withinAxes.setSide(axis, cells.first, cells.last);
            if (!metric.wraps) {
                cells.removeEnds();
            }
        }
        return cellMap;
    }

    /** The number of cells within the grid's axes. */
    public double cellsWithinAxes() {
        return withinAxes.cells();
    }

    /**
     * Whether a window of some span {@linkplain #isSmall is small}. In a table that is part direct, its current piece
     * must also lie within the grid's axes.
     */
    public boolean isSmall(CellBox span, CellBox piece) {
        return firstHashed > 0 ? spansFewCells(span) && withinAxes.holds(piece) : isSmall(span);
    }

    /** Whether two of some cells may have the same bucket. */
    public boolean mayShareBuckets(CellBox cells) {
        return isHashed && !(firstHashed > 0 && withinAxes.holds(cells));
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
        hashedBuckets = count;
        incrementX = (int) Math.min(0xFFFF_FFFFL / count + 1, 0xFFFF_FFFFL)
                | 1; // Rounded up, no two neighbors share a bucket.
        incrementY = is3D ? PLASTIC_RATIO : GOLDEN_RATIO;
        incrementZ = PLASTIC_RATIO_SQUARED;
        separatesSmallBoxes = separatesRows(2 * SMALL, SMALL, is3D ? SMALL : 1);
    }

    /** Gives each cell within the axes a bucket of its own, and hashes the others, if any, into some more. */
    public void mapDirectlyWithinAxes(int hashedCount) {
        if (cellsWithinAxes() == cells()) {
            mapDirectly();
            return;
        }
        hashInto(hashedCount);
        directX = withinAxes.length(0);
        directY = withinAxes.length(1);
        directZ = withinAxes.length(2);
        firstHashed = directX * directY * directZ;
        buckets += firstHashed;
    }

    /** Records the numbering of a map whose buckets are final. It allocates, so the tables of a sort do without. */
    public void fixNumbering() {
        numbering = firstHashed > 0
                ? CellNumbering.direct(directX, directY)
                : isHashed
                        ? new CellNumbering(hashedBuckets, incrementX, incrementY, incrementZ)
                        : CellNumbering.direct(x.count(), y.count());
    }

    /**
     * The numbering that gives the buckets of all of some cells, or null if they reach past the direct part of a table
     * that has both.
     */
    public CellNumbering numberingOf(CellBox cells) {
        return firstHashed == 0 || withinAxes.holds(cells) ? numbering : null;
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
        return bucket(x.cell(atX), y.cell(atY), is3D ? z.cell(atZ) : 0);
    }

    /** The bucket of any cell of any table. */
    public int bucket(int cellX, int cellY, int cellZ) {
        boolean isDirect = Integer.compareUnsigned(cellX, directX) < 0
                && Integer.compareUnsigned(cellY, directY) < 0
                && Integer.compareUnsigned(cellZ, directZ) < 0;
        return isDirect ? cellX + directX * (cellY + directY * cellZ) : firstHashed + bucket(cellX, row(cellY, cellZ));
    }

    /**
     * The key of a row of cells, to pass to {@link #bucket}. In a direct table it is the bucket of the row's first
     * cell.
     */
    public int row(int cellY, int cellZ) {
        return cellY * incrementY + cellZ * incrementZ;
    }

    /** The bucket of a cell, in a table that is wholly direct or wholly hashed. */
    public int bucket(int cellX, int row) {
        return isHashed ? onCircle(cellX * incrementX + row) : cellX + row;
    }

    private int onCircle(int angle) {
        return (int) ((Integer.toUnsignedLong(angle) * hashedBuckets) >>> Integer.SIZE);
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
    private boolean isSmall(CellBox cells) {
        return spansFewCells(cells) && (separatesSmallBoxes || !isHashed);
    }

    private static boolean spansFewCells(CellBox cells) {
        int differences =
                (cells.lastX - cells.firstX) >> 1 | (cells.lastY - cells.firstY) | (cells.lastZ - cells.firstZ);
        return (differences & -SMALL) == 0; // a racing write can make one negative
    }

    /**
     * Whether walking some cells meets no bucket twice, and costs less than testing this many entries. This is the one
     * rule by which a search chooses between the cells under its window and a scan of everything.
     */
    public boolean isWalkable(CellBox cells, int entries) {
        return isWalkable(cells, entries, isHashed);
    }

    /** The same for a box of this size, at a place where the caller knows whether cells {@link #mayShareBuckets}. */
    public boolean isWalkable(CellBox cells, int entries, boolean mayShareBuckets) {
        if (!mayShareBuckets) {
            return spansFewCells(cells) || cells.cells() <= entries;
        }
        return isSmall(cells)
                || (cells.cells() <= entries && separatesRows(cells.length(0), cells.length(1), cells.length(2)));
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

    /** Copies the map of a sorted table. */
    public void copyFrom(CellMap other) {
        assert withinAxes == null && other.withinAxes == null;
        x.copyFrom(other.x);
        y.copyFrom(other.y);
        z.copyFrom(other.z);
        buckets = other.buckets;
        hashedBuckets = other.hashedBuckets;
        isHashed = other.isHashed;
        incrementX = other.incrementX;
        incrementY = other.incrementY;
        incrementZ = other.incrementZ;
        separatesSmallBoxes = other.separatesSmallBoxes;
    }
}
