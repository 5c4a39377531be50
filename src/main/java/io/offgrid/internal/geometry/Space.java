package io.offgrid.internal.geometry;

/** A grid's axes and cell size. A 2D space has a z axis of one cell, on which everything sits at 0. Immutable. */
public final class Space {
    /** The square of a radius this large may overflow to infinity, and then matches at any distance. */
    private static final float ENDLESS_RADIUS = 1e19f;

    public final boolean is3D;
    public final int dimensions;
    public final float cellSize;

    public final AxisMetric x;
    public final AxisMetric y;
    public final AxisMetric z;

    public final PublicCells publicCellsX;
    public final PublicCells publicCellsY;
    public final PublicCells publicCellsZ;

    /** Whether any axis wraps. */
    public final boolean wraps;

    public final float shortestPeriod;

    /**
     * Bounds the rounding errors that do not scale with the radius: squares that underflow, and sums as large as the
     * period of a wrapped axis.
     */
    private final float slack;

    public Space(int dimensions, AxisMetric x, AxisMetric y, AxisMetric z, float cellSize) {
        assert dimensions == 3 || (dimensions == 2 && z.equals(AxisMetric.FLAT));
        this.is3D = dimensions == 3;
        this.dimensions = dimensions;
        this.cellSize = cellSize;
        this.x = x;
        this.y = y;
        this.z = z;
        this.publicCellsX = new PublicCells(x, cellSize);
        this.publicCellsY = new PublicCells(y, cellSize);
        this.publicCellsZ = new PublicCells(z, cellSize);
        this.wraps = x.wraps || y.wraps || z.wraps;
        this.shortestPeriod = Math.min(x.period, Math.min(y.period, z.period));
        this.slack = 0x1p-70f + Math.max(seamError(x), Math.max(seamError(y), seamError(z)));
    }

    private static float seamError(AxisMetric metric) {
        return metric.wraps ? 16 * Math.ulp(Math.max(Math.abs(metric.min), Math.abs(metric.max))) : 0;
    }

    /** Dimension 0 is x, 1 is y and 2 is z, here and below. */
    public AxisMetric metric(int dimension) {
        return dimension == 0 ? x : dimension == 1 ? y : z;
    }

    public PublicCells publicCells(int dimension) {
        return dimension == 0 ? publicCellsX : dimension == 1 ? publicCellsY : publicCellsZ;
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
                && cellSize == other.cellSize
                && x.equals(other.x)
                && y.equals(other.y)
                && z.equals(other.z);
    }

    @Override
    public String toString() {
        return x + " x " + y + (is3D ? " x " + z : "") + ", cellSize " + cellSize;
    }
}
