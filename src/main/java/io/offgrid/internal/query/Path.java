package io.offgrid.internal.query;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.Images;
import io.offgrid.internal.geometry.Projection;
import io.offgrid.internal.geometry.RoundedBox;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.WorldAxis;
import io.offgrid.internal.scan.TopK;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * A shape, the <i>mover</i>, that goes along a segment, and where it first meets an entry. The exact test is in double.
 * This class has what {@link PathSearch} needs to find the candidates, and a subclass has that test.
 *
 * <p>A shape is a box, its <i>core</i>, grown by a radius. A <i>fraction</i> is a share of the motion, from 0 to 1.
 */
public abstract class Path {
    public static final double MISS = RoundedBox.MISS;

    /** As a share of the coordinates, this covers their rounding and the gap that a cast may stop short by. */
    static final float ROUNDING = 0x1p-21f;

    /**
     * In a grid in double, a cast's gap does not grow with the coordinates. This share of {@link #ROUNDING} then covers
     * six roundings to float.
     */
    private static final float SHARE_IN_DOUBLE = 0.75f;

    protected final Space space;

    /** The mover's core at the start, in the coordinates of the index but not wrapped. */
    protected final Box given = new Box();

    /** The same core with its low corner wrapped. Its high edges may lie past a seam. */
    final Box start = new Box();

    protected float radius;

    /** The offset from the start to the end, by axis. In 2D the z stays 0. */
    protected final double[] motion = new double[3];

    /** How far from the moving core an entry can be and still be met, apart from the rounding of the motion. */
    float margin;

    /** The Manhattan length of the motion, which is at least the distance moved. */
    protected double length;

    /** About how wide the mover is. */
    float thickness;

    /** Only an entry that touches this box can be met. It may run on past a seam. */
    final Box bounds = new Box();

    /** The entry being tested. */
    protected final LoadedEntry entry;

    protected final Images images;
    protected final Entries entries;
    protected final Projection projection;

    protected Path(Store store) {
        space = store.space;
        entries = store.entries;
        entry = new LoadedEntry(store);
        projection = store.world.projection;
        images = new Images(space);
    }

    /**
     * Works out the other fields from the core, the radius and the motion. Merely touching any side counts. It does not
     * go through {@link #growth}, whose choice for each side makes short rays about 5% slower.
     */
    protected final void findBounds() {
        float room = measure();
        if (space.wraps) {
            wrapStart();
        }
        float dx = (float) motion[0];
        float dy = (float) motion[1];
        bounds.lowX = start.lowX - (Bits.positivePart(-dx) + room);
        bounds.lowY = start.lowY - (Bits.positivePart(-dy) + room);
        bounds.highX = start.highX + (Bits.positivePart(dx) + room);
        bounds.highY = start.highY + (Bits.positivePart(dy) + room);
        if (space.is3D) {
            float dz = (float) motion[2];
            bounds.lowZ = start.lowZ - (Bits.positivePart(-dz) + room);
            bounds.highZ = start.highZ + (Bits.positivePart(dz) + room);
        }
    }

    /**
     * The same, but the insets tell how far an entry has to overlap a side that the mover does not lead with. No axis
     * may wrap, since wrapping rounds by more than any inset.
     */
    protected final void findInsetBounds(float insetX, float insetY, float insetZ) {
        float ahead = measure();
        float dx = (float) motion[0];
        float dy = (float) motion[1];
        float behindX = space.reach(0) + (radius - insetX);
        float behindY = space.reach(0) + (radius - insetY);
        bounds.lowX = start.lowX - growth(-dx, ahead, behindX);
        bounds.lowY = start.lowY - growth(-dy, ahead, behindY);
        bounds.highX = start.highX + growth(dx, ahead, behindX);
        bounds.highY = start.highY + growth(dy, ahead, behindY);
        if (space.is3D) {
            float dz = (float) motion[2];
            float behindZ = space.reach(0) + (radius - insetZ);
            bounds.lowZ = start.lowZ - growth(-dz, ahead, behindZ);
            bounds.highZ = start.highZ + growth(dz, ahead, behindZ);
        }
    }

