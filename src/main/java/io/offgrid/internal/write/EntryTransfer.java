package io.offgrid.internal.write;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.WorldAxis;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.Store;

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
        if (source.space.isDouble && !store.space.isDouble) {
            throw new IllegalArgumentException(
                    "source is in double, and this grid would round it to float; copy it into a DoubleGrid"
                            + store.space.dimensions + "D");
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
        double low = low(source, id, axis);
        double high = high(source, id, axis);
        double length = 2 * (source.world.halfSize(id, axis) + source.world.radius(id));
        if (length > 0 || low < high) {
            store.checkAllowsBodies();
        }
        double period = store.space.rounded(store.space.world(axis).period);
        if (length > period) {
            throw Checks.invalid(
                    "the length of id " + id + " in source",
                    length,
                    "a body cannot be longer than a wrapped axis, so use a period above " + Checks.text(period));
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
        WorldAxis from = source.space.world(axis);
        WorldAxis to = store.space.world(axis);
        return from.equals(to) || (!from.wraps && !to.wraps);
    }

    /** A box that fills a wrapped axis is stored as the axis itself, wherever its center is. */
    private static boolean fillsAxis(Store source, int id, int axis) {
        WorldAxis metric = source.space.world(axis);
        return metric.wraps && source.world.high(id, axis) == metric.max;
    }

    private static double low(Store source, int id, int axis) {
        return fillsAxis(source, id, axis)
                ? source.space.rounded(source.world.center(id, axis) - source.world.halfSize(id, axis))
                : source.world.unwrappedLow(id, axis);
    }

    private static double high(Store source, int id, int axis) {
        return fillsAxis(source, id, axis)
                ? source.space.rounded(source.world.center(id, axis) + source.world.halfSize(id, axis))
                : source.world.unwrappedHigh(id, axis);
    }

    /** Fills an empty grid from a checked source, and leaves the entries in no index. */
    void copy(Store source) {
        Entries from = source.entries;
        entries.present.addAll(from.present);

        for (int id = source.nextId(0); id != IdSet.NONE; id = source.nextId(id + 1)) {
            entries.setLayers(id, from.layers(id));
            for (int axis = 0; axis < store.space.dimensions; axis++) {
                copySide(source, id, axis);
            }
            if (entries.hasBodies) {
                store.world.setRadius(id, source.world.radius(id));
            }
        }
        entries.copyHistoryFrom(from);
    }

    private void copySide(Store source, int id, int axis) {
        WorldAxis along = store.space.world(axis);
        double start = source.world.low(id, axis);
        double end = source.world.high(id, axis);
        if (!measuresAlike(source, axis)) {
            double low = low(source, id, axis);
            double high = high(source, id, axis);
            start = along.arcStart(low, high);
            end = along.arcEnd(low, high);
        }
        store.world.setSide(
                id, axis, start, end, along.image(source.world.center(id, axis)), source.world.halfSize(id, axis));
    }
}
