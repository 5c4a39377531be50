package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.scan.Filters;
import io.offgrid.internal.store.Store;

/** A box or ball on a path that meets only what blocks it. {@link CastContact} has the rules. */
public final class Cast extends Path {
    private static final String[] CENTERS = {"x", "y", "z"};
    private static final String[] MINS = {"minX", "minY", "minZ"};
    private static final String[] MAXES = {"maxX", "maxY", "maxZ"};
    private static final String[] STEPS = {"dx", "dy", "dz"};

    /** Farther than a mover can go along a wrapped axis. */
    private static final double ENDLESS = 1e30;

    /** After {@link #firstHit}, the normal of that hit. */
    private final double[] normal = new double[3];

    // The first hit of this cast so far. Most callers want no other, and its normal then needs no second test.
    private final double[] bestNormal = new double[3];
    private double bestFraction;
    private int bestId;

    private final CastTolerance[] tolerances;
    private final CastContact contact;
    private double first;

    public Cast(Store store) {
        super(store);
        tolerances = new CastTolerance[space.dimensions];
        for (int axis = 0; axis < tolerances.length; axis++) {
            tolerances[axis] = new CastTolerance();
        }
        contact = new CastContact(direction, tolerances);
    }

    public void setBox(
            float minX, float minY, float minZ, float maxX, float maxY, float maxZ, float dx, float dy, float dz) {
        Checks.box(minX, minY, minZ, maxX, maxY, maxZ);
        radius = 0;
        for (int axis = 0; axis < space.dimensions; axis++) {
            float min = along(axis, minX, minY, minZ);
            float max = along(axis, maxX, maxY, maxZ);
            Checks.storable(MINS[axis], min);
            Checks.storable(MAXES[axis], max);
            setAlong(axis, min, max, along(axis, dx, dy, dz));
        }
        setReach();
    }

    public void setBall(float x, float y, float z, float radius, float dx, float dy, float dz) {
        if (!(radius >= 0 && radius <= Checks.MAX_COORDINATE)) {
            throw Checks.invalid("radius", radius, "use a number from 0 to 1e18");
        }
        this.radius = radius;
        for (int axis = 0; axis < space.dimensions; axis++) {
            float center = along(axis, x, y, z);
            Checks.storable(CENTERS[axis], center);
            setAlong(axis, center, center, along(axis, dx, dy, dz));
        }
        setReach();
    }

    private static float along(int axis, float x, float y, float z) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    private void setAlong(int axis, float min, float max, float step) {
        Checks.finite(STEPS[axis], step);
        AxisMetric metric = space.metric(axis);
        direction[axis] = step;
        if (isTooLong(axis)) {
            throw tooLong(STEPS[axis], step, "keep a cast", metric);
        }
        coreLow[axis] = metric.image(min);
        coreHigh[axis] = coreLow[axis] == min ? max : coreLow[axis] + ((double) max - min);
        if (metric.wraps) {
            coreHigh[axis] = Math.min(coreHigh[axis], coreLow[axis] + 2.0 * metric.period); // bounds the laps
        }
        origin[axis] = (coreLow[axis] + coreHigh[axis]) / 2;
        tolerances[axis].set(metric, (double) min - radius, (double) max + radius, step);
    }

    /** Around a ball, the skin of each axis counts along all of them. */
    private void setReach() {
        double margin = space.reach(radius);
        for (CastTolerance tolerance : tolerances) {
            margin += tolerance.thickestSkin();
        }
        for (int axis = 0; axis < space.dimensions; axis++) {
            reach[axis] = (coreHigh[axis] - coreLow[axis]) / 2 + margin;
        }
    }

    @Override
    double firstHitOfEntry(int id) {
        first = MISS;
        double fraction = firstHitOfImages();
        if (fraction < bestFraction) {
            bestFraction = fraction;
            bestId = id;
            System.arraycopy(normal, 0, bestNormal, 0, normal.length);
        }
        return fraction;
    }

    void forgetHits() {
        bestFraction = MISS;
        bestId = Filters.NO_ID;
    }

    /** The normal on an entry that blocks. The array is valid until the next call. */
    double[] normalOn(int id) {
        if (id == bestId) {
            return bestNormal;
        }
        firstHit(id);
        return normal;
    }

    @Override
    double firstHitOfImage(double radii) {
        for (int axis = 0; space.wraps && axis < space.dimensions; axis++) {
            if (isRing(axis)) {
                image.low[axis] = -ENDLESS;
                image.high[axis] = ENDLESS;
            }
        }
        double fraction = contact.on(image, radii);
        if (fraction < first) {
            first = fraction;
            for (int axis = 0; axis < space.dimensions; axis++) {
                normal[axis] = contact.normal[axis];
            }
        }
        return fraction;
    }

    /** Whether the entry or the mover goes all around an axis, and so has no ends to meet. */
    private boolean isRing(int axis) {
        AxisMetric metric = space.metric(axis);
        return metric.wraps
                && ((entry.low(axis) == metric.min && entry.high(axis) == metric.max)
                        || coreHigh[axis] - coreLow[axis] >= metric.period);
    }
}
