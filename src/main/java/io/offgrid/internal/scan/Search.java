package io.offgrid.internal.scan;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.store.BodyLevels;
import io.offgrid.internal.store.Index;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Finds the entries that match a probe, each once, and sends those that pass the layer mask and the excluded id to a
 * sink. Every query is built on it. Each method that takes a sink returns false if the sink stopped it.
 */
public final class Search {
    public final Filters filters;
    public final TableScan tables;
    public final IdScan byId;

    /** The most ids that a sink gets at once. */
    public final int batchLength;

    /** Scratch for a sink, with a value for each id of a batch. */
    public final float[] keys;

    final BodyScan bodies;

    private final Store store;
    private final SortedSlots sorted;
    private final PointScan points;
    private final Window window;

    public Search(Store store, EpochMarks marks) {
        this.store = store;
        sorted = store.sorted;
        batchLength = Batches.sizeFor(store.capacity, Batches.SIZE) + Batches.PADDING;
        int[] batch = new int[batchLength];
        keys = new float[batchLength];
        var frontier = new ListWalk();
        filters = new Filters(store);
        byId = new IdScan(store, batchLength);
        tables = new TableScan(store, filters, byId, batch);
        points = new PointScan(store, filters, byId, frontier, batch);
        bodies = new BodyScan(store, filters, byId, frontier, marks, batch);
        window = new Window(store.space);
    }

    public boolean find(Probe probe, Sink sink) {
        for (int index = 0; index < sorted.tableCount; index++) {
            if (!tables.scan(sorted.tables[index], probe, 0, null, sink)) {
                return false;
            }
        }
        return findChainedPoints(probe, sink) && findChainedBodies(probe, sink);
    }

    /** Like {@link #find}, and faster, for a probe around a point. */
    public boolean findAroundPoint(Probe probe, Collector collector) {
        assert probe.isRound() && probe.radius == 0 && !probe.comparesEdges;
        for (int index = 0; index < sorted.tableCount; index++) {
            if (!tables.scanAroundPoint(sorted.tables[index], probe, null, collector)) {
                return false;
            }
        }
        return (store.points.members.size() == 0 || points.scanAroundPoint(probe, collector))
                && findChainedBodies(probe, collector);
    }

    public boolean findChainedPoints(Probe probe, Sink sink) {
        return store.points.members.size() == 0 || points.scan(probe, null, sink);
    }

    public boolean findChainedBodies(Probe probe, Sink sink) {
        return store.bodies.members.size() == 0 || bodies.scan(store.bodies.all, probe, null, sink);
    }

    /** Looks in one part, and unless {@code only} is null, at the entries anchored in those of its cells. */
    public boolean findIn(Index part, Probe probe, CellBox only, Sink sink) {
        if (part instanceof SortedTable table) {
            return tables.scan(table, probe, 0, only, sink);
        }
        return part instanceof BodyLevels levels
                ? bodies.scan(levels, probe, only, sink)
                : points.scan(probe, only, sink);
    }

    /** False only if nothing matches. It takes constant time, however large the probe. */
    public boolean mayMatch(Probe probe) {
        for (int index = 0; index < store.partCount(); index++) {
            Index part = store.part(index);
            if ((part.bounds.layers & filters.layerMask) != 0
                    && (part instanceof SortedTable table ? tables.mayMatch(table, probe) : reaches(probe, part))) {
                return true;
            }
        }
        return false;
    }

    private boolean reaches(Probe probe, Index part) {
        window.set(probe, part.bounds);
        return window.isAtSeam() || !window.misses(part.bounds);
    }
}
