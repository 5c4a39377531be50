package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.RoundedBox;
import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.scan.TopK;
import io.offgrid.internal.store.Store;

/** A ball that moves along a segment, and meets whatever it touches. A thin ray has radius 0. */
public final class Ray extends Path {
    private static final String[] AXES = {"x", "y", "z"};

    private final double[] origin = new double[3];
    private final RoundedBox image = new RoundedBox(motion);
    private final TopK.Keys exactFractions = space.isDouble ? this::firstHit : null;
    private double exactRadius;

    public Ray(Store store) {
        super(store);
    }

    public void set(double x0, double y0, double z0, double x1, double y1, double z1, double radius) {
        space.checkQueried("x0", x0);
        space.checkQueried("x1", x1);
        space.checkQueried("y0", y0);
        space.checkQueried("y1", y1);
        space.checkQueried("z0", z0);
        space.checkQueried("z1", z1);
        Checks.distance("radius", radius);
        exactRadius = radius;
        this.radius = (float) radius;
        float x = projection.unwrapped(0, x0);
        float y = projection.unwrapped(1, y0);
        float z = projection.unwrapped(2, z0);
        given.setEdges(x, y, z, x, y, z);
        motion[0] = x1 - x0;
        motion[1] = y1 - y0;
        motion[2] = z1 - z0;
        int axis = axisTooLong(motion, 0);
        if (axis >= 0) {
            throw rayTooLong(axis, axis == 0 ? x0 : axis == 1 ? y0 : z0, axis == 0 ? x1 : axis == 1 ? y1 : z1);
        }
        findBounds(-1, -1, -1); // Negative insets make a mere touch count on every side.
        Vectors.set(origin, space.worldX.image(x0), space.worldY.image(y0), space.worldZ.image(z0));
        for (axis = 0; space.wraps && axis < space.dimensions; axis++) {
            images.from[axis] = Math.min(0, motion[axis]) - space.reach(0);
            images.to[axis] = Math.max(0, motion[axis]) + space.reach(0);
        }
    }

    private IllegalArgumentException rayTooLong(int axis, double from, double end) {
        String context = AXES[axis] + "0 is " + Checks.text(from) + "; keep a ray";
        return tooLong(AXES[axis] + "1", end, context, space.world(axis));
    }

    @Override
    TopK.Keys exactFractions() {
        return exactFractions;
    }

    @Override
    protected double firstHitOfEntry(int id) {
        double radii = exactRadius + entry.radius;
        if (entry.radius > 0 && !space.wraps) {
            return RoundedBox.firstTouchOfBall(
                    origin[0] - entry.low[0], origin[1] - entry.low[1], origin[2] - entry.low[2], motion, 0, 1, radii);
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
