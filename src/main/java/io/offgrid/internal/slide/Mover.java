package io.offgrid.internal.slide;

import io.offgrid.internal.base.Loops;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Space;

/**
 * The shape that slides, and how deep it may be in an entry. The caller's float arithmetic moves its edges by up to 3/8
 * of the tolerance per slide, and the three depths below, each a share of the tolerance, leave room for that.
 */
final class Mover {
    /** A push leaves the mover this deep, so that it still fits a gap of its own width whose edges were rounded. */
    static final double PUSHED_DEPTH = 2.0 / 8;

    /** A mover that starts no deeper than this is not pushed, so one at rest lies still. */
    static final double RESTING_DEPTH = 3.0 / 8;

    /** An entry blocks a motion that would go deeper than this. A tile one float higher than the last does not. */
    static final double BLOCKING_DEPTH = 5.0 / 8;

    /** The most that a float rounds by, as a share of its value. */
    static final double ROUNDING = 0x1p-24;

    /** The tolerance along an axis, as a share of the largest coordinate. It is that of a cast. */
    private static final double SHARE_OF_COORDINATE = 8 * ROUNDING;

    // The mover is this box, its core, grown by a radius.
    final double[] low = new double[3];
    final double[] high = new double[3];
    double radius;

    final double[] tolerances = new double[3];
    double largestTolerance;
    int dimensions;

    /** The step of the short loops in this package. */
    final int step = Loops.step();

    /** By axis, the size of the coordinates at which the mover rounds as it wraps, or 0 if it is far from a seam. */
    private final double[] seamMagnitudes = new double[3];

    void setSide(int axis, float min, float max) {
        low[axis] = min;
        high[axis] = max;
    }

    /** Completes the mover, once its sides are set. */
    void prepare(Space space, float givenRadius, double[] motion) {
        dimensions = space.dimensions;
        radius = givenRadius;
        largestTolerance = 0;
        boolean isBall = true;
        for (int axis = 0; axis < dimensions; axis += step) {
            AxisMetric metric = space.metric(axis);
            boolean reachesSeam = metric.wraps
                    && (low[axis] - radius + Math.min(motion[axis], 0) < metric.min
                            || high[axis] + radius + Math.max(motion[axis], 0) >= metric.max);
            seamMagnitudes[axis] = reachesSeam ? Math.max(-metric.min, metric.max) : 0;
            tolerances[axis] =
                    Math.max(magnitude(axis, 0), seamMagnitudes[axis]) * SHARE_OF_COORDINATE + Float.MIN_NORMAL;
            largestTolerance = Math.max(largestTolerance, tolerances[axis]);
            isBall &= low[axis] == high[axis];
        }
        if (isBall) {
            radius += growth(2 * radius, largestTolerance);
            return;
        }
        for (int axis = 0; axis < dimensions; axis += step) {
            double growth = growth(width(axis), tolerances[axis]);
            low[axis] -= growth;
            high[axis] += growth;
        }
    }

    /** A mover thinner than eight tolerances grows on each side, or it could slip between entries that abut. */
    private static double growth(double width, double tolerance) {
        return width < 8 * tolerance ? 2 * tolerance - width / 4 : 0;
    }

    double width(int axis) {
        return high[axis] - low[axis] + 2 * radius;
    }

    /** The size of the largest coordinate along an axis, after a shift. */
    double magnitude(int axis, double shift) {
        return (Math.abs(low[axis] + high[axis] + 2 * shift) + width(axis)) / 2;
    }

    double toleranceAlong(double[] normal) {
        double tolerance = 0;
        for (int axis = 0; axis < dimensions; axis += step) {
            tolerance += Math.abs(normal[axis]) * tolerances[axis];
        }
        return tolerance;
    }

    /**
     * How far short of a surface the mover must stop along an axis, after a shift. It is 0 unless the coordinates on
     * the way round by more than the tolerance at the end allows, as after a long fall to a floor near 0.
     */
    double skin(int axis, double shift) {
        double landing = magnitude(axis, shift);
        double error = ROUNDING * (magnitude(axis, 0) + Math.abs(shift) + 2 * landing + 2 * seamMagnitudes[axis]);
        // Across a seam, the mover may go on with coordinates of any size.
        double allowed = seamMagnitudes[axis] > 0 ? 0 : BLOCKING_DEPTH * SHARE_OF_COORDINATE * landing;
        return error > allowed ? error - allowed : 0;
    }
}
