package io.offgrid.internal.query;

import static io.offgrid.internal.base.Segments.getFloat;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Images;
import io.offgrid.internal.geometry.Projection;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Vectors;
import io.offgrid.internal.geometry.WorldAxis;
import io.offgrid.internal.scan.Collector;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * Finds the entries that touch a convex region. Along a wrapped axis an entry repeats every period, and counts if any
 * of its <i>images</i> does. An open region would meet an image of nearly everything, so along an axis on which a
 * region is open, or longer than {@link Images#MAX_PERIODS}, only the images that reach between the ends of that axis
 * count.
 */
public final class ConvexSearch extends RegionSearch {
    /** Far more than the rounding of the edges of a box of cells, and of a plane's value there. */
    private static final double ROUNDING = 0x1p-40;

    /**
     * Marks the slot of a body whose anchor is outside some plane. Only such a body can lie past a corner of the
     * region.
     */
    private static final int ANCHOR_OUTSIDE = Integer.MIN_VALUE;

    private final SortedSlots sorted;
    private final ConvexRegion region;
    private final ConvexBounds box;
    private final Projection projection;

    // A box of cells in the world, by axis.
    private final double[] cellsLow = new double[3];
    private final double[] cellsHigh = new double[3];

    /** Whether an image beyond the ends of its axis may count. */
    private boolean runsThroughSeam;

    /** Whether a box of cells is being tested, for which a cheap test that may keep too much will do. */
    private boolean testsCells;

    /** {@link #holds} sets a bit here for each plane that may cut the box. Planes 64 apart share a bit. */
    private long cutting;

    public ConvexSearch(Store store, MatchCursor matches, Collector collector) {
        super(store, matches, collector);
        sorted = store.sorted;
        projection = store.world.projection;
        region = new ConvexRegion(space.dimensions, store.entries.hasBodies);
        box = new ConvexBounds(region, space.isDouble);
    }

    public void run(float[] planes, int count, int[] out) {
        region.set(planes, count);
        search(out);
    }

    public void run(double[] planes, int count, int[] out) {
        region.set(planes, count);
        search(out);
    }

    private void search(int[] out) {
        box.find();
        runsThroughSeam = false;
        for (int axis = 0; space.wraps && axis < space.dimensions; axis++) {
            WorldAxis metric = space.world(axis);
            double period = metric.max - metric.min;
            double margin = box.margin(Math.abs(box.low[axis]) + Math.abs(box.high[axis]) + period);
            boolean goesAround = metric.wraps && box.high[axis] - box.low[axis] + margin <= Images.MAX_PERIODS * period;
            images.from[axis] = goesAround ? box.low[axis] - margin - space.reach(0) : metric.min;
            images.to[axis] = goesAround ? box.high[axis] + margin + space.reach(0) : Math.nextDown(metric.max);
            runsThroughSeam |= goesAround && (images.from[axis] < metric.min || images.to[axis] >= metric.max);
        }
        collect(out);
    }

    @Override
    boolean fitBoundsTo(EntryBounds index) {
        cutting = -1;
        double magnitude = index.radius;
        for (int axis = 0; axis < space.dimensions; axis++) {
            magnitude += Math.abs(index.low(axis))
                    + (double) Math.abs(index.high(axis))
                    + index.size(axis)
                    + 2 * Math.abs(projection.origin(axis));
            magnitude += space.metric(axis).wraps ? Math.abs(images.from[axis]) + Math.abs(images.to[axis]) : 0;
        }
        double margin = box.margin(magnitude) + space.reach(0) + index.radius * 0x1p-20;
        for (int axis = 0; axis < space.dimensions; axis++) {
            double from = box.low[axis] - margin;
            double to = box.high[axis] + margin;
            if (from > to) {
                return false;
            }
            if (space.metric(axis).wraps) {
                // An image counts only if it reaches into the box of the images, so the bounds are cut
                // down to that. A ball may touch the region up to a diameter away from where it touches that box.
                from = Math.min(Math.max(from, images.from[axis] - 2 * index.radius), images.to[axis]) - margin;
                to = Math.max(Math.min(to, images.to[axis] + 2 * index.radius), images.from[axis]) + margin;
            }
            if (space.isDouble) {
                projection.cover(bounds, axis, from, to, 0);
            } else {
                bounds.wrapSideOutward(axis, from, to);
            }
        }
        return true;
    }

    @Override
    public double rank(double[] from, double[] to) {
        for (int axis = 0; axis < space.dimensions; axis++) {
            double room = Math.max(-from[axis], to[axis]) * ROUNDING + space.reach(0);
            images.low[axis] = projection.toWorld(axis, from[axis] - room, -1);
            images.high[axis] = projection.toWorld(axis, to[axis] + room, 1);
        }
        testsCells = true;
        return touchesAnyImage(0) ? 0 : OUTSIDE;
    }

    @Override
    public boolean holds(double[] from, double[] to) {
        for (int axis = 0; axis < space.dimensions; axis++) {
            cellsLow[axis] = projection.toWorld(axis, from[axis], -1);
            cellsHigh[axis] = projection.toWorld(axis, to[axis], 1);
        }
        cutting = 0;
        for (int plane = 0; plane < region.count; plane++) {
            cutting |=
                    (long) (1 - Bits.oneIfAtLeast(region.valueAt(plane, /* low= */ cellsHigh, /* high= */ cellsLow), 0))
                            << plane;
        }
        return cutting == 0;
    }

    @Override
    int keepSlotsInside(SortedTable table, boolean isAtSeam, int[] slots, int count) {
        if (space.isDouble || runsThroughSeam || (isAtSeam && table.kind != ShapeKind.POINTS)) {
            return keepTouching(table, slots, count);
        }
        int tested = 0;
        for (int plane = 0; plane < region.count && count > 0; plane++) {
            if ((cutting >> plane & 1) != 0) {
                count = keepInsidePlane(plane, table, slots, count);
                tested++;
            }
        }
        int kept = 0;
        for (int i = 0, inDoubt = tested > 1 ? ANCHOR_OUTSIDE : 0; i < count; i++) {
            int slot = slots[i] & ~ANCHOR_OUTSIDE;
            boolean isInside = (slots[i] & inDoubt) == 0 || touches(table, slot);
            slots[kept] = slot;
            kept += isInside ? 1 : 0;
        }
        return kept;
    }

    /** One plane's part of {@link ConvexRegion#mayTouch}, without a branch on the answer. */
    private int keepInsidePlane(int plane, SortedTable table, int[] slots, int count) {
        MemorySegment words = sorted.slots;
        boolean is3D = space.is3D;
        boolean hasRadii = table.kind == ShapeKind.BALLS;
        boolean areBoxes = table.kind == ShapeKind.BOXES;
        double a = region.normal(plane, 0);
        double b = region.normal(plane, 1);
        double c = region.normal(plane, 2);
        double d = region.constant(plane);
        double normalSquared = region.normalSquared(plane);
        long xs = sorted.lowX + (a > 0 ? sorted.toHighs(table.kind) : 0);
        long ys = sorted.lowY + (b > 0 ? sorted.toHighs(table.kind) : 0);
        long zs = sorted.lowZ + (c > 0 ? sorted.toHighs(table.kind) : 0);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int slot = slots[i] & ~ANCHOR_OUTSIDE;
            double z = is3D ? getFloat(words, zs + slot) : 0;
            double radius = hasRadii ? getFloat(words, sorted.radii + slot) : 0;
            double value = a * getFloat(words, xs + slot) + b * getFloat(words, ys + slot) + c * z + d;
            double atAnchor = areBoxes
                    ? a * sorted.anchor(slot, 0) + b * sorted.anchor(slot, 1) + c * sorted.anchor(slot, 2) + d
                    : value;
            slots[kept] = slots[i] | (ANCHOR_OUTSIDE & (Bits.oneIfAtLeast(atAnchor, 0) - 1));
            kept += Bits.oneIfAtLeast(value, 0) | Bits.oneIfAtLeast(radius * radius * normalSquared, value * value);
        }
        return kept;
    }

    @Override
    boolean touches(int id) {
        images.setDifference(entry, Vectors.ORIGIN, Vectors.ORIGIN);
        testsCells = false;
        return touchesAnyImage(entry.radius);
    }

    @Override
    boolean touchesImage(double radius) {
        return testsCells
                ? region.mayTouch(images.low, images.high, radius)
                : region.touches(images.low, images.high, radius);
    }
}
