package io.offgrid.internal.geometry;

import io.offgrid.internal.base.Bits;

/** Where a point that moves from the origin first comes within some reach of a box. In 2D the z edges stay 0. */
public final class RoundedBox {
    public static final double MISS = Double.POSITIVE_INFINITY;

    // The edges of the box, by axis.
    public final double[] low = new double[3];
    public final double[] high = new double[3];

    private final double[] motion;

    // Between two planes of the faces, the gap to the box along each axis is offset + slope * fraction.
    private final double[] offset = new double[3];
    private final double[] slope = new double[3];

    public RoundedBox(double[] motion) {
        this.motion = motion;
    }

    /** The least fraction from 0 to a finite limit at which the point is within reach, or {@link #MISS}. */
    public double firstTouch(double reach, double limit) {
        double enter = firstTouchOfGrownBox(reach, limit);
        if (enter == MISS || reach == 0) {
            return enter;
        }
        // The grown box has round edges and corners. Between the planes of its faces, the squared gap is a quadratic.
        double from = 0;
        while (true) {
            double to = nextPlane(from, limit);
            double touch = firstTouchBetween(from, to, reach);
            if (touch != MISS || to == limit) {
                return touch;
            }
            from = to;
        }
    }

    public boolean isPoint() {
        return low[0] == high[0] && low[1] == high[1] && low[2] == high[2];
    }

    /** The offset along an axis from the box to the point, at a fraction. */
    public double gap(int axis, double fraction) {
        double position = motion[axis] * fraction;
        return position < low[axis] ? position - low[axis] : position > high[axis] ? position - high[axis] : 0;
    }

    /** Where the segment enters the box grown by a margin, with square corners: the slab test. */
    private double firstTouchOfGrownBox(double margin, double limit) {
        double enter = 0;
        double exit = limit;
        for (int axis = 0; axis < 3; axis++) {
            double velocity = motion[axis];
            double near = low[axis] - margin;
            double far = high[axis] + margin;
            if (velocity != 0) {
                enter = Math.max(enter, Math.min(near / velocity, far / velocity));
                exit = Math.min(exit, Math.max(near / velocity, far / velocity));
            } else if (near > 0 || far < 0) {
                return MISS;
            }
        }
        return enter <= exit ? enter : MISS;
    }

    private double nextPlane(double after, double limit) {
        double next = limit;
        for (int dimension = 0; dimension < 3; dimension++) {
            // Without motion along this axis the quotients are infinite or NaN, and fail both tests.
            double first = low[dimension] / motion[dimension];
            double second = high[dimension] / motion[dimension];
            next = first > after && first < next ? first : next;
            next = second > after && second < next ? second : next;
        }
        return next;
    }

    private double firstTouchBetween(double from, double to, double reach) {
        for (int dimension = 0; dimension < 3; dimension++) {
            double position = motion[dimension] * ((from + to) / 2);
            boolean isBelow = position <= low[dimension];
            boolean isOutside = isBelow || position >= high[dimension];
            offset[dimension] = isOutside ? -(isBelow ? low[dimension] : high[dimension]) : 0;
            slope[dimension] = isOutside ? motion[dimension] : 0;
        }
        return firstTouchOfBall(offset[0], offset[1], offset[2], slope, from, to, reach);
    }

    /**
     * The first fraction in a range at which a point, from (x, y, z) on at a velocity, is within reach of the origin.
     */
    public static double firstTouchOfBall(
            double x, double y, double z, double[] velocity, double from, double to, double reach) {
        double speedSquared = velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2];
        if (speedSquared == 0) {
            return x * x + y * y + z * z <= reach * reach ? from : MISS;
        }
        // The cross product gives the discriminant without the cancellation of b * b - a * c.
        double crossX = y * velocity[2] - z * velocity[1];
        double crossY = z * velocity[0] - x * velocity[2];
        double crossZ = x * velocity[1] - y * velocity[0];
        double discriminant = speedSquared * reach * reach - (crossX * crossX + crossY * crossY + crossZ * crossZ);
        if (discriminant < 0) {
            return MISS;
        }
        double root = Math.sqrt(discriminant);
        double closest = -(x * velocity[0] + y * velocity[1] + z * velocity[2]);
        double enter = (closest - root) / speedSquared;
        double exit = (closest + root) / speedSquared;
        // Whether the range holds a touch is a coin toss, so there is no branch: the least result is 0 or MISS.
        long onesIfMissed = (Bits.oneIfAtLeast(to, enter) & Bits.oneIfAtLeast(exit, from)) - 1L;
        double least = Double.longBitsToDouble(onesIfMissed & Double.doubleToRawLongBits(MISS));
        return Bits.max(enter, Bits.max(from, least));
    }
}
