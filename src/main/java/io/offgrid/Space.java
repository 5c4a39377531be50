package io.offgrid;

/** A grid's axes and cell size. A 2D space has a z axis of one cell, on which everything sits at 0. */
final class Space {
    static final Axis FLAT = Axis.bounded(0, 0);

    /** From here on a squared radius may overflow, and so match at any distance. */
    private static final float ENDLESS_RADIUS = 1e19f;

    final boolean is3D;
    final int dimensions;
    final float cellSize;
    final CellAxis x;
    final CellAxis y;
    final CellAxis z;
    final boolean wraps;
    final float shortestPeriod;

    /** Absolute rounding error: squares that underflow, and sums as large as a period. */
    private final float slack;

    Space(int dimensions, Axis x, Axis y, Axis z, float cellSize) {
        this.is3D = dimensions == 3;
        this.dimensions = dimensions;
        this.cellSize = cellSize;
        this.x = new CellAxis(x, cellSize);
        this.y = new CellAxis(y, cellSize);
        this.z = new CellAxis(z, cellSize);
        this.wraps = x.wraps || y.wraps || z.wraps;
        this.shortestPeriod = Math.min(x.period, Math.min(y.period, z.period));
        this.slack = 0x1p-70f + Math.max(seamError(x), Math.max(seamError(y), seamError(z)));
    }

    private static float seamError(Axis axis) {
        return axis.wraps ? 16 * Math.ulp(Math.max(Math.abs(axis.min), Math.abs(axis.max))) : 0;
    }

    CellAxis along(int dimension) {
        return dimension == 0 ? x : dimension == 1 ? y : z;
    }

    /**
     * How far along one axis a match within the radius can lie. The float test accepts a little more than the radius:
     * the subtraction, the sum of radii and the two squares each round by up to 2^-24 of their value.
     */
    float reach(float radius) {
        return radius < ENDLESS_RADIUS ? radius * (1 + 0x1p-20f) + slack : Float.POSITIVE_INFINITY;
    }

    boolean hasSameCells(Space other) {
        return dimensions == other.dimensions
                && cellSize == other.cellSize
                && x.axis.equals(other.x.axis)
                && y.axis.equals(other.y.axis)
                && z.axis.equals(other.z.axis);
    }

    @Override
    public String toString() {
        return x.axis + " x " + y.axis + (is3D ? " x " + z.axis : "") + ", cellSize " + cellSize;
    }
}
