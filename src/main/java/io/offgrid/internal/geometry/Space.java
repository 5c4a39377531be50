package io.offgrid.internal.geometry;

import io.offgrid.internal.base.Checks;

/**
 * A grid's axes and cell size. A 2D space has a z axis of one cell, on which everything sits at 0. The metrics and the
 * cell size are those of the index, in float; see {@link Projection}. Immutable.
 */
public final class Space {
    /** The square of a radius this large may overflow to infinity, and then matches at any distance. */
    private static final float ENDLESS_RADIUS = 1e19f;

    public final boolean is3D;
    public final int dimensions;
    public final float cellSize;

    public final AxisMetric x;
    public final AxisMetric y;
    public final AxisMetric z;

    /** Whether the caller's coordinates are doubles. */
    public final boolean isDouble;

    // The axes and the cell size as the caller gave them.
    public final WorldAxis worldX;
    public final WorldAxis worldY;
    public final WorldAxis worldZ;
    public final double worldCellSize;

    private final PublicCells[] publicCells;

    /** The same as the public cells, unless the grid is in double. */
    private final PublicCells[] indexCells;

    /** Whether any axis wraps. */
    public final boolean wraps;

    public final float shortestPeriod;

    /**
     * Bounds the rounding errors that do not scale with the radius: squares that underflow, and sums as large as the
     * period of a wrapped axis.
     */
    private final float slack;

    /** The space of a grid in float. */
    public Space(int dimensions, AxisMetric x, AxisMetric y, AxisMetric z, float cellSize) {
        this(dimensions, x, y, z, cellSize, null);
    }

    /** The space of a grid in double. Its origin moves, so its index has no bounded axis. */
    public static Space inDouble(int dimensions, WorldAxis x, WorldAxis y, WorldAxis z, double cellSize) {
        return new Space(
                dimensions,
                indexOf(x),
                indexOf(y),
                dimensions == 3 ? indexOf(z) : AxisMetric.FLAT,
                cellSize,
                new WorldAxis[] {x, y, z});
    }

    private static AxisMetric indexOf(WorldAxis axis) {
        return axis.wraps
                ? AxisMetric.wrapped(0, Math.max((float) axis.period, Float.MIN_NORMAL))
                : AxisMetric.UNBOUNDED;
    }

    private Space(int dimensions, AxisMetric x, AxisMetric y, AxisMetric z, double cellSize, WorldAxis[] inDouble) {
        isDouble = inDouble != null;
        WorldAxis[] inFloat = {WorldAxis.inFloat(x), WorldAxis.inFloat(y), WorldAxis.inFloat(z)};
        WorldAxis[] world = isDouble ? inDouble : inFloat;
        worldX = world[0];
        worldY = world[1];
        worldZ = world[2];
        worldCellSize = cellSize;
        indexCells = cellsOf(inFloat, (float) cellSize);
        publicCells = isDouble ? cellsOf(world, cellSize) : indexCells;
        this.is3D = dimensions == 3;
        this.dimensions = dimensions;
        this.cellSize = (float) cellSize;
        this.x = x;
        this.y = y;
        this.z = z;

        this.wraps = x.wraps || y.wraps || z.wraps;
        this.shortestPeriod = Math.min(x.period, Math.min(y.period, z.period));
        this.slack = 0x1p-70f + Math.max(seamError(x), Math.max(seamError(y), seamError(z)));
    }

    private static PublicCells[] cellsOf(WorldAxis[] axes, double cellSize) {
        return new PublicCells[] {
            new PublicCells(axes[0], cellSize), new PublicCells(axes[1], cellSize), new PublicCells(axes[2], cellSize)
        };
    }

    private static float seamError(AxisMetric metric) {
        return metric.wraps ? 16 * Math.ulp(Math.max(Math.abs(metric.min), Math.abs(metric.max))) : 0;
    }

    /** Dimension 0 is x, 1 is y and 2 is z, here and below. */
    public AxisMetric metric(int dimension) {
        return dimension == 0 ? x : dimension == 1 ? y : z;
    }

    public WorldAxis world(int dimension) {
        return dimension == 0 ? worldX : dimension == 1 ? worldY : worldZ;
    }

    public PublicCells publicCells(int dimension) {
        return publicCells[dimension];
    }

    public PublicCells indexCells(int dimension) {
        return indexCells[dimension];
    }

    /** A value in the precision of the grid. */
    public double rounded(double value) {
        return worldX.rounded(value);
    }

    /** Throws unless a query may be at a coordinate. In float, that may lie beyond where entries can be stored. */
    public void checkQueried(String name, double coordinate) {
        if (isDouble) {
            Checks.storable(name, coordinate);
        } else {
            Checks.finite(name, coordinate);
        }
    }

    /**
     * How far along one axis a match within the radius can lie. The float test accepts a little more than the radius:
     * the subtraction, the sum of radii and the two squares each round by up to 2^-24 of their value.
     */
    public float reach(float radius) {
        return radius < ENDLESS_RADIUS ? radius * (1 + 0x1p-20f) + slack : Float.POSITIVE_INFINITY;
    }

    /** A distance, widened by the rounding error of a test between two shapes whose radii add up to {@code radii}. */
    public float reachBeyond(float distance, float radii) {
        return reach(distance) + radii * 0x1p-20f;
    }

    /** The squared distance between two wrapped positions, given the direct offset from one to the other. */
    public float distanceSquared(float dx, float dy, float dz) {
        if (wraps) {
            dx = x.shorterWay(dx);
            dy = y.shorterWay(dy);
            dz = z.shorterWay(dz);
        }
        return is3D ? dx * dx + dy * dy + dz * dz : dx * dx + dy * dy;
    }

    public boolean hasSameCells(Space other) {
        return dimensions == other.dimensions
                && isDouble == other.isDouble
                && worldCellSize == other.worldCellSize
                && worldX.equals(other.worldX)
                && worldY.equals(other.worldY)
                && worldZ.equals(other.worldZ);
    }

    @Override
    public String toString() {
        return worldX + " x " + worldY + (is3D ? " x " + worldZ : "") + (isDouble ? " in double" : "") + ", cellSize "
                + Checks.text(worldCellSize);
    }
}
