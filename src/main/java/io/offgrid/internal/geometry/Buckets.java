package io.offgrid.internal.geometry;

/**
 * Maps cells to the buckets of a table, so that cells adjacent along x are adjacent in memory.
 *
 * <p>A direct table has a bucket per cell. A hashed table is a circle of 2^32 steps: a cell along x advances by about
 * a bucket, and a cell along y or z by an irrational share of the circle, which spreads lines, sheets and blocks of
 * cells more evenly than a random hash would.
 */
public final class Buckets {
    private static final int GOLDEN_RATIO = 0x9E3779B9;
    private static final int PLASTIC_RATIO = 0xC13FA9A9;
    private static final int PLASTIC_RATIO_SQUARED = 0x91E10DA5;

    /** Irrational, so that islands a round number of cells apart do not land on each other. */
    private static final double BUCKETS_PER_ENTRY = Math.sqrt(3);

    private static final int MIN_HASHED = 251;

    /** A sort passes over every bucket, so a world with more cells per entry than this is hashed. */
    private static final int MAX_CELLS_PER_ENTRY = 8;

    private static final int ALWAYS_DIRECT = 1 << 14;

    public final int count;

    private final boolean hashed;
    private final int stepX;
    private final int stepY;
    private final int stepZ;
    private final long scale;

    private Buckets(int count, boolean hashed, int stepX, int stepY, int stepZ) {
        this.count = count;
        this.hashed = hashed;
        this.stepX = stepX;
        this.stepY = stepY;
        this.stepZ = stepZ;
        this.scale = hashed ? count : 1L << 32;
    }

    public static Buckets of(Space space, int capacity) {
        double cells = (double) space.cellsX.count() * space.cellsY.count() * space.cellsZ.count();
        if (cells > Math.max(ALWAYS_DIRECT, (double) MAX_CELLS_PER_ENTRY * capacity)) {
            return hashed(space, (int) Math.max(MIN_HASHED, capacity * BUCKETS_PER_ENTRY));
        }
        return new Buckets((int) cells, false, 1, space.cellsX.count(), space.cellsX.count() * space.cellsY.count());
    }

    public static Buckets hashed(Space space, int count) {
        int stepX = (int) (0xFFFF_FFFFL / count) | 1;
        return new Buckets(count, true, stepX, space.is3D ? PLASTIC_RATIO : GOLDEN_RATIO, PLASTIC_RATIO_SQUARED);
    }

    public int of(int cellX, int cellY, int cellZ) {
        return at(onCircle(cellX, cellY, cellZ));
    }

    private int onCircle(int cellX, int cellY, int cellZ) {
        return cellX * stepX + cellY * stepY + cellZ * stepZ;
    }

    private int at(int step) {
        return (int) ((Integer.toUnsignedLong(step) * scale) >>> 32);
    }

    /** Replaces each x cell by its bucket. */
    public void ofAll(int[] cellsX, int[] cellsY, int[] cellsZ, int cellCount) {
        for (int i = 0; i < cellCount; i++) {
            cellsX[i] = onCircle(cellsX[i], cellsY[i], cellsZ[i]);
        }
        if (hashed) {
            for (int i = 0; i < cellCount; i++) {
                cellsX[i] = at(cellsX[i]);
            }
        }
    }

    /** Whether the rows of any block of this many cells keep to separate buckets, so that no entry is met twice. */
    public boolean separatesRows(int cellsX, int cellsY, int cellsZ) {
        if (!hashed) {
            return true;
        }
        long rowLength = (cellsX + 2L) * Integer.toUnsignedLong(stepX);
        if (rowLength >= 1L << 32) {
            return false;
        }
        for (int dz = 0; dz < cellsZ; dz++) {
            for (int dy = dz == 0 ? 1 : 1 - cellsY; dy < cellsY; dy++) {
                int aroundCircle = dy * stepY + dz * stepZ;
                if (Math.abs((long) aroundCircle) < rowLength) {
                    return false;
                }
            }
        }
        return true;
    }
}
