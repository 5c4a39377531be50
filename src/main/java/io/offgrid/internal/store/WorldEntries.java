package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getDouble;
import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.setDouble;
import static io.offgrid.internal.base.Segments.setFloat;

import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.Projection;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.WorldShape;
import java.lang.foreign.MemorySegment;

/**
 * The shape of each entry in the caller's own coordinates. In a grid in float these are the columns of {@link Entries}.
 *
 * <p>A grid in double keeps a <i>record</i> of doubles for each id, so that testing an entry reads one place in memory.
 * It holds the low edges, and with bodies also the high edges, the radius, the center and the half sizes.
 */
public final class WorldEntries {
    public final Projection projection;

    /** The records. It is empty in a grid in float. */
    public final MemorySegment records;

    /** The doubles in a record. */
    public final int recordSize;

    // Where each value begins in a record. Without bodies, both edges are the center.
    private final int highAt;
    private final int radiusAt;
    private final int centerAt;
    private final int halfSizeAt;

    private final Space space;
    private final Entries entries;

    WorldEntries(Slab slab, Space space, Entries entries, int capacity) {
        this.space = space;
        this.entries = entries;
        projection = new Projection(space);
        int dimensions = space.dimensions;
        highAt = entries.hasBodies ? dimensions : 0;
        radiusAt = 2 * dimensions;
        centerAt = entries.hasBodies ? radiusAt + 1 : 0;
        halfSizeAt = centerAt + dimensions;
        recordSize = entries.hasBodies ? halfSizeAt + dimensions : dimensions;
        records = space.isDouble ? slab.take(2L * recordSize * capacity) : MemorySegment.NULL;
    }

    private double get(int id, int at) {
        return getDouble(records, (long) id * recordSize + at);
    }

    /** Returns whether the value changed. */
    private boolean set(int id, int at, double value) {
        boolean changes = get(id, at) != value;
        setDouble(records, (long) id * recordSize + at, value);
        return changes;
    }

    public double center(int id, int axis) {
        return space.isDouble ? get(id, centerAt + axis) : entries.coordinate(id, axis);
    }

    public double low(int id, int axis) {
        return space.isDouble ? get(id, axis) : entries.anchor(id, axis);
    }

    public double high(int id, int axis) {
        return space.isDouble ? get(id, highAt + axis) : getFloat(entries.highs[axis], id);
    }

    public double halfSize(int id, int axis) {
        return space.isDouble && entries.hasBodies ? get(id, halfSizeAt + axis) : entries.halfSize(id, axis);
    }

    public double radius(int id) {
        return space.isDouble && entries.hasBodies ? get(id, radiusAt) : entries.radius(id);
    }

    /**
     * The low edge as that of a plain interval around the center. It is a period lower if the seam lies between the
     * two.
     */
    public double unwrappedLow(int id, int axis) {
        double low = low(id, axis);
        return low > high(id, axis)
                ? Math.min(center(id, axis), isPastSeam(id, axis) ? shifted(low, axis, -1) : low)
                : low;
    }

    /** The same for the high edge. */
    public double unwrappedHigh(int id, int axis) {
        double high = high(id, axis);
        return low(id, axis) > high
                ? Math.max(center(id, axis), isPastSeam(id, axis) ? high : shifted(high, axis, 1))
                : high;
    }

    private double shifted(double edge, int axis, int periods) {
        return space.rounded(edge + periods * space.rounded(space.world(axis).period));
    }

    /** Rounding may leave a center just outside its arc, so this asks which end is nearer. */
    private boolean isPastSeam(int id, int axis) {
        return center(id, axis) - high(id, axis) < low(id, axis) - center(id, axis);
    }

    /** Loads an entry of a grid in double. */
    public void loadShape(int id, WorldShape into) {
        into.low[0] = get(id, 0);
        into.low[1] = get(id, 1);
        into.high[0] = get(id, highAt);
        into.high[1] = get(id, highAt + 1);
        if (space.is3D) {
            into.low[2] = get(id, 2);
            into.high[2] = get(id, highAt + 2);
        }
        into.radius = entries.hasBodies ? get(id, radiusAt) : 0;
    }

    /**
     * Stores an entry's extent along one axis, and returns whether an edge may have changed. A grid in float does not
     * compare, and always returns true.
     */
    public boolean setSide(int id, int axis, double low, double high, double center, double halfSize) {
        if (!space.isDouble) {
            setFloat(entries.centers[axis], id, (float) center);
            if (entries.hasBodies) {
                setFloat(entries.lows[axis], id, (float) low);
                setFloat(entries.highs[axis], id, (float) high);
                setFloat(entries.halfSizes[axis], id, (float) halfSize);
            }
            return true;
        }
        boolean changes = set(id, axis, low);
        if (entries.hasBodies) {
            changes |= set(id, highAt + axis, high);
            set(id, centerAt + axis, center);
            set(id, halfSizeAt + axis, halfSize);
        }
        return changes;
    }

    /** Like {@link #setSide}, for a grid with bodies. */
    public boolean setRadius(int id, double radius) {
        if (!space.isDouble) {
            setFloat(entries.radii, id, (float) radius);
            return true;
        }
        return set(id, radiusAt, radius);
    }

    /** The entries must have been copied. */
    void copyFrom(WorldEntries other) {
        if (space.isDouble) {
            projection.copyFrom(other.projection);
            entries.present.copyColumn(other.records, records, 0, 2 * recordSize);
        }
    }
}
