package io.offgrid.internal.scan;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.store.LayerPyramid;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Finds a probe's matches in one table of the runs: it covers each image of the probe's window with ranges of slots,
 * and runs a kernel over them. Methods that take a sink return false if it stopped them.
 */
public final class TableScan {
    private static final int MAX_RANGES = 32;

    /** From this many leaves of a pyramid on, a cover with a rare mask skips the empty ones. */
    private static final int MIN_LEAVES_TO_SKIP = 8;

    private final Space space;
    private final SortedSlots sorted;
    private final Filters filters;
    private final IdScan byId;
    private final Window window;
    private final Cover cover;

    /** Null in a grid too small to have leaves worth skipping. */
    private final PyramidWalk descent;

    private final CellBox cells = new CellBox();
    private final Ranges ranges = new Ranges(MAX_RANGES);
    private final Probes probes = new Probes();
    private final Hits batch = new Hits();

    TableScan(Store store, Filters filters, IdScan byId, int[] scratch) {
        this.filters = filters;
        this.byId = byId;
        space = store.space;
        sorted = store.sorted;
        window = new Window(space);
        cover = new Cover(sorted);
        descent = store.capacity < MIN_LEAVES_TO_SKIP * LayerPyramid.ENTRIES_PER_LEAF ? null : new PyramidWalk(store);
        batch.start(scratch, scratch.length);
    }

    /**
     * Finds the matches of a point's probe, like {@link #scan}. It takes the short way where it can: a direct table of
     * points, no seam in the way, and room for the hits in the caller's buffer or in one batch.
     */
    public boolean scanAroundPoint(SortedTable table, Probe probe, CellBox only, Sink sink) {
        boolean isAllOn = table.bounds.isAllOn(filters.layerMask);
        if (table.kind != ShapeKind.POINTS
                || table.cellMap.isHashed
                || (!isAllOn && only == null && table.pyramid.isRare(filters.layerMask))) {
            return scan(table, probe, 0, only, sink);
        }
        window.setAround(probe, space.reach(probe.distance), 0, 0, 0);
        if (window.isAtSeam()) {
            return scan(table, probe, 0, only, sink);
        }
        table.cellMap.cellsUnder(window, cells);
        if (window.misses(table.bounds) || (only != null && !cells.clip(only))) {
            return true;
        }
        if (isAllOn && sink instanceof Collector collector && filters.predicate == null) {
            int end = ball(table, probe, collector.ids, collector.count, collector.room);
            if (end != Kernel.NO_ROOM) {
                collector.count = filters.dropExcluded(collector.ids, collector.count, end);
                return true;
            }
        } else if (isAllOn || !(sink instanceof Collector)) {
            int end = ball(table, probe, batch.ids, 0, Math.min(batch.ids.length, sink.batchLimit()));
            if (end != Kernel.NO_ROOM) {
                end = filters.sift(table.bounds, batch.ids, end);
                return end == 0 || sink.take(batch.ids, end);
            }
        }
        return scan(table, probe, 0, only, sink);
    }

    private int ball(SortedTable table, Probe probe, int[] out, int count, int length) {
        int room = length - Batches.PADDING;
        int end = sorted.is3D
                ? VectorSupport.KERNEL.ball3D(sorted, table, probe, cells, out, count, room)
                : VectorSupport.KERNEL.ball2D(sorted, table, probe, cells, out, count, room);
        assert StepCounter.add(end == Kernel.NO_ROOM ? 1 : cover.candidates(table, cells));
        return end;
    }

    /** Looks from {@code firstSlot} on, and unless {@code only} is null, at the entries anchored in those cells. */
    public boolean scan(SortedTable table, Probe probe, int firstSlot, CellBox only, Sink sink) {
        if ((table.bounds.layers & filters.layerMask) == 0) {
            return true;
        }
        window.set(probe, table.bounds);
        if (window.isAtSeam()) {
            return scanImages(table, probe, firstSlot, only, sink);
        }
        if (window.misses(table.bounds)) {
            return true;
        }
        probes.set(probe);
        probes.setShifts(Window.NO_SHIFT, Window.NO_SHIFT, Window.NO_SHIFT);
        return scanWindow(table, probe, Match.of(probe, probe.isRound(), table.kind), firstSlot, only, sink);
    }

    private boolean scanImages(SortedTable table, Probe probe, int firstSlot, CellBox only, Sink sink) {
        Match match = Match.of(probe, probe.isRound(), table.kind);
        for (int image = Window.UNSHIFTED; image >= 0; image = window.moveOn(image)) {
            if (window.misses(table.bounds)) {
                continue;
            }
            probes.set(probe);
            for (int axis = 0; axis < space.dimensions; axis++) {
                boolean isEndless = window.isEndless(axis);
                probes.values[Probes.low(axis)] = isEndless ? Float.NEGATIVE_INFINITY : probe.low(axis);
                probes.values[Probes.high(axis)] = isEndless ? Float.POSITIVE_INFINITY : probe.unwrappedHigh(axis);
            }
            probes.setShifts(window.shift(image, 0), window.shift(image, 1), window.shift(image, 2));
            Match here = window.hasEndlessAxis() ? Match.ROUGH : image == Window.UNSHIFTED ? match : match.acrossSeam();
            if (here == Match.ROUGH) {
                probes.applyShifts(1);
            }
            if (!scanWindow(table, probe, here, firstSlot, only, sink)) {
                return false;
            }
        }
        return true;
    }

