package io.offgrid.internal.query;

import io.offgrid.internal.geometry.AxisMetric;

/**
 * What a cast allows, along one axis, for a caller who moves in float. The promise is that rounding leaves a mover less
 * deep in what stopped it than the {@link #tolerance} of its next cast.
 */
final class CastTolerance {
    /** The most that a float rounds by, as a share of its value. */
    private static final double ROUNDING = 0x1p-24;

    private static final double SHARE_OF_COORDINATE = 8 * ROUNDING;

    /** The tolerance is at most this share of the mover. From a half on, it could pass between entries that abut. */
    private static final double SHARE_OF_WIDTH = 1.0 / 8;

    /** How much of the tolerance a landing may use up. The rest is for tiles whose edges were rounded differently. */
    private static final double LANDING_SHARE = 5.0 / 8;

    /** An overlap less deep than this is a contact. */
    double tolerance;

    // The mover's edges, as the caller has them.
    private double min;
    private double max;

    private double motion;

    /** The size of the coordinates at which the mover rounds as it wraps, or 0 if it stays clear of a seam. */
    private double seamMagnitude;

    /** False if the tolerance will do at any distance, as for a step that is short beside the coordinates. */
    private boolean mayNeedSkin;

    void set(AxisMetric metric, double min, double max, double motion) {
        this.min = min;
        this.max = max;
        this.motion = motion;
        boolean reachesSeam =
                metric.wraps && (min + Math.min(motion, 0) < metric.min || max + Math.max(motion, 0) >= metric.max);
        seamMagnitude = reachesSeam ? Math.max(-metric.min, metric.max) : 0;
        double magnitude = magnitudeAfter(0);
        tolerance = toleranceAt(reachesSeam ? Math.max(magnitude, seamMagnitude) : magnitude);
        double speed = Math.abs(motion);
        mayNeedSkin = reachesSeam
                || error(speed, magnitude + speed) > LANDING_SHARE * (tolerance - speed * SHARE_OF_COORDINATE);
    }

    private double toleranceAt(double magnitude) {
        return Math.min(magnitude * SHARE_OF_COORDINATE, (max - min) * SHARE_OF_WIDTH);
    }

    private double magnitudeAfter(double travel) {
        double shift = Math.copySign(travel, motion);
        return Math.max(-(min + shift), max + shift);
    }

    /** How far short of a face at some distance the mover must stop. It is 0 where the tolerance there will do. */
    double skin(double distance) {
        if (!mayNeedSkin) {
            return 0;
        }
        double travel = Math.max(0, Math.min(distance, Math.abs(motion)));
        double landing = magnitudeAfter(travel);
        // Across a seam, the mover may go on with coordinates of any size.
        double allowed = seamMagnitude > 0 ? 0 : LANDING_SHARE * toleranceAt(landing);
        return Math.max(0, error(travel, landing) - allowed);
    }

    /**
     * Bounds how far rounding can move the mover's edge. The given edge, the fraction (by a whole float step), its
     * product with the motion, the new center and the new edge each round once.
     */
    private double error(double travel, double landing) {
        return ROUNDING * (magnitudeAfter(0) + 3 * travel + 2 * landing + 2 * seamMagnitude) + Float.MIN_NORMAL;
    }
}