    /** Sets the start, margin, length and thickness, and returns the margin with the rounding of the motion added. */
    private float measure() {
        start.setEdges(given);
        float size = Math.abs(given.lowX) + Math.abs(given.highX) + Math.abs(given.lowY) + Math.abs(given.highY);
        size += space.is3D ? Math.abs(given.lowZ) + Math.abs(given.highZ) : 0;
        size = space.isDouble ? SHARE_IN_DOUBLE * largestCoordinate() : size;
        margin = space.reach(radius) + (size + 3 * radius) * ROUNDING;
        length = Math.abs(motion[0]) + Math.abs(motion[1]) + Math.abs(motion[2]);
        thickness = (given.highX - given.lowX) + (given.highY - given.lowY) + (given.highZ - given.lowZ) + 2 * margin;
        return margin + (float) length * ROUNDING;
    }

    private float largestCoordinate() {
        float largest = 0;
        for (int axis = 0; axis < space.dimensions; axis++) {
            largest = Math.max(largest, Math.max(-given.low(axis), given.high(axis)));
        }
        return largest;
    }

    /** How far the bounds lie beyond one side of the core, given the motion toward that side. */
    private static float growth(float outward, float ahead, float behind) {
        return Bits.choose(Bits.exceedsBy(outward, 0, 0), Math.abs(outward) + ahead, behind);
    }

    private void wrapStart() {
        for (int axis = 0; axis < space.dimensions; axis++) {
            start.setSide(axis, space.metric(axis).image(given.low(axis)), (float) wrappedHigh(axis));
        }
    }

    /** The high edge of {@link #start}. It is cut off at two periods. */
    private double wrappedHigh(int axis) {
        AxisMetric metric = space.metric(axis);
        double low = metric.image(given.low(axis));
        double high = low == given.low(axis) ? given.high(axis) : low + ((double) given.high(axis) - given.low(axis));
        return Math.min(high, low + 2.0 * metric.period);
    }

    /** The least fraction in [0, 1] at which the mover meets an entry, or {@link #MISS}. */
    public final double firstHit(int id) {
        entry.load(id);
        return firstHitOfEntry(id);
    }

    /** The same for the entry in a slot, whose id is given. */
    double firstHit(SortedTable table, int slot, int id) {
        entry.load(table, slot);
        return firstHitOfEntry(id);
    }

    /** The same, with the shape of that id already in {@link #entry}. */
    protected abstract double firstHitOfEntry(int id);

    /** The keys that rank hits whose float fractions are equal, or null if their ids do. */
    TopK.Keys exactFractions() {
        return null;
    }

    /** How much farther than {@link #margin} an entry can be and still be met, by the end of the path. */
    protected double marginForDistance() {
        return 0;
    }

    /** The greatest share of a motion, up to all of it, that stays within the limit of every wrapped axis. */
    public final double shareWithinLimit(double[] motion) {
        double share = 1;
        for (int axis = axisTooLong(motion, 0); axis >= 0; axis = axisTooLong(motion, axis + 1)) {
            share = Math.min(share, longestMotion(axis) / Math.abs(motion[axis]));
        }
        return share;
    }

    /** The first axis from one on along which a motion passes the limit of a wrapped axis, or -1. */
    protected final int axisTooLong(double[] motion, int firstAxis) {
        for (int axis = firstAxis; space.wraps && axis < space.dimensions; axis++) {
            if (Math.abs(motion[axis]) > longestMotion(axis)) {
                return axis;
            }
        }
        return -1;
    }

    private double longestMotion(int axis) {
        return Images.MAX_PERIODS * space.rounded(space.world(axis).period);
    }

    protected static IllegalArgumentException tooLong(String name, double value, String context, WorldAxis metric) {
        return Checks.invalid(name, value, context + " within " + Images.MAX_PERIODS + " periods of " + metric);
    }
}
