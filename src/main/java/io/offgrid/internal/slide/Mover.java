package io.offgrid.internal.slide;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.geometry.WorldAxis;

/**
 * The shape that a cast or a slide moves, and how deep it may be in an entry. The caller's arithmetic moves its edges
 * by up to 3/8 of the tolerance per step, and the depths below, each a share of the tolerance, leave room for that.
 */
public final class Mover {
    /**
     * A landing or a push leaves the mover this deep. It then touches despite rounding, and fits a gap of its own
     * width.
     */
    static final double LANDING_DEPTH = 2.0 / 8;

    /** A mover that starts no deeper than this is not pushed, so one at rest lies still. */
    static final double RESTING_DEPTH = 3.0 / 8;

    /**
     * An edge stops the mover this much deeper than a face would. At a joint between tiles, the floor thus comes before
     * the edge of the next. Nothing pushes a mover out after a cast, so with the caller's rounding this must stay
     * within {@link #BLOCKING_DEPTH}.
     */
    static final double EDGE_BEYOND_FACE = 2.0 / 8;

    /** An edge stops a slide this deep. */
    static final double EDGE_DEPTH = LANDING_DEPTH + EDGE_BEYOND_FACE;

    /** An entry blocks a motion that would go deeper than this. A tile one float higher than the last does not. */
    static final double BLOCKING_DEPTH = 5.0 / 8;

    /** A one-way entry holds a mover that is this deep, as after both have moved and rounded. */
    static final double ONE_WAY_DEPTH = 2;

    /** The most that a float rounds by, as a share of its value. */
    static final double ROUNDING = 0x1p-24;

    /** The tolerance along an axis, as a share of the largest coordinate. */
    static final double SHARE_OF_COORDINATE = 8 * ROUNDING;

    /**
     * A double rounds 2^29 times less than a float. A coordinate in double counts as this share of itself, which leaves
     * a bit to spare.
     */
    private static final double SHARE_IN_DOUBLE = 0x1p-28;

    /**
     * In double, a mover counts as this many of its widths from the origin, so that a step of its own size, as a float,
     * rounds by far less than the tolerance.
     */
    private static final int WIDTHS_IN_DOUBLE = 8;

    // The mover is this box, its core, grown by a radius.
    final double[] low = new double[3];
    final double[] high = new double[3];
    double radius;

    final double[] tolerances = new double[3];
    double largestTolerance;

    /**
     * By axis, the tolerance plus what a thin mover has grown by. A depth beyond it is too deep for the caller's own
     * shape.
     */
    final double[] givenTolerances = new double[3];

    /** In a grid in double, the magnitude that the mover has wherever it is. */
    private double leastMagnitude;

    Space space;
    int dimensions;

    /** Always 1. The short loops of this package advance by it for the reason that {@link Loops#step} gives. */
    final int step = Loops.step();

    public void set(double minX, double minY, double minZ, double maxX, double maxY, double maxZ, double radius) {
        Vectors.set(low, minX, minY, minZ);
        Vectors.set(high, maxX, maxY, maxZ);
        this.radius = radius;
    }

    /** Works out the tolerances, once the shape is set. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, so it is skipped where it can be.
    void prepare(Space space, double[] motion) {
        if (this.space != space) {
            this.space = space;
        }
        dimensions = space.dimensions;
        leastMagnitude = space.isDouble ? WIDTHS_IN_DOUBLE * Math.max(width(0), Math.max(width(1), width(2))) : 0;
        double x = tolerance(0, motion);
        double y = tolerance(1, motion);
        double z = space.is3D ? tolerance(2, motion) : 0;
        Vectors.set(tolerances, x, y, z);
        Vectors.set(givenTolerances, x, y, z);
        largestTolerance = Bits.max(x, Bits.max(y, z));
        if (radiusToBox(radius) > 0 || width(0) < 4 * x || width(1) < 4 * y || width(2) < 4 * z) {
            thicken();
        }
    }

    private double tolerance(int axis, double[] motion) {
        WorldAxis metric = space.world(axis);
        // Entries beyond a seam were rounded at the seam's magnitude, so the tolerance grows to match.
        // It stays within an eighth of the width, or the mover would count as thin.
        boolean reachesSeam = metric.wraps
                && (low[axis] - radius + Math.min(motion[axis], 0) < metric.min
                        || high[axis] + radius + Math.max(motion[axis], 0) >= metric.max);
        double own = magnitude(axis, center(axis)) * SHARE_OF_COORDINATE + leastTolerance(metric);
        return reachesSeam
                ? Math.max(own, Math.min(seamMagnitude(metric) * SHARE_OF_COORDINATE, width(axis) / 8))
                : own;
    }

    /** Turns a tiny ball into a box, and grows a thin mover. */
    private void thicken() {
        double boxedRadius = radiusToBox(radius);
        radius -= boxedRadius;
        for (int axis = 0; axis < dimensions; axis += step) {
            double growth = growth(width(axis) + 2 * boxedRadius, tolerances[axis]);
            givenTolerances[axis] = tolerances[axis] + growth;
            low[axis] -= boxedRadius + growth;
            high[axis] += boxedRadius + growth;
        }
    }

