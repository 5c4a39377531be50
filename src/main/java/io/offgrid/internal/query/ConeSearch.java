package io.offgrid.internal.query;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.scan.Collector;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/** Finds the centers within a range and a field of view. */
public final class ConeSearch extends RegionSearch {
    /** Far more than the rounding of offsets and angles, as a share of the distance. */
    private static final double ROUNDING = 1e-5;

    private final Entries entries;

    private final float[] apex = new float[3];
    private final double[] direction = new double[3];
    private double directionSquared;
    private float cosHalfAngle;
    private double sinHalfAngle;
    private float range;

    // The method measure sets these: a ball around a box, and how far its center lies beyond the range and beside the
    // cone.
    private double ballRadius;
    private double beyond;
    private double beside;

    public ConeSearch(Store store, MatchCursor matches, Collector collector) {
        super(store, matches, collector);
        entries = store.entries;
    }

    public void aim(float dirX, float dirY, float dirZ, float cosHalfAngle) {
        Checks.finite("dirX", dirX);
        Checks.finite("dirY", dirY);
        Checks.finite("dirZ", dirZ);
        direction[0] = dirX;
        direction[1] = dirY;
        direction[2] = dirZ;
        directionSquared = direction[0] * dirX + direction[1] * dirY + direction[2] * dirZ;
        if (directionSquared == 0) {
            throw Checks.invalid("the length of the direction", 0, "point it somewhere, or use queryRadius");
        }
        if (!(Math.abs(cosHalfAngle) <= 1)) {
            throw Checks.invalid(
                    "cosHalfAngle", cosHalfAngle, "use the cosine of half the field of view, from -1 to 1");
        }
        this.cosHalfAngle = cosHalfAngle;
        sinHalfAngle = Math.sqrt(1 - (double) cosHalfAngle * cosHalfAngle);
    }

    public void run(float x, float y, float z, float range, int[] out) {
        this.range = range;
        apex[0] = space.x.image(x);
        apex[1] = space.y.image(y);
        apex[2] = space.z.image(z);
        bounds.touchingBox(edge(0, -1), edge(1, -1), edge(2, -1), edge(0, 1), edge(1, 1), edge(2, 1));
        collect(out);
    }

    /** One side of the box around the cone. */
    private float edge(int axis, int side) {
        if (axis == space.dimensions) {
            return 0;
        }
        double cos = side * direction[axis] / Math.sqrt(directionSquared);
        double share = cos >= cosHalfAngle ? 1 : cos * cosHalfAngle + Math.sqrt(Math.abs(1 - cos * cos)) * sinHalfAngle;
        double reach = ((share > 0 ? share : 0) + ROUNDING) * space.reach(range) + space.reach(0);
        return (float) (apex[axis] + side * reach);
    }

    @Override
    public double rank(double[] low, double[] high) {
        return measure(low, high) && (beyond > ballRadius || beside > ballRadius) ? OUTSIDE : 0;
    }

    @Override
    public boolean holds(double[] low, double[] high) {
        return measure(low, high) && -beyond > ballRadius && -beside > ballRadius;
    }

    /** Returns false if the box lies partly one way around a wrapped axis from the apex, and partly the other. */
    private boolean measure(double[] low, double[] high) {
        double squared = 0;
        double along = 0;
        double radiusSquared = 0;
        for (int axis = 0; axis < space.dimensions; axis++) {
            double half = (high[axis] - low[axis]) / 2;
            double offset = low[axis] + half - apex[axis];
            AxisMetric metric = space.metric(axis);
            if (metric.wraps) {
                offset -= metric.period * Math.rint(offset / metric.period);
                if (Math.abs(offset) + half + space.reach(0) >= metric.period / 2) {
                    return false;
                }
            }
            squared += offset * offset;
            along += offset * direction[axis];
            radiusSquared += half * half;
        }
        double distance = Math.sqrt(squared);
        along /= Math.sqrt(directionSquared);
        ballRadius = Math.sqrt(radiusSquared) * (1 + ROUNDING) + distance * ROUNDING + space.reach(0);
        beyond = distance - (space.reach(range) == Float.POSITIVE_INFINITY ? Double.POSITIVE_INFINITY : range);
        beside = cosHalfAngle == -1
                ? Double.NEGATIVE_INFINITY
                : Math.sqrt(Math.abs(squared - along * along)) * cosHalfAngle - along * sinHalfAngle;
        return true;
    }

    @Override
    int keepSlotsInside(SortedTable table, int[] slots, int count) {
        if (table.kind == ShapeKind.BOXES) { // A slot has a box's corners, but not its center.
            return keepInsideByIds(slots, count);
        }
        SortedSlots sorted = store.sorted;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int slot = slots[i];
            slots[kept] = slot;
            kept += oneIfInView(sorted.anchor(slot, 0), sorted.anchor(slot, 1), sorted.anchor(slot, 2));
        }
        return kept;
    }

    @Override
    int oneIfInside(int id) {
        return oneIfInView(entries.x(id), entries.y(id), entries.z(id));
    }

    /** Returns 1 if a position is in the cone, and otherwise 0, without a branch on the answer. */
    private int oneIfInView(float x, float y, float z) {
        float dx = offset(space.x, apex[0], x);
        float dy = offset(space.y, apex[1], y);
        float dz = offset(space.z, apex[2], z);
        int inRange = Bits.oneIfNegative(Bits.within(dx * dx + dy * dy + dz * dz, Bits.limit(range)));
        if (cosHalfAngle == -1) {
            return inRange;
        }
        double squared = (double) dx * dx + (double) dy * dy + (double) dz * dz;
        double along = dx * direction[0] + dy * direction[1] + dz * direction[2];
        return inRange & Bits.oneIfAtLeast(along, cosHalfAngle * Math.sqrt(squared * directionSquared));
    }

    private static float offset(AxisMetric metric, float from, float to) {
        return metric.wraps ? metric.offset(from, to) : to - from;
    }
}
