package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.RoundedBox;
import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.store.Store;

/** A ball that moves along a segment, and meets whatever it touches. A thin ray has radius 0. */
public final class Ray extends Path {
    private static final String[] AXES = {"x", "y", "z"};

    private final double[] origin = new double[3];
    private final RoundedBox image = new RoundedBox(motion);

    public Ray(Store store) {
        super(store);
    }

    public void set(float x0, float y0, float z0, float x1, float y1, float z1, float radius) {
        Checks.finite("x0", x0);
        Checks.finite("x1", x1);
        Checks.finite("y0", y0);
        Checks.finite("y1", y1);
        Checks.finite("z0", z0);
        Checks.finite("z1", z1);
        Checks.distance("radius", radius);
        this.radius = radius;
        given.setEdges(x0, y0, z0, x0, y0, z0);
        motion[0] = (double) x1 - x0;
        motion[1] = (double) y1 - y0;
        motion[2] = (double) z1 - z0;
        int axis = axisTooLong(motion, 0);
        if (axis >= 0) {
            throw rayTooLong(axis, axis == 0 ? x1 : axis == 1 ? y1 : z1);
        }
        findBounds(-1, -1, -1); // Negative insets make a mere touch count on every side.
        Vectors.set(origin, start.lowX, start.lowY, start.lowZ);
        for (axis = 0; space.wraps && axis < space.dimensions; axis++) {
            images.from[axis] = Math.min(0, motion[axis]) - space.reach(0);
            images.to[axis] = Math.max(0, motion[axis]) + space.reach(0);
        }
    }

    private IllegalArgumentException rayTooLong(int axis, float end) {
        String context = AXES[axis] + "0 is " + given.low(axis) + "; keep a ray";
        return tooLong(AXES[axis] + "1", end, context, space.metric(axis));
    }

    @Override
    protected double firstHitOfEntry(int id) {
        double radii = (double) radius + entry.radius;
        if (entry.radius > 0 && !space.wraps) {
            return RoundedBox.firstTouchOfBall(
                    origin[0] - entry.lowX, origin[1] - entry.lowY, origin[2] - entry.lowZ, motion, 0, 1, radii);
        }
        double first = MISS;
        images.setDifference(entry, origin, origin);
        for (boolean more = images.first(radii); more; more = images.next()) {
            Vectors.copy(images.low, image.low);
            Vectors.copy(images.high, image.high);
            first = Math.min(first, image.firstTouch(radii, 1));
        }
        return first;
    }
}