    /** Returns how much of a radius to turn into a box: all of it if it is under two tolerances, and otherwise 0. */
    double radiusToBox(double radius) {
        return radius < 2 * largestTolerance ? radius : 0;
    }

    /** A mover thinner than four tolerances grows on each side, or it could slip between entries that abut. */
    private static double growth(double width, double tolerance) {
        return width < 4 * tolerance ? tolerance - width / 4 : 0;
    }

    double width(int axis) {
        return high[axis] - low[axis] + 2 * radius;
    }

    double leastWidth() {
        return Math.min(width(0), Math.min(width(1), width(dimensions - 1)));
    }

    private double center(int axis) {
        return (low[axis] + high[axis]) / 2;
    }

    /**
     * The size of the mover's largest coordinate along an axis, given that of its center. Its roundings are those of a
     * float of this size.
     */
    private double magnitude(int axis, double center) {
        return space.isDouble
                ? leastMagnitude + Math.abs(center) * SHARE_IN_DOUBLE
                : Math.abs(center) + width(axis) / 2;
    }

    /** Adding a period to an edge rounds, even in double. */
    private double leastTolerance(WorldAxis metric) {
        return metric.wraps
                ? seamMagnitude(metric) * (space.isDouble ? SHARE_OF_COORDINATE : 0x1p-44)
                : Float.MIN_NORMAL;
    }

    private double seamMagnitude(WorldAxis metric) {
        return Math.max(-metric.min, metric.max) * (space.isDouble ? SHARE_IN_DOUBLE : 1);
    }

    /**
     * Converts depths that are given by axis to one depth along a normal: their sum, weighted by its absolute parts.
     */
    static double along(double[] normal, double[] depths) {
        return Math.abs(normal[0]) * depths[0] + Math.abs(normal[1]) * depths[1] + Math.abs(normal[2]) * depths[2];
    }

    /**
     * How deep to stop along an axis after a shift: a share of the tolerance there. It is less, or even a gap, if the
     * coordinates on the way round by more than that tolerance allows, as after a long fall to a floor near 0.
     */
    double stopDepth(int axis, double shift, double share) {
        WorldAxis metric = space.world(axis);
        double start = center(axis);
        double landing = magnitude(axis, start + shift);
        // The given edge, the fraction (by a whole step), its product with the motion, the center and the edge each
        // round.
        double rounded = magnitude(axis, start) + 3 * Math.abs(shift) + 2 * landing;
        if (metric.wraps
                && start >= metric.min
                && start < metric.max
                && (start + shift < metric.min || start + shift >= metric.max)) {
            rounded += 2 * seamMagnitude(metric);
            landing = Math.min(landing, magnitude(axis, metric.image(metric.rounded(start + shift))));
        }
        double tolerance = landing * SHARE_OF_COORDINATE + leastTolerance(metric);
        double room = (BLOCKING_DEPTH + share) * tolerance - rounded * ROUNDING;
        double grown = givenTolerances[axis] - tolerances[axis];
        double growth = growth(width(axis) - 2 * grown, tolerance) - grown;
        return (room < share * tolerance ? room : share * tolerance) - (growth > 0 ? growth : 0);
    }

    /** A shift along an axis, as it comes out when the caller adds it to a position. */
    double rounded(int axis, double shift) {
        double edge = space.rounded(low[axis]);
        return space.rounded(edge + (float) shift) - edge;
    }
}
