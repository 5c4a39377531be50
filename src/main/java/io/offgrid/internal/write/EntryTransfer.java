package io.offgrid.internal.write;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.setFloat;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.store.UnwrappedEdges;

/** Copies the entries of a grid with another capacity, other axes or other cells. */
final class EntryTransfer {
    private final Store store;
    private final Entries entries;

    EntryTransfer(Store store) {
        this.store = store;
        entries = store.entries;
    }

    /** Throws unless this grid can hold every entry of the source. */
    void check(Store source) {
        source.memory.checkAccess();
        if (source.space.dimensions != store.space.dimensions) {
            throw new IllegalArgumentException(
                    "source is " + source.space.dimensions + "D; copy from a " + store.space.dimensions + "D grid");
        }
        int endId = source.entries.present.end();
        if (endId > store.capacity) {
            throw Checks.badId("the highest id of source", endId - 1, store.capacity);
        }
        for (int id = source.nextId(0); source.entries.hasBodies && id != IdSet.NONE; id = source.nextId(id + 1)) {
            for (int axis = 0; axis < store.space.dimensions; axis++) {
                checkSide(source, id, axis);
            }
        }
    }

    private void checkSide(Store source, int id, int axis) {
        float low = low(source, id, axis);
        float high = high(source, id, axis);
        float length = 2 * (source.entries.halfSize(id, axis) + source.entries.radius(id));
        if (length > 0 || low < high) {
            store.checkAllowsBodies();
        }
        float period = store.space.metric(axis).period;
        if (length > period) {
            throw Checks.invalid(
                    "the length of id " + id + " in source",
                    length,
                    "a body cannot be longer than a wrapped axis, so use a period above " + period);
        }
        if (!measuresAlike(source, axis) && !(Checks.isStorable(low) && Checks.isStorable(high))) {
            throw Checks.invalid(
                    "an edge of id " + id + " in source",
                    Checks.isStorable(low) ? high : low,
                    "keep bodies between -1e18 and 1e18");
        }
    }

    /** Whether stored values mean the same in both grids. */
    private boolean measuresAlike(Store source, int axis) {
        AxisMetric from = source.space.metric(axis);
        AxisMetric to = store.space.metric(axis);
        return from.equals(to) || (!from.wraps && !to.wraps);
    }

    /** A box that fills a wrapped axis is stored as the axis itself, wherever its center is. */
    private static boolean fillsAxis(Store source, int id, int axis) {
        AxisMetric metric = source.space.metric(axis);
        return metric.wraps && getFloat(source.entries.highs[axis], id) == metric.max;
    }

    private static float low(Store source, int id, int axis) {
        return fillsAxis(source, id, axis)
                ? source.entries.coordinate(id, axis) - source.entries.halfSize(id, axis)
                : UnwrappedEdges.low(source, id, axis);
    }

    private static float high(Store source, int id, int axis) {
        return fillsAxis(source, id, axis)
                ? source.entries.coordinate(id, axis) + source.entries.halfSize(id, axis)
                : UnwrappedEdges.high(source, id, axis);
    }

    /** Fills an empty grid from a checked source, and leaves the entries in no index. */
    void copy(Store source) {
        Entries from = source.entries;
        entries.present.addAll(from.present);

        for (int id = source.nextId(0); id != IdSet.NONE; id = source.nextId(id + 1)) {
            entries.setLayers(id, from.layers(id));
            for (int axis = 0; axis < store.space.dimensions; axis++) {
                setFloat(entries.centers[axis], id, store.space.metric(axis).image(from.coordinate(id, axis)));
                if (entries.hasBodies) {
                    copySide(source, id, axis);
                }
            }
            if (entries.hasBodies) {
                setFloat(entries.radii, id, from.radius(id));
            }
        }
        entries.copyHistoryFrom(from);
    }

    private void copySide(Store source, int id, int axis) {
        setFloat(entries.halfSizes[axis], id, source.entries.halfSize(id, axis));
        if (measuresAlike(source, axis)) {
            setFloat(entries.lows[axis], id, getFloat(source.entries.lows[axis], id));
            setFloat(entries.highs[axis], id, getFloat(source.entries.highs[axis], id));
        } else {
            AxisMetric metric = store.space.metric(axis);
            float low = low(source, id, axis);
            float high = high(source, id, axis);
            setFloat(entries.lows[axis], id, metric.arcStart(low, high));
            setFloat(entries.highs[axis], id, metric.arcEnd(low, high));
        }
    }
}
