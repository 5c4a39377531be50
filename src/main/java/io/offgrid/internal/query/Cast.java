package io.offgrid.internal.query;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.scan.Filters;
import io.offgrid.internal.store.Store;

/** A box or ball that moves along a segment, and meets only what blocks it. {@link CastContact} has the rules. */
public final class Cast extends Path {
    private static final String[] MOTIONS = {"dx", "dy", "dz"};

    /** Farther than a mover can go along a wrapped axis. */
    private static final double ENDLESS = 1e30;

    private final CastTolerance[] tolerances;
    private final CastContact contact;
    private final Filters filters;

    /** Whether the entry being tested is one-way. */
    private boolean isOneWay;

    /** Most casts meet nothing, so the tolerances are worked out only when the first entry is tested. */
    private boolean hasTolerances;

    // The first hit among the images of the entry being tested.
    private final double[] normal = new double[3];
    private double firstOfEntry;

    // The first hit of this cast so far. Most callers want no other, and its normal then needs no second test.
    private final double[] bestNormal = new double[3];
    private double bestFraction;
    private int bestId;

    public Cast(Store store, Filters filters) {
        super(store);
        this.filters = filters;
        tolerances = new CastTolerance[space.dimensions];
        for (int axis = 0; axis < tolerances.length; axis++) {
            tolerances[axis] = new CastTolerance();
        }
        contact = new CastContact(motion, tolerances);
    }

    public void setBox(
            float minX, float minY, float minZ, float maxX, float maxY, float maxZ, float dx, float dy, float dz) {
        Checks.storableBox(minX, minY, minZ, maxX, maxY, maxZ);
        given.setEdges(minX, minY, minZ, maxX, maxY, maxZ);
        radius = 0;
        setMotion(dx, dy, dz);
    }

    public void setBall(float x, float y, float z, float radius, float dx, float dy, float dz) {
        Checks.storableBall(x, y, z, radius);
        given.setEdges(x, y, z, x, y, z);
        this.radius = radius;
        setMotion(dx, dy, dz);
    }

    private void setMotion(float dx, float dy, float dz) {
        Checks.finite("dx", dx);
        Checks.finite("dy", dy);
        Checks.finite("dz", dz);
        motion[0] = dx;
        motion[1] = dy;
        motion[2] = dz;
        int axis = axisTooLong();
        if (axis >= 0) {
            throw tooLong(MOTIONS[axis], (float) motion[axis], "keep a cast", space.metric(axis));
        }
        findBounds(
                inset(given.lowX, given.highX),
                inset(given.lowY, given.highY),
                space.is3D ? inset(given.lowZ, given.highZ) : 0);
        hasTolerances = false;
        bestFraction = MISS;
        bestId = Filters.NO_ID;
    }

    /**
     * Returns at most half of the tolerance along an axis. An entry that overlaps a trailing or sliding side by less
     * cannot block, so the floor under a walker never gets as far as the exact test.
     */
    private float inset(float min, float max) {
        return Bits.minOfNonNegative(Math.abs(min + max) * 0x1p-23f, Math.abs(max - min + 2 * radius) / 16);
    }

    @Override
    double firstHitOfEntry(int id) {
        for (int axis = 0; !hasTolerances && axis < space.dimensions; axis++) {
            double min = (double) given.low(axis) - radius;
            tolerances[axis].set(space.metric(axis), min, (double) given.high(axis) + radius, motion[axis]);
        }
        hasTolerances = true;
        firstOfEntry = MISS;
        isOneWay = filters.oneWayLayers != 0 && (entries.layers(id) & filters.oneWayLayers) != 0;
        double fraction = firstHitOfImages();
        if (fraction < bestFraction) {
            bestFraction = fraction;
            bestId = id;
            copy(normal, bestNormal);
        }
        return fraction;
    }

    /** A cast stops short by a share of the distance that it has gone. */
    @Override
    double marginForDistance() {
        return length * ROUNDING;
    }

    private static void copy(double[] vector, double[] into) {
        into[2] = vector[2];
        into[1] = vector[1];
        into[0] = vector[0];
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
        if (isOneWay && fraction != MISS && !landsOnImage(radii)) {
            return MISS;
        }
        if (fraction < firstOfEntry) {
            firstOfEntry = fraction;
            copy(contact.normal, normal);
        }
        return fraction;
    }

    /** Whether the mover starts on the up side of a one-way entry that it has hit, and comes down on it. */
    private boolean landsOnImage(double radii) {
        double height = radii;
        for (int axis = 0; axis < space.dimensions; axis++) {
            height += filters.reachUp(axis, image.low[axis], image.high[axis], tolerances[axis].tolerance);
        }
        return height <= 0 && filters.comesDown(motion, contact.normal);
    }

    /** Whether the entry or the mover goes all around an axis, and so has no ends to meet. */
    private boolean isRing(int axis) {
        AxisMetric metric = space.metric(axis);
        return metric.wraps && ((entry.low(axis) == metric.min && entry.high(axis) == metric.max) || fillsAxis(axis));
    }
}
