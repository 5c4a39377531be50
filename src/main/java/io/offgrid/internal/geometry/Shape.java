package io.offgrid.internal.geometry;

import io.offgrid.internal.base.Bits;

/**
 * Everything within a radius of a box, its core. The core of a point or ball has size zero, and a box has radius 0.
 * The core's low corner is the shape's <i>anchor</i>. Along a wrapped axis the core is always an arc (see {@link
 * AxisMetric}).
 */
public class Shape extends Box {
    public float radius;

    protected final Space space;

    public Shape(Space space) {
        this.space = space;
    }

    /** Becomes a ball, or a point, around a center that may need wrapping. */
    public final void setBall(float x, float y, float z, float radius) {
        if (space.wraps) {
            x = space.x.image(x);
            y = space.y.image(y);
            z = space.z.image(z);
        }
        setEdges(x, y, z, x, y, z);
        this.radius = radius;
    }

    /** Becomes a box whose edges may need wrapping. */
    public final void setBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        setEdges(minX, minY, minZ, maxX, maxY, maxZ);
        radius = 0;
        if (space.wraps) {
            for (int axis = 0; axis < space.dimensions; axis++) {
                wrapSide(axis, low(axis), high(axis));
            }
        }
    }

    /** Sets one side of the core from edges that may need wrapping. */
    public final void wrapSide(int axis, float min, float max) {
        AxisMetric metric = space.metric(axis);
        setSide(axis, metric.arcStart(min, max), metric.arcEnd(min, max));
    }

    /** The same from edges in double, which it rounds outward. */
    public final void wrapSideOutward(int axis, double min, double max) {
        wrapSide(axis, Math.nextDown((float) min), Math.nextUp((float) max));
    }

    /** Whether a high edge lies beyond the end of a wrapped axis, as that of an arc never does. */
    public final boolean extendsPastSeam() {
        return space.wraps
                && ((space.x.wraps && highX > space.x.max)
                        || (space.y.wraps && highY > space.y.max)
                        || (space.z.wraps && highZ > space.z.max));
    }

    /** Whether the core has size zero. */
    public final boolean isRound() {
        return lowX == highX && lowY == highY && lowZ == highZ;
    }

    public final ShapeKind kind() {
        return radius > 0 ? ShapeKind.BALLS : isRound() ? ShapeKind.POINTS : ShapeKind.BOXES;
    }

    /** The core's high edge, plus a period if the core crosses the seam. */
    public final float unwrappedHigh(int axis) {
        return space.metric(axis).unwrappedEnd(low(axis), high(axis));
    }

    /** The distance to this shape from a point, given the {@link #gapSquared} between them. It is 0 inside. */
    public final float distanceAt(float gapSquared) {
        return Bits.positivePart((float) Math.sqrt(gapSquared) - radius);
    }

    /** The squared distance between the two cores. */
    public final float gapSquared(Shape other) {
        float dx = space.x.gap(lowX, highX, other.lowX, other.highX);
        float dy = space.y.gap(lowY, highY, other.lowY, other.highY);
        float dz = space.is3D ? space.z.gap(lowZ, highZ, other.lowZ, other.highZ) : 0;
        return dx * dx + dy * dy + dz * dz;
    }
}
