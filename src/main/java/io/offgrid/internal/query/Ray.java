package io.offgrid.internal.query;

import static io.offgrid.internal.base.Segments.getFloat;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.RoundedBox;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.scan.TopK;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/** A ball that moves along a segment, and meets whatever it touches. A thin ray has radius 0. */
public final class Ray extends Path {
    private static final String[] AXES = {"x", "y", "z"};

    private final SortedSlots sorted;
    private final double[] origin = new double[3];
    private final RoundedBox image = new RoundedBox(motion);
    private final TopK.Keys exactFractions = space.isDouble ? this::firstHit : null;
    private double exactRadius;

    public Ray(Store store) {
        super(store);
        sorted = store.sorted;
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
        findBounds();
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

    /** The slot of a ball in float holds all that the test needs, so it is not loaded as a general shape. */
    @Override
    double firstHit(SortedTable table, int slot, int id) {
        if (table.kind != ShapeKind.BALLS || space.wraps || space.isDouble) {
            return super.firstHit(table, slot, id);
        }
        return firstHitOfBall(
                getFloat(sorted.slots, sorted.lowX + slot),
                getFloat(sorted.slots, sorted.lowY + slot),
                space.is3D ? getFloat(sorted.slots, sorted.lowZ + slot) : 0,
                getFloat(sorted.slots, sorted.radii + slot));
    }

    private double firstHitOfBall(double x, double y, double z, double ballRadius) {
        return RoundedBox.firstTouchOfBall(
                origin[0] - x, origin[1] - y, origin[2] - z, motion, 0, 1, exactRadius + ballRadius);
    }

    @Override
    protected double firstHitOfEntry(int id) {
        if (entry.radius > 0 && !space.wraps) {
            return firstHitOfBall(entry.low[0], entry.low[1], entry.low[2], entry.radius);
        }
        double radii = exactRadius + entry.radius;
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
