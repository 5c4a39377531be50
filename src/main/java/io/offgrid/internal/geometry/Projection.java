package io.offgrid.internal.geometry;

/**
 * Takes world coordinates to those of the index, which are floats. In a grid in float the two are the same.
 *
 * <p>In a grid in double, the index holds each coordinate relative to an <i>origin</i>, rounded to float, and only
 * proposes candidates. It misses none, for two reasons. Rounding keeps the order of coordinates, so boxes that touch in
 * the world touch in the index. And every radius or distance is padded by the {@link #error} of the position that it is
 * measured from.
 */
public final class Projection {
    /**
     * A query's position and an entry's each round by up to 2^-24 of their size. The extra sixteenth covers the
     * rounding of the sum that the error is added to.
     */
    private static final float TWO_ROUNDINGS = 0x1.1p-23f;

    /** Far more than a few steps in double round by, as a share of their values. */
    private static final double DOUBLE_ROUNDING = 0x1p-48;

    private final Space space;

    /** By axis. Along a wrapped axis of a grid in double it is always the low end. */
    private final double[] origin = new double[3];

    public Projection(Space space) {
        this.space = space;
        for (int axis = 0; space.isDouble && axis < space.dimensions; axis++) {
            origin[axis] = space.world(axis).wraps ? space.world(axis).min : 0;
        }
    }

    public double origin(int axis) {
        return origin[axis];
    }

    /**
     * Puts the origin on the cell edge nearest to a position, where floats are then finest. No entry may be in an
     * index.
     */
    public void centerOn(int axis, double position) {
        if (!space.world(axis).wraps) {
            double firstEdge = space.publicCells(axis).origin;
            origin[axis] = firstEdge + Math.rint((position - firstEdge) / space.worldCellSize) * space.worldCellSize;
        }
    }

    public void copyFrom(Projection other) {
        Vectors.copy(other.origin, origin);
    }

    /** The index coordinate of any position, not wrapped. */
    public float unwrapped(int axis, double position) {
        return (float) (position - origin[axis]);
    }

    /**
     * The index coordinate of a position that is already wrapped. It stays below the axis's high end, even if it would
     * round up to it.
     */
    public float ofImage(int axis, double image) {
        float coordinate = unwrapped(axis, image);
        return space.wraps && space.metric(axis).wraps
                ? Math.min(coordinate, Math.nextDown(space.metric(axis).max))
                : coordinate;
    }

    /** The shape under which the index of a grid in double holds an entry. */
    public void project(WorldShape shape, Shape into) {
        for (int axis = 0; axis < space.dimensions; axis++) {
            float low = ofImage(axis, shape.low[axis]);
            float high = ofImage(axis, shape.high[axis]);
            WorldAxis world = space.world(axis);
            boolean isWhole = world.wraps
                    && (shape.high[axis] == world.max || (shape.low[axis] > shape.high[axis] && low == high));
            into.setSide(axis, isWhole ? 0 : low, isWhole ? space.metric(axis).max : high);
        }
        into.radius = shape.radius == 0 ? 0 : padded(shape.radius) + error(into);
    }

    /** A length as a float that is longer, by more than a test in float rounds. */
    public static float padded(double length) {
        return (float) (length * (1 + 0x1p-20));
    }

    /** How much farther apart than in the world a point of a box and an entry near it can be in the index. */
    public float error(Box box) {
        return space.isDouble
                ? errorAt(farthest(box.lowX, box.highX) + farthest(box.lowY, box.highY) + farthest(box.lowZ, box.highZ))
                : 0;
    }

    /** Like {@link #error}, for one position of a grid in double. The magnitude is |x| + |y| + |z| in the index. */
    public float errorAt(float magnitude) {
        return magnitude * TWO_ROUNDINGS + space.reach(0);
    }

    private static float farthest(float low, float high) {
        return Math.abs(low) > Math.abs(high) ? Math.abs(low) : Math.abs(high);
    }

    /**
     * Sets a side of a probe to hold all entries that touch an interval of the world, grown by a margin. The interval
     * may need wrapping.
     */
    public void cover(Shape probe, int axis, double low, double high, double margin) {
        WorldAxis world = space.world(axis);
        if (world.wraps) {
            double start = world.image(low) - origin[axis];
            double room = margin
                    + space.reach(0)
                    + (Math.abs(low) + Math.abs(high) + Math.abs(origin[axis])) * DOUBLE_ROUNDING;
            probe.wrapSide(axis, (float) (start - room), (float) (start + (high - low) + room));
        } else {
            probe.setSide(axis, (float) (outward(low - origin[axis], -1) - margin), (float)
                    (outward(high - origin[axis], 1) + margin));
        }
    }

    /** Moves a value to one side by more than it has rounded. As a product, it keeps an infinite value infinite. */
    private static double outward(double value, int side) {
        return value * (1 + Math.copySign(DOUBLE_ROUNDING, value * side));
    }

    /**
     * Turns a lower (side -1) or upper (side 1) bound in the index into a bound in the world, moved outward by the
     * rounding error.
     */
    public double toWorld(int axis, double coordinate, int side) {
        return space.isDouble
                ? outward(origin[axis] + (coordinate + side * (double) errorAt((float) Math.abs(coordinate))), side)
                : coordinate;
    }
}