    private boolean scanWindow(SortedTable table, Probe probe, Match match, int firstSlot, CellBox only, Sink sink) {
        table.cellMap.cellsUnder(window, cells);
        passFilters(table);
        if (only != null) {
            return !cells.clip(only) || scanCells(table, probe, match, cells, table.cellMap.isHashed, firstSlot, sink);
        }
        return skipsLeaves(table)
                ? scanLeaves(table, probe, match, firstSlot, sink)
                : scanCells(table, probe, match, cells, false, firstSlot, sink);
    }

    private void passFilters(SortedTable table) {
        probes.layerMask = filters.layerMask;
        probes.excluded = filters.excluded;
        probes.isFiltered = !table.bounds.isAllOn(filters.layerMask) || filters.excluded != Filters.NO_ID;
    }

    private boolean skipsLeaves(SortedTable table) {
        return table.pyramid.isRare(filters.layerMask)
                && !table.bounds.isAllOn(filters.layerMask)
                && cells.cells() >= MIN_LEAVES_TO_SKIP * table.pyramid.cellsPerLeaf();
    }

    private boolean scanLeaves(SortedTable table, Probe probe, Match match, int firstSlot, Sink sink) {
        descent.start(table, cells, filters.layerMask, Region.EVERYWHERE);
        while (descent.next(Region.EVERYWHERE)) {
            if (!scanCells(table, probe, match, descent.cells, table.cellMap.isHashed, firstSlot, sink)) {
                return false;
            }
        }
        return true;
    }

    /**
     * In a hashed table the rows also hold entries of other cells. {@code isStrict} leaves those out. The probe's distance
     * is read for each batch, so that a sink may narrow it.
     *
     * <p>This is one method so that it is too long for C2 to inline. C2 inlines 15 calls deep, and reading a segment takes
     * seven of them. Deep inside a caller, the reads from here on would become real calls.
     */
    private boolean scanCells(
            SortedTable table, Probe probe, Match match, CellBox rows, boolean isStrict, int firstSlot, Sink sink) {
        boolean isFinal = !isStrict && match != Match.ROUGH;
        int[] found = batch.ids;
        ranges.clear();
        cover.start(table, rows);
        while (cover.hasRanges(table, rows, firstSlot, ranges)) {
            probes.distance = match.distanceFor(probe, probe.radius + table.bounds.radius);
            if (isFinal && sink instanceof Collector collector && collector.takesDirectly()) {
                match.run(sorted, table, ranges, probes, collector);
                continue;
            }
            batch.start(found, Math.min(found.length, sink.batchLimit()));
            if (isFinal && sink instanceof SlotSink reader && !(space.wraps && table.kind == ShapeKind.BOXES)) {
                reader.takeSlots(table, found, match.findSlots(sorted, table, ranges, probes, batch));
                continue;
            }
            match.run(sorted, table, ranges, probes, batch);
            int count = match == Match.ROUGH ? byId.keepMatching(probe, found, batch.count) : batch.count;
            if (isStrict) {
                count = byId.keepAnchoredIn(table.cellMap, rows, found, count);
            }
            if (count > 0 && !sink.take(found, count)) {
                return false;
            }
        }
        return true;
    }

    /** Finds the entries anchored in some cells that a sieve keeps. */
    public boolean sift(SortedTable table, CellBox only, Sieve sieve, Sink sink) {
        int[] found = batch.ids;
        passFilters(table);
        ranges.clear();
        cover.start(table, only);
        while (cover.hasRanges(table, only, 0, ranges)) {
            batch.count = 0;
            Notes.fetch(sorted, probes, batch, sieve.sift(table, found, ranges.drain(found)), false, true);
            int count = batch.count;
            if (table.cellMap.isHashed) {
                count = byId.keepAnchoredIn(table.cellMap, only, found, count);
            }
            if (count > 0 && !sink.take(found, count)) {
                return false;
            }
        }
        return true;
    }

    /** Appends the matches of a group to a block. The group must be at no seam. Returns false if they do not fit. */
    public boolean gather(SortedTable points, Probe group, Block block) {
        window.set(group, points.bounds);
        assert !window.isAtSeam();
        if (window.misses(points.bounds) || (points.bounds.layers & filters.layerMask) == 0) {
            return true;
        }
        points.cellMap.cellsUnder(window, cells);
        if (skipsLeaves(points)) {
            return scan(points, group, 0, null, block);
        }
        int mask = points.bounds.isAllOn(filters.layerMask) ? 0 : filters.layerMask;
        ranges.clear();
        cover.start(points, cells);
        while (!block.isOverfull() && cover.hasRanges(points, cells, 0, ranges)) {
            VectorSupport.KERNEL.gather(sorted, ranges, group, mask, block);
            ranges.clear();
        }
        return !block.isOverfull();
    }

    /** False only if no entry of the table can match. */
    public boolean mayMatch(SortedTable table, Probe probe) {
        window.set(probe, table.bounds);
        for (int image = Window.UNSHIFTED; image >= 0; image = window.moveOn(image)) {
            if (!window.misses(table.bounds)) {
                table.cellMap.cellsUnder(window, cells);
                if ((table.pyramid.layersIn(cells) & filters.layerMask) != 0) {
                    return true;
                }
            }
        }
        return false;
    }
}
