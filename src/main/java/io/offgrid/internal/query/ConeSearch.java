package io.offgrid.internal.query;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.scan.Collector;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.scan.Target;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Finds the entries that are within a range and have some part in a field of view. Along a wrapped axis, a point lies
 * the shorter way around, and a body wherever an image of it comes within half a period.
 */
public final class ConeSearch extends RegionSearch {
    /** Far more than the rounding of offsets and angles, as a share of the distance. */
    private static final double ROUNDING = 1e-5;

    private final ConeAngle angle;

    /** The entries within range. */
    private final Target inRange;

    /** The apex in the index, and the range as a distance from it. */
    private final Probe apex;

    /** The apex in the world. */
    private final double[] origin = new double[3];

    // The method measure sets these: a ball around a box, and how far its center lies beyond the range and beside the
    // cone.
    private double ballRadius;
    private double beyond;
    private double beside;

    public ConeSearch(Store store, MatchCursor matches, Collector collector) {
        super(store, matches, collector);
        angle = new ConeAngle(space.dimensions);
        inRange = new Target(store);
        apex = inRange.probe;
        for (int axis = 0; axis < space.dimensions; axis++) {
            images.to[axis] = space.world(axis).period / 2;
            images.from[axis] = -images.to[axis];
        }
    }

    public void aim(double dirX, double dirY, double dirZ, double cosHalfAngle) {
        angle.aim(dirX, dirY, dirZ, cosHalfAngle);
    }

    public void run(double x, double y, double z, double range, int[] out) {
        inRange.ballAround(x, y, z, range);
        Vectors.set(origin, space.worldX.image(x), space.worldY.image(y), space.worldZ.image(z));
        collect(out);
    }

    /** The part of a body that is in view may lie beyond the range, by up to the body's length. */
    @Override
    boolean fitBoundsTo(EntryBounds index) {
        float length = index.sizeX + index.sizeY + index.sizeZ + 2 * index.radius;
        length += store.entries.hasBodies ? 4 * inRange.error : 0; // A box may have shrunk in the index.

        float range = space.reachBeyond(apex.distance, index.radius);
        boolean takesWholeRange = length > 0 && (length > range || range + length >= space.shortestPeriod / 2);
        for (int axis = 0; axis < space.dimensions; axis++) {
            double below = takesWholeRange ? range : reach(axis, -1, range + length);
            double above = takesWholeRange ? range : reach(axis, 1, range + length);
            // An edge that rounded inward could lose a ball that just reaches the range.
            bounds.wrapSideOutward(axis, apex.low(axis) - below, apex.low(axis) + above);
        }
        return true;
    }

    /** How far a cone of some length reaches to one side of its apex. */
    private double reach(int axis, int side, float length) {
        double cos = side * angle.direction[axis] / angle.directionLength;
        double share = cos >= angle.cos ? 1 : cos * angle.cos + Math.sqrt(Math.abs(1 - cos * cos)) * angle.sin;
        return ((share > 0 ? share : 0) + ROUNDING) * length + space.reach(0) + 2 * inRange.error;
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
            double offset = low[axis] + half - apex.low(axis);
            AxisMetric metric = space.metric(axis);
            if (metric.wraps) {
                offset -= metric.period * Math.rint(offset / metric.period);
                if (Math.abs(offset) + half + space.reach(0) >= metric.period / 2) {
                    return false;
                }
            }
            squared += offset * offset;
            along += offset * angle.direction[axis];
            radiusSquared += half * half;
        }
        double distance = Math.sqrt(squared);
        along /= angle.directionLength;
        float range = apex.distance;
        ballRadius =
                Math.sqrt(radiusSquared) * (1 + ROUNDING) + distance * ROUNDING + space.reach(0) + 3 * inRange.error;
        beyond = distance - (space.reach(range) == Float.POSITIVE_INFINITY ? Double.POSITIVE_INFINITY : range);
        beside = angle.isFullTurn()
                ? Double.NEGATIVE_INFINITY
                : Math.sqrt(Math.abs(squared - along * along)) * angle.cos - along * angle.sin;
        return true;
    }

    @Override
    int keepSlotsInside(SortedTable table, boolean isAtSeam, int[] slots, int count) {
        if (table.kind != ShapeKind.POINTS || space.isDouble) {
            return keepTouching(table, slots, count);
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
    boolean touches(int id) {
        if (entry.radius == 0 && entry.isRound()) {
            return space.isDouble
                    ? inRange.matches(id) && angle.oneIfSees(offsetTo(0), offsetTo(1), offsetTo(2)) != 0
                    : oneIfInView((float) entry.low[0], (float) entry.low[1], (float) entry.low[2]) != 0;
        }
        if (!inRange.matches(id)) {
            return false;
        }
        images.setDifference(entry, origin, origin);
        return touchesAnyImage(entry.radius);
    }

    private double offsetTo(int axis) {
        return space.world(axis).offset(origin[axis], entry.low[axis]);
    }

    @Override
    boolean touchesImage(double radius) {
        double[] low = images.low;
        return radius > 0 ? angle.seesBall(low[0], low[1], low[2], radius) : angle.seesBox(low, images.high);
    }

    /** Returns 1 if a position is in the cone, and otherwise 0, without a branch on the answer. */
    private int oneIfInView(float x, float y, float z) {
        float dx = offset(space.x, apex.lowX, x);
        float dy = offset(space.y, apex.lowY, y);
        float dz = offset(space.z, apex.lowZ, z);
        int inRange = Bits.oneIfNegative(Bits.within(dx * dx + dy * dy + dz * dz, Bits.limit(apex.distance)));
        return inRange & angle.oneIfSees(dx, dy, dz);
    }

    private static float offset(AxisMetric metric, float from, float to) {
        return metric.wraps ? metric.offset(from, to) : to - from;
    }
}
