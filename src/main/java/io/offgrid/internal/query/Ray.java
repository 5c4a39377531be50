package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Ruler;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;

/** A ball moving along a segment, and where it first touches a shape. The arithmetic is in double. */
public final class Ray {
    static final double MISS = Double.POSITIVE_INFINITY;

    /** The images to try grow with the length, so there has to be a limit. */
    private static final int MAX_PERIODS = 8;

    private static final String[] STARTS = {"x0", "y0", "z0"};
    private static final String[] ENDS = {"x1", "y1", "z1"};

    public final double[] origin = new double[3];
    final double[] direction = new double[3];
    public float radius;

    private final Space space;
    // The box of the image being tested, relative to the origin.
    private final double[] low = new double[3];
    private final double[] high = new double[3];
    // On one stretch of the segment, the gap to the box along each axis is offset + slope * fraction.
    private final double[] offset = new double[3];
    private final double[] slope = new double[3];

    public Ray(Space space) {
        this.space = space;
    }

    public void set(float x0, float y0, float z0, float x1, float y1, float z1, float radius) {
        setAlong(0, x0, x1);
        setAlong(1, y0, y1);
        setAlong(2, z0, z1);
        Checks.distance("radius", radius);
        this.radius = radius;
    }

    private void setAlong(int dimension, float start, float end) {
        Checks.finite(STARTS[dimension], start);
        Checks.finite(ENDS[dimension], end);
        Ruler ruler = space.ruler(dimension);
        origin[dimension] = ruler.image(start);
        direction[dimension] = (double) end - start;
        if (Math.abs(direction[dimension]) > (double) MAX_PERIODS * ruler.period) {
            throw Checks.invalid(
                    ENDS[dimension],
                    end,
                    STARTS[dimension] + " is " + start + "; keep a ray within " + MAX_PERIODS + " periods of " + ruler);
        }
    }

    /** The least fraction in [0, 1] at which the ball touches the shape, or {@link #MISS}. */
    public double firstTouch(Shape shape) {
        return firstTouchOfImages(shape, 0);
    }

    /** Tries every image that is the nearest one to some point of the segment. */
    private double firstTouchOfImages(Shape shape, int dimension) {
        if (dimension == 3) {
            return firstTouchOfBox((double) radius + shape.radius);
        }
        Ruler ruler = space.ruler(dimension);
        double start = shape.min(dimension) - origin[dimension];
        double end = shape.max(dimension) - origin[dimension];
        double period = 0;
        int firstLap = 0;
        int lastLap = 0;
        if (ruler.wraps) {
            period = (double) ruler.max - ruler.min;
            end += start > end ? period : 0;
            double middle = (start + end) / 2;
            firstLap = (int) Math.ceil((Math.min(0, direction[dimension]) - middle) / period - 0.5);
            lastLap = (int) Math.floor((Math.max(0, direction[dimension]) - middle) / period + 0.5);
        }
        double first = MISS;
        for (int lap = firstLap; lap <= lastLap; lap++) {
            low[dimension] = start + lap * period;
            high[dimension] = end + lap * period;
            first = Math.min(first, firstTouchOfImages(shape, dimension + 1));
        }
        return first;
    }

    private double firstTouchOfBox(double reach) {
        double entry = entryIntoBox(reach);
        if (entry == MISS || reach == 0) {
            return entry;
        }
        // The grown box has round edges and corners. Between the planes of its faces, the squared gap is a quadratic.
        double from = 0;
        while (true) {
            double to = nextPlane(from);
            double touch = firstTouchBetween(from, to, reach);
            if (touch != MISS || to == 1) {
                return touch;
            }
            from = to;
        }
    }

    /** Where the segment enters the box grown by a margin, with square corners. */
    private double entryIntoBox(double margin) {
        double entry = 0;
        double exit = 1;
        for (int dimension = 0; dimension < 3; dimension++) {
            double step = direction[dimension];
            double near = low[dimension] - margin;
            double far = high[dimension] + margin;
            if (step != 0) {
                entry = Math.max(entry, (step > 0 ? near : far) / step);
                exit = Math.min(exit, (step > 0 ? far : near) / step);
            } else if (near > 0 || far < 0) {
                return MISS;
            }
        }
        return entry <= exit ? entry : MISS;
    }

    private double nextPlane(double after) {
        double next = 1;
        for (int dimension = 0; dimension < 3; dimension++) {
            // Without motion along this axis the quotients are infinite or NaN, and fail both tests.
            double first = low[dimension] / direction[dimension];
            double second = high[dimension] / direction[dimension];
            next = first > after && first < next ? first : next;
            next = second > after && second < next ? second : next;
        }
        return next;
    }

    private double firstTouchBetween(double from, double to, double reach) {
        for (int dimension = 0; dimension < 3; dimension++) {
            double position = direction[dimension] * ((from + to) / 2);
            boolean isBelow = position <= low[dimension];
            boolean isOutside = isBelow || position >= high[dimension];
            offset[dimension] = isOutside ? -(isBelow ? low[dimension] : high[dimension]) : 0;
            slope[dimension] = isOutside ? direction[dimension] : 0;
        }
        double speedSquared = dot(slope, slope);
        if (speedSquared == 0) {
            return dot(offset, offset) <= reach * reach ? from : MISS;
        }
        // The cross product gives the discriminant without the cancellation of b * b - a * c.
        double crossX = offset[1] * slope[2] - offset[2] * slope[1];
        double crossY = offset[2] * slope[0] - offset[0] * slope[2];
        double crossZ = offset[0] * slope[1] - offset[1] * slope[0];
        double root = Math.sqrt(speedSquared * reach * reach - (crossX * crossX + crossY * crossY + crossZ * crossZ));
        double closest = -dot(offset, slope);
        double entry = (closest - root) / speedSquared;
        double exit = (closest + root) / speedSquared;
        return entry <= to && exit >= from ? Math.max(entry, from) : MISS; // a NaN root is a miss
    }

    private static double dot(double[] a, double[] b) {
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    }
}
