package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.scan.Kernel.NO_ROOM;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.PointChains;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/** Finds a probe's matches among the points on chains. Each method returns false if the sink stopped it. */
final class PointScan {
    /** Walking a cell costs about as much as testing this many points in id order. */
    private static final int POINTS_PER_CELL = 2;

    private final Space space;
    private final Entries entries;
    private final int step = Loops.step();
    private final PointChains chains;
    private final CellMap cellMap;
    private final int capacity;
    private final Filters filters;
    private final IdScan byId;
    private final ListWalk frontier;
    private final int[] found;
    private final Window window;
    private final CellBox cells = new CellBox();
    private final CellBox filled = new CellBox();

    PointScan(Store store, Filters filters, IdScan byId, ListWalk frontier, int[] scratch) {
        this.filters = filters;
        this.byId = byId;
        this.frontier = frontier;
        space = store.space;
        entries = store.entries;
        chains = store.points;
        cellMap = chains.cellMap;
        capacity = store.capacity;
        found = scratch;
        window = new Window(store.space);
    }

    /**
     * Finds the matches of a point's probe, like {@link #scan}. It takes the short way where it can: a few cells in
     * the plane, no mask or seam in the way, and room in the caller's buffer.
     */
    boolean scanAroundPoint(Probe probe, Collector collector) {
        if (!cellMap.is3D && chains.bounds.isAllOn(filters.layerMask) && filters.predicate == null) {
            window.setAround(probe, space.reach(probe.distance), 0, 0, 0);
            if (!window.isAtSeam()) {
                if (window.misses(chains.bounds)) {
                    return true;
                }
                cellMap.cellsUnder(window, cells);
                int end = cellMap.isSmall(cells)
                        ? walkInto(collector.ids, collector.count, collector.room, probe)
                        : NO_ROOM;
                if (end != NO_ROOM) {
                    collector.count = filters.dropExcluded(collector.ids, collector.count, end);
                    return true;
                }
            }
        }
        return scan(probe, null, collector);
    }

    /** Walks and tests in one loop, in the order of a {@link ListWalk}. */
    private int walkInto(int[] out, int count, int room, Probe ball) {
        int[] heads = listHeads();
        // One segment, not a column each: the JIT would check the lifetime of each in the loop.
        MemorySegment words = Segments.checked(entries.words);
        int limit = Bits.limit(ball.distance);
        int a = heads[0];
        int b = heads[1];
        // Only a racing writer can make a chain longer than the capacity.
        int left = capacity;
        for (int taken = 2; (a | b) >= 0; left--) {
            if (count + 1 >= room || left < 0) {
                return NO_ROOM;
            }
            assert StepCounter.add(2);
            int afterA = getInt(words, chains.nextAt + a);
            int afterB = getInt(words, chains.nextAt + b);
            int hitA = oneIfWithin(words, a, ball, limit);
            int hitB = oneIfWithin(words, b, ball, limit);
            out[count] = a;
            out[count + hitA] = b;
            count += hitA + hitB;
            a = ListWalk.follow(afterA, heads[taken]);
            taken += Bits.oneIfNegative(afterA);
            b = ListWalk.follow(afterB, heads[taken]);
            taken += Bits.oneIfNegative(afterB);
        }
        for (int id = Math.max(a, b); id >= 0; id = getInt(words, chains.nextAt + id), left--) {
            if (count >= room || left < 0) {
                return NO_ROOM;
            }
            assert StepCounter.add(1);
            int hit = oneIfWithin(words, id, ball, limit);
            out[count] = id;
            count += hit;
        }
        return count;
    }

    private int oneIfWithin(MemorySegment words, int id, Probe ball, int limit) {
        float dx = getFloat(words, entries.centerAt + id) - ball.lowX;
        float dy = getFloat(words, entries.centerAt + entries.stride + id) - ball.lowY;
        return Bits.oneIfNegative(Bits.within(dx * dx + dy * dy, limit));
    }

    private int[] listHeads() {
        assert StepCounter.add((long) cells.cells());
        frontier.reset();
        for (int y = cells.firstY; y <= cells.lastY; y += step) {
            int row = cellMap.row(y, 0);
            frontier.offerRow(chains, cellMap.bucket(cells.firstX, row), cellMap.bucket(cells.lastX, row));
        }
        return frontier.seal();
    }

    /** Unless {@code only} is null, it looks at the points in those cells alone. */
    boolean scan(Probe probe, CellBox only, Sink sink) {
        if ((chains.bounds.layers & filters.layerMask) == 0) {
            return true;
        }
        window.set(probe, chains.bounds);
        for (int image = Window.UNSHIFTED; image >= 0; image = window.moveOn(image)) {
            if (!window.misses(chains.bounds) && !scanWindow(probe, only, sink)) {
                return false;
            }
        }
        return true;
    }

    private boolean scanWindow(Probe probe, CellBox only, Sink sink) {
        cellMap.cellsUnder(window, cells);
        if (only != null && !cells.clip(only)) {
            return true;
        }
        if (!cellMap.isSmall(cells)) {
            cellMap.cellsUnder(chains.bounds, filled);
            if (!cells.clip(filled)) {
                return true;
            }
            if (!Cover.isWalkable(cellMap, cells, chains.size() / POINTS_PER_CELL)) {
                return scanEveryPoint(probe, only, sink);
            }
        }
        return walkCells(probe, cellMap.isHashed ? only : null, sink);
    }

    private boolean walkCells(Probe probe, CellBox only, Sink sink) {
        assert StepCounter.add((long) cells.cells());
        frontier.reset();
        for (int y = cells.firstY, z = cells.firstZ; ; ) {
            int row = cellMap.row(y, z);
            int last = cellMap.bucket(cells.lastX, row);
            for (int bucket = cellMap.bucket(cells.firstX, row); bucket != ListWalk.ROW_ENDED; ) {
                bucket = frontier.offerRow(chains, bucket, last);
                if (frontier.isFull() && !walkLists(probe, only, sink)) {
                    return false;
                }
            }
            if (y++ == cells.lastY) {
                y = cells.firstY;
                if (z++ == cells.lastZ) {
                    return walkLists(probe, only, sink);
                }
            }
        }
    }

    private boolean walkLists(Probe probe, CellBox only, Sink sink) {
        while (!frontier.isEmpty()) {
            if (!emit(probe, only, frontier.walk(chains.next, capacity, found), sink)) {
                return false;
            }
        }
        return true;
    }

    private boolean scanEveryPoint(Probe probe, CellBox only, Sink sink) {
        for (int from = 0, count; (count = chains.members.list(from, found, found.length)) > 0; ) {
            from = found[count - 1] + 1;
            if (!emit(probe, only, count, sink)) {
                return false;
            }
        }
        return true;
    }

    private boolean emit(Probe probe, CellBox only, int count, Sink sink) {
        count = filters.sift(chains.bounds, found, byId.keepMatchingPoints(probe, found, count));
        if (window.isAtSeam()) { // images may share cells, but no point
            count = byId.keepAnchoredIn(window, found, count);
        }
        if (only != null) {
            count = byId.keepAnchoredIn(cellMap, only, found, count);
        }
        return count == 0 || sink.take(found, count);
    }
}
