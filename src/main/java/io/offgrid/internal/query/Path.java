package io.offgrid.internal.query;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.RoundedBox;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/**
 * A shape, the <i>mover</i>, that goes along a segment, and where it first meets an entry. The exact test is in double.
 * It shrinks the mover to a point at the origin and grows the entry by the mover's core and radius (a Minkowski sum).
 *
 * <p>A shape is a box, its <i>core</i>, grown by a radius. A <i>fraction</i> is a share of the motion, from 0 to 1.
 * Along a wrapped axis an entry repeats every period, and each copy is an <i>image</i> of it.
 */
public abstract class Path {
    public static final double MISS = RoundedBox.MISS;

    /** A path may go around a wrapped axis this many times. Each lap adds an image to try for every entry. */
    static final int MAX_PERIODS = 8;

    /** As a share of the coordinates, this covers their rounding and the gap that a cast may stop short by. */
    static final float ROUNDING = 0x1p-21f;

    final Space space;

    /** The mover's core at the start, as the caller gave it. */
    final Box given = new Box();

    /** The same core with its low corner wrapped. Its high edges may lie past a seam. */
    final Box start = new Box();

    float radius;

    /** The offset from the start to the end, by axis. In 2D the z stays 0. */
    final double[] motion = new double[3];

    /** How far from the moving core an entry can be and still be met, apart from the rounding of the motion. */
    float margin;

    /** The Manhattan length of the motion, which is at least the distance moved. */
    double length;

    /** About how wide the mover is. */
    float thickness;

    /** Only an entry that touches this box can be met. It may run on past a seam. */
    final Box bounds = new Box();

    /** The entry being tested. */
    final Shape entry;

    /** The box that the point has to meet, for the image of {@link #entry} being tested. */
    final RoundedBox image = new RoundedBox(motion);

    final Entries entries;

    Path(Store store) {
        space = store.space;
        entries = store.entries;
        entry = new Shape(space);
    }

    /**
     * Works out the other fields from the core, the radius and the motion. The insets tell how far an entry has to
     * overlap a side that the mover does not lead with. They are negative if merely touching that side counts.
     */
    final void findBounds(float insetX, float insetY, float insetZ) {
        start.setEdges(given);
        float dx = (float) motion[0];
        float dy = (float) motion[1];
        float dz = (float) motion[2];
        float size = Math.abs(given.lowX) + Math.abs(given.highX) + Math.abs(given.lowY) + Math.abs(given.highY);
        size += space.is3D ? Math.abs(given.lowZ) + Math.abs(given.highZ) : 0;
        margin = space.reach(radius) + (size + 3 * radius) * ROUNDING;
        length = Math.abs(motion[0]) + Math.abs(motion[1]) + Math.abs(motion[2]);
        thickness = (given.highX - given.lowX) + (given.highY - given.lowY) + (given.highZ - given.lowZ) + 2 * margin;
        float ahead = margin + (float) length * ROUNDING;
        float behindX = space.reach(0) + (radius - insetX);
        float behindY = space.reach(0) + (radius - insetY);
        float behindZ = space.reach(0) + (radius - insetZ);
        if (space.wraps) {
            wrapStart();
        }
        if (space.wraps || insetX < 0) { // Wrapping rounds by more than any inset.
            behindX = ahead;
            behindY = ahead;
            behindZ = ahead;
        }
        bounds.lowX = start.lowX - growth(-dx, ahead, behindX);
        bounds.lowY = start.lowY - growth(-dy, ahead, behindY);
        bounds.highX = start.highX + growth(dx, ahead, behindX);
        bounds.highY = start.highY + growth(dy, ahead, behindY);
        if (space.is3D) {
            bounds.lowZ = start.lowZ - growth(-dz, ahead, behindZ);
            bounds.highZ = start.highZ + growth(dz, ahead, behindZ);
        }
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

    /** The exact high edge of {@link #start}. It is cut off at two periods, which bounds the images to try. */
    private double wrappedHigh(int axis) {
        AxisMetric metric = space.metric(axis);
        double low = metric.image(given.low(axis));
        double high = low == given.low(axis) ? given.high(axis) : low + ((double) given.high(axis) - given.low(axis));
        return Math.min(high, low + 2.0 * metric.period);
    }

    /** The least fraction in [0, 1] at which the mover meets an entry, or {@link #MISS}. */
    public final double firstHit(int id) {
        entries.loadShape(id, entry);
        return firstHitOfEntry(id);
    }

    /** The same, with the shape of that id already in {@link #entry}. */
    abstract double firstHitOfEntry(int id);

    /** The least fraction in [0, 1] at which the point comes within some radii of {@link #image}, or {@link #MISS}. */
    abstract double firstHitOfImage(double radii);

    /** Tries every image of {@link #entry} that is the nearest one to some point of the segment. */
    final double firstHitOfImages() {
        if (space.wraps) {
            return firstHitOfImages(0);
        }
        image.low[0] = (double) entry.lowX - start.highX;
        image.low[1] = (double) entry.lowY - start.highY;
        image.low[2] = (double) entry.lowZ - start.highZ;
        image.high[0] = (double) entry.highX - start.lowX;
        image.high[1] = (double) entry.highY - start.lowY;
        image.high[2] = (double) entry.highZ - start.lowZ;
        return firstHitOfImage((double) radius + entry.radius);
    }

    private double firstHitOfImages(int axis) {
        if (axis == space.dimensions) {
            return firstHitOfImage((double) radius + entry.radius);
        }
        AxisMetric metric = space.metric(axis);
        double low = entry.low(axis) - wrappedHigh(axis);
        double high = entry.high(axis) - (double) start.low(axis);
        double period = 0;
        int firstLap = 0;
        int lastLap = 0;
        if (metric.wraps) {
            period = (double) metric.max - metric.min;
            high += entry.low(axis) > entry.high(axis) ? period : 0;
            double middle = (low + high) / 2;
            firstLap = (int) Math.ceil((Math.min(0, motion[axis]) - middle) / period - 0.5);
            lastLap = (int) Math.floor((Math.max(0, motion[axis]) - middle) / period + 0.5);
        }
        double first = MISS;
        // A shape torn by a racing writer can put the last lap at Integer.MAX_VALUE, which an int would never pass.
        for (long lap = firstLap; lap <= lastLap; lap++) {
            image.low[axis] = low + lap * period;
            image.high[axis] = high + lap * period;
            first = Math.min(first, firstHitOfImages(axis + 1));
        }
        return first;
    }

    /** How much farther than {@link #margin} an entry can be and still be met, by the end of the path. */
    double marginForDistance() {
        return 0;
    }

    /** Whether the mover goes all around an axis. */
    final boolean fillsAxis(int axis) {
        return wrappedHigh(axis) - start.low(axis) >= space.metric(axis).period;
    }

    /** The first axis along which the motion passes the limit of a wrapped axis, or -1. */
    final int axisTooLong() {
        for (int axis = 0; space.wraps && axis < space.dimensions; axis++) {
            if (Math.abs(motion[axis]) > (double) MAX_PERIODS * space.metric(axis).period) {
                return axis;
            }
        }
        return -1;
    }

    static IllegalArgumentException tooLong(String name, float value, String context, AxisMetric metric) {
        return Checks.invalid(name, value, context + " within " + MAX_PERIODS + " periods of " + metric);
    }
}
