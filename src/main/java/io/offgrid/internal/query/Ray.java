package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.store.Store;

/** A ball moving along a segment, and where it first touches a shape. */
public final class Ray extends Mover {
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
        double at = space.ruler(axis).image(start);
        origin[axis] = at;
        coreLow[axis] = at;
        coreHigh[axis] = at;
        direction[axis] = (double) end - start;
        reach[axis] = space.reach(radius);
        if (space.wraps && isTooLong(axis)) {
            throw tooLong(ENDS[axis], end, STARTS[axis] + " is " + start + "; keep a ray", space.ruler(axis));
        }
    }

    @Override
    public double firstHit(int id) {
        float entryRadius = entries.radius(id);
        if (entryRadius > 0 && !space.wraps) {
            double x = origin[0] - entries.x(id);
            double y = origin[1] - entries.y(id);
            double z = origin[2] - entries.z(id);
            return RoundedBox.firstTouchOfBall(x, y, z, direction, 0, 1, (double) radius + entryRadius);
        }
        entries.loadShape(id, entry);
        return firstHitOfImages();
    }

    @Override
    double firstHitOfImage(double radii) {
        return image.firstTouch(radii, 1);
    }
}
