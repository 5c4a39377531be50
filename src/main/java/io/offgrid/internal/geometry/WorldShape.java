package io.offgrid.internal.geometry;

/** A {@link Shape} in the caller's own coordinates, in double. In 2D its z edges stay 0. */
public class WorldShape {
    // The core, by axis. Along a wrapped axis it is an arc.
    public final double[] low = new double[3];
    public final double[] high = new double[3];

    public double radius;

    /** Becomes a shape of a grid in float, whose index is in the caller's coordinates. */
    public final void set(Shape shape) {
        Vectors.set(low, shape.lowX, shape.lowY, shape.lowZ);
        Vectors.set(high, shape.highX, shape.highY, shape.highZ);
        radius = shape.radius;
    }

    /** Becomes a ball, or a point, around a center that may need wrapping. */
    public final void setBall(Space space, double x, double y, double z, double radius) {
        Vectors.set(low, space.worldX.image(x), space.worldY.image(y), space.worldZ.image(z));
        Vectors.copy(low, high);
        this.radius = radius;
    }

    /** Sets one side of the core from edges that may need wrapping. */
    public final void wrapSide(Space space, int axis, double min, double max) {
        low[axis] = space.world(axis).arcStart(min, max);
        high[axis] = space.world(axis).arcEnd(min, max);
    }

    /** Whether this is a point or a ball, whose core has size zero. */
    public final boolean isRound() {
        return low[0] == high[0] && low[1] == high[1] && low[2] == high[2];
    }

    /** Whether the two cores share a point. */
    public final boolean overlaps(WorldShape other) {
        return WorldAxis.overlap(low[0], high[0], other.low[0], other.high[0])
                && WorldAxis.overlap(low[1], high[1], other.low[1], other.high[1])
                && WorldAxis.overlap(low[2], high[2], other.low[2], other.high[2]);
    }

    /** The squared distance between the two cores, summed as a caller's loop would. */
    public final double gapSquared(Space space, WorldShape other) {
        double dx = space.worldX.gap(low[0], high[0], other.low[0], other.high[0]);
        double dy = space.worldY.gap(low[1], high[1], other.low[1], other.high[1]);
        double dz = space.worldZ.gap(low[2], high[2], other.low[2], other.high[2]);
        return dx * dx + dy * dy + dz * dz;
    }
}
