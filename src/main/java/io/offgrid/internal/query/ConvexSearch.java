package io.offgrid.internal.query;

import static io.offgrid.internal.base.Segments.getFloat;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.scan.Collector;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * Finds the entries that no plane has wholly on its outer side. A large body can pass that test far from where the
 * planes meet, so the region has no bounding box, and the pyramid alone narrows the search.
 */
public final class ConvexSearch extends RegionSearch {
    /** Far more than the rounding of the edges of a box of cells, and of a plane's value there. */
    private static final double ROUNDING = 0x1p-40;

    private final Entries entries;
    private final SortedSlots sorted;

    private final Shape entry;

    // The box being tested, by axis.
    private final double[] from = new double[3];
    private final double[] to = new double[3];

    /** The caller's array, of which {@link #length} values are in use. */
    private float[] planes;

    private int length;

    /** {@link #holds} sets a bit here for each plane that may cut the box. Planes 64 apart share a bit. */
    private long cutting;

    public ConvexSearch(Store store, MatchCursor matches, Collector collector) {
        super(store, matches, collector);
        entries = store.entries;
        sorted = store.sorted;
        entry = new Shape(space);
    }

    public void run(float[] planes, int count, int[] out) {
        int stride = space.dimensions + 1;
        int most = Checks.notNull("planes", planes).length / stride;
        if (count < 0 || count > most) {
            throw new IllegalArgumentException(
                    "count is " + count + "; use 0 to " + most + ", or give planes " + stride + " values for each");
        }
        for (int i = 0; i < count * stride; i++) {
            if (!Float.isFinite(planes[i])) {
                throw Checks.invalid("planes[" + i + "]", planes[i], "use a finite number, or leave that plane out");
            }
        }
        this.planes = planes;
        length = count * stride;
        float far = Float.POSITIVE_INFINITY;
        bounds.touchingBox(-far, -far, space.is3D ? -far : 0, far, far, space.is3D ? far : 0);
        collect(out);
    }

    @Override
    public double rank(double[] low, double[] high) {
        // A box that is anchored before a seam may have its center after it, and then lies a period lower.
        int seams = seamsReached(high);
        int shifted = 0;
        do {
            for (int axis = 0; axis < space.dimensions; axis++) {
                double shift = (shifted >> axis & 1) == 0 ? 0 : period(space.metric(axis));
                double room = room(low[axis], high[axis]);
                from[axis] = low[axis] - shift - room;
                to[axis] = high[axis] - shift + room;
            }
            if (passes(from, to, 0)) {
                return 0;
            }
            shifted = (shifted - seams) & seams; // This counts through the subsets of those axes.
        } while (shifted != 0);
        return OUTSIDE;
    }

    @Override
    public boolean holds(double[] low, double[] high) {
        cutting = seamsReached(high) == 0 ? 0 : -1;
        for (int plane = 0, at = 0; at < length; plane++, at += space.dimensions + 1) {
            // With its edges swapped, a box is tested by the corner that is farthest out.
            cutting |= (long) (1 - Bits.oneIfAtLeast(valueAt(at, /* low= */ high, /* high= */ low), 0)) << plane;
        }
        return cutting == 0;
    }

    @Override
    void startTable() {
        cutting = -1;
    }

    @Override
    int keepSlotsInside(SortedTable table, int[] slots, int count) {
        if (table.kind == ShapeKind.BOXES && space.wraps) { // A slot has no exact edges for a box across a seam.
            return keepInsideByIds(slots, count);
        }
        for (int plane = 0, at = 0; at < length && count > 0; plane++, at += space.dimensions + 1) {
            if ((cutting >> plane & 1) != 0) {
                count = keepInsidePlane(at, table, slots, count);
            }
        }
        return count;
    }

    /** The test of {@link #passes}, without a branch on the answer. */
    private int keepInsidePlane(int at, SortedTable table, int[] slots, int count) {
        MemorySegment words = sorted.slots;
        boolean is3D = space.is3D;
        boolean hasRadii = table.kind == ShapeKind.BALLS;
        double a = planes[at];
        double b = planes[at + 1];
        double c = is3D ? planes[at + 2] : 0;
        double d = planes[at + space.dimensions];
        double normalSquared = normalSquared(at);
        long xs = sorted.lowX + (a > 0 ? sorted.toHighs(table.kind) : 0);
        long ys = sorted.lowY + (b > 0 ? sorted.toHighs(table.kind) : 0);
        long zs = sorted.lowZ + (c > 0 ? sorted.toHighs(table.kind) : 0);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int slot = slots[i];
            double z = is3D ? getFloat(words, zs + slot) : 0;
            double radius = hasRadii ? getFloat(words, sorted.radii + slot) : 0;
            double value = a * getFloat(words, xs + slot) + b * getFloat(words, ys + slot) + c * z + d;
            slots[kept] = slot;
            kept += Bits.oneIfAtLeast(value, 0) | Bits.oneIfAtLeast(radius * radius * normalSquared, value * value);
        }
        return kept;
    }

    private double room(double low, double high) {
        return Math.max(-low, high) * ROUNDING + space.reach(0);
    }

    /** A bit for each axis along which a body that ends here may cross the seam. */
    private int seamsReached(double[] high) {
        int seams = 0;
        for (int axis = 0; space.wraps && entries.hasBodies && axis < space.dimensions; axis++) {
            AxisMetric metric = space.metric(axis);
            seams |= metric.wraps && high[axis] + space.reach(0) >= metric.max ? 1 << axis : 0;
        }
        return seams;
    }

    private static double period(AxisMetric metric) {
        return (double) metric.max - metric.min;
    }

    @Override
    int oneIfInside(int id) {
        entries.loadShape(id, entry);
        for (int axis = 0; axis < space.dimensions; axis++) {
            from[axis] = entry.low(axis);
            to[axis] = entry.high(axis);
            if (from[axis] > to[axis]) { // A box across a seam is unwrapped around its center, as a ball is.
                if (entries.coordinate(id, axis) >= from[axis]) {
                    to[axis] += period(space.metric(axis));
                } else {
                    from[axis] -= period(space.metric(axis));
                }
            }
        }
        return passes(from, to, entry.radius) ? 1 : 0;
    }

    /**
     * Whether no plane has all of a rounded box outside. Each step of the sum is monotone despite rounding, so a box
     * passes whenever one within it does.
     */
    private boolean passes(double[] low, double[] high, double radius) {
        for (int at = 0; at < length; at += space.dimensions + 1) {
            double value = valueAt(at, low, high);
            if (value < 0 && value * value > radius * radius * normalSquared(at)) {
                return false;
            }
        }
        return true;
    }

    /** The value of the plane that begins at an index, at the corner of a box that is farthest in. */
    private double valueAt(int at, double[] low, double[] high) {
        double a = planes[at];
        double b = planes[at + 1];
        double c = space.is3D ? planes[at + 2] : 0;
        return a * (a > 0 ? high[0] : low[0])
                + b * (b > 0 ? high[1] : low[1])
                + c * (c > 0 ? high[2] : low[2])
                + planes[at + space.dimensions];
    }

    private double normalSquared(int at) {
        double a = planes[at];
        double b = planes[at + 1];
        double c = space.is3D ? planes[at + 2] : 0;
        return a * a + b * b + c * c;
    }
}
