package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Ruler;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/** A ball moving along a segment, and where it first touches a shape. */
public final class Ray extends Path {
    private static final String[] STARTS = {"x0", "y0", "z0"};
    private static final String[] ENDS = {"x1", "y1", "z1"};

    private final Entries entries;
    private final Shape entry;
    private float radius;

    // The box of the image being tested, relative to the origin.
    private final double[] low = new double[3];
    private final double[] high = new double[3];

    // On one stretch of the segment, the gap to the box along each axis is offset + slope * fraction.
    private final double[] offset = new double[3];
    private final double[] slope = new double[3];

    public Ray(Store store) {
        super(store.space);
        entries = store.entries;
        entry = new Shape(space);
    }

    public void set(float x0, float y0, float z0, float x1, float y1, float z1, float radius) {
        setAlong(0, x0, x1, radius);
        setAlong(1, y0, y1, radius);
        if (space.is3D) {
            setAlong(2, z0, z1, radius);
        }
        Checks.distance("radius", radius);
        this.radius = radius;
    }

    private void setAlong(int axis, float start, float end, float radius) {
        Checks.finite(STARTS[axis], start);
        Checks.finite(ENDS[axis], end);
        origin[axis] = space.ruler(axis).image(start);
        direction[axis] = (double) end - start;
        reach[axis] = space.reach(radius);
        if (space.wraps && isTooLong(axis)) {
            throw tooLong(ENDS[axis], end, STARTS[axis] + " is " + start + "; keep a ray", space.ruler(axis));
        }
    }

    @Override
    public double firstHit(int id) {
        entries.loadShape(id, entry);
        double radii = (double) radius + entry.radius;
        if (!space.wraps && radii > 0 && entry.isRound()) {
            return firstTouchOfBall(
                    origin[0] - entry.lowX, origin[1] - entry.lowY, origin[2] - entry.lowZ, direction, 0, 1, radii);
        }
        return firstTouchOfImages(entry, 0);
    }

    /** Tries every image that is the nearest one to some point of the segment. */
    private double firstTouchOfImages(Shape shape, int dimension) {
        if (dimension == space.dimensions) {
            return firstTouchOfBox((double) radius + shape.radius);
        }
        Ruler ruler = space.ruler(dimension);
        double start = shape.low(dimension) - origin[dimension];
        double end = shape.high(dimension) - origin[dimension];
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
        return firstTouchOfBall(offset[0], offset[1], offset[2], slope, from, to, reach);
    }

    /** The first fraction in a range at which a point, from (x, y, z) on at a velocity, is within reach of the origin. */
    private static double firstTouchOfBall(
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
        double entry = (closest - root) / speedSquared;
        double exit = (closest + root) / speedSquared;
        return entry <= to && exit >= from ? Math.max(entry, from) : MISS;
    }
}
