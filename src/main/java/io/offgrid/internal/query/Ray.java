package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.store.Store;

/** A ball moving along a segment, and where it first touches a shape. */
public final class Ray extends Path {
    private static final String[] STARTS = {"x0", "y0", "z0"};
    private static final String[] ENDS = {"x1", "y1", "z1"};

    public Ray(Store store) {
        super(store);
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
        double at = space.metric(axis).image(start);
        origin[axis] = at;
        coreLow[axis] = at;
        coreHigh[axis] = at;
        direction[axis] = (double) end - start;
        reach[axis] = space.reach(radius);
        if (space.wraps && isTooLong(axis)) {
            throw tooLong(ENDS[axis], end, STARTS[axis] + " is " + start + "; keep a ray", space.metric(axis));
        }
    }

    @Override
    double firstHitOfEntry(int id) {
        if (entry.radius > 0 && !space.wraps) {
            double x = origin[0] - entry.lowX;
            double y = origin[1] - entry.lowY;
            double z = origin[2] - entry.lowZ;
            return RoundedBox.firstTouchOfBall(x, y, z, direction, 0, 1, (double) radius + entry.radius);
        }
        return firstHitOfImages();
    }

    @Override
    double firstHitOfImage(double radii) {
        return image.firstTouch(radii, 1);
    }
}
