package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getFloat;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.store.BodyChains;
import io.offgrid.internal.store.BodyLevels;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * Finds a probe's matches among the bodies on chains: it walks the lists of each level under the probe, tests the bodies
 * and skips those it has marked. Each method returns false if the sink stopped it.
 */
final class BodyScan {
    /** Up to this many cells are walked without a second thought. */
    private static final int FEW_CELLS = 16;

    /** Walking a cell costs about as much as testing this many bodies in id order, since each is in several. */
    private static final int BODIES_PER_CELL = 4;

    final EpochMarks marks;

    private final Space space;
    private final Entries entries;
    private final BodyChains chains;
    private final long linkCount;
    private final Filters filters;
    private final IdScan byId;
    private final ListWalk frontier;
    private final int[] found;
    private final Window window;
    private final CellMap cellMap;
    private final CellBox cells = new CellBox();
    private final int step = Loops.step();

    BodyScan(Store store, Filters filters, IdScan byId, ListWalk frontier, EpochMarks marks, int[] scratch) {
        this.filters = filters;
        this.byId = byId;
        this.frontier = frontier;
        this.marks = marks;
        space = store.space;
        entries = store.entries;
        chains = store.bodies;
        linkCount = (long) store.capacity << chains.linkBits;
        found = scratch;
        window = new Window(space);
        cellMap = chains.all.cellMap;
    }

    /** Unless {@code only} is null, it looks at the bodies anchored in those cells alone. */
    boolean scan(BodyLevels part, Probe probe, CellBox only, Sink sink) {
        window.set(probe, part.bounds);
        return (!window.isAtSeam() && window.misses(part.bounds)) || scanNear(part, probe, only, sink);
    }

    private boolean scanNear(BodyLevels part, Probe probe, CellBox only, Sink sink) {
        int levels = part.levels & chains.levelsInUse();
        if (levels == 0 || (part.bounds.layers & filters.layerMask) == 0) {
            return true;
        }
        window.setAround(probe, space.reach(probe.distance + probe.radius), 0, 0, 0);
        if (isTooWide(part, only, Integer.numberOfTrailingZeros(levels))) {
            return scanEveryBody(part, probe, only, sink);
        }
        marks.forgetAll();
        frontier.reset();
        // A body that crosses a seam is listed on both sides, and the marks drop it when it comes again.
        for (int image = Window.UNSHIFTED; ; cover(part, only)) {
            for (int rest = levels; rest != 0; rest &= rest - 1) {
                if (!walkLevel(Integer.numberOfTrailingZeros(rest), part, probe, only, sink)) {
                    return false;
                }
            }
            if (only != null || (image = window.moveOn(image)) < 0) {
                return walkLists(part, probe, only, sink);
            }
        }
    }

    /** Covers the window's first image, and tells whether looking at every body is cheaper. */
    private boolean isTooWide(BodyLevels part, CellBox only, int finestLevel) {
        cover(part, only);
        if (cellMap.isSmall(cells) && !window.isAtSeam()) {
            return false;
        }
        double count = 1;
        for (int axis = 0; axis < space.dimensions; axis++) {
            double across = window.isAtSeam() && only == null
                    ? Math.min(
                            (window.high(axis) - window.low(axis)) / cellMap.x.width(),
                            cellMap.along(axis).count())
                    : cells.last(axis) - cells.first(axis);
            count *= Math.abs(across) / (1 << finestLevel) + 1;
        }
        return count > Math.max(FEW_CELLS, part.size() / (only == null ? BODIES_PER_CELL : 1));
    }

    /** Sets the cells to walk, at level 0. A wide window loses those that no body reaches. */
    private void cover(BodyLevels part, CellBox only) {
        if (only != null) {
            cells.copyFrom(only);
            return;
        }
        cellMap.cellsUnder(window, cells);
        for (int axis = 0; axis < space.dimensions && !cellMap.isSmall(cells); axis++) {
            if (!space.metric(axis).wraps) {
                EntryBounds bodies = part.bounds;
                float reach = space.reach(bodies.radius);
                int first = cellMap.along(axis).cell(bodies.low(axis) - reach);
                int last = cellMap.along(axis).cell(bodies.high(axis) + (bodies.size(axis) + reach));
                cells.setSide(
                        axis, Math.clamp(cells.first(axis), first, last), Math.clamp(cells.last(axis), first, last));
            }
        }
    }

    private boolean walkLevel(int level, BodyLevels part, Probe probe, CellBox only, Sink sink) {
        int firstX = chains.cellAt(level, 0, cells.firstX);
        int firstY = chains.cellAt(level, 1, cells.firstY);
        int lastX = chains.cellAt(level, 0, cells.lastX);
        int lastY = chains.cellAt(level, 1, cells.lastY);
        int lastZ = chains.cellAt(level, 2, cells.lastZ);
        for (int x = firstX, y = firstY, z = chains.cellAt(level, 2, cells.firstZ); ; ) {
            assert StepCounter.add(1);
            frontier.offer(chains.head(level, x, y, z));
            if (frontier.isFull() && !walkLists(part, probe, only, sink)) {
                return false;
            }
            if (x++ >= lastX) {
                x = firstX;
                if (y++ >= lastY) {
                    y = firstY;
                    if (z++ >= lastZ) {
                        return true;
                    }
                }
            }
        }
    }

    private boolean walkLists(BodyLevels part, Probe probe, CellBox only, Sink sink) {
        boolean edgesDecide = probe.comparesEdges && part.bounds.radius == 0 && !space.wraps;
        float margin = edgesDecide ? 0 : space.reach(probe.distance + (probe.radius + part.bounds.radius));
        while (!frontier.isEmpty()) {
            int count = keepOwnersNear(probe, margin, frontier.walk(chains.next, linkCount, found));
            count = marks.keepUnmarked(found, count);
            if (!emit(part, only, edgesDecide ? count : byId.keepMatching(probe, found, count), sink)) {
                return false;
            }
        }
        return true;
    }

    /** Turns links into their bodies, and keeps those whose cores touch the probe's, grown by a margin. */
    private int keepOwnersNear(Probe probe, float margin, int count) {
        MemorySegment words = Segments.checked(entries.words);
        long stride = entries.stride;
        // An infinite margin passes everything along a wrapped axis.
        float marginX = space.x.wraps ? Float.POSITIVE_INFINITY : margin;
        float marginY = space.y.wraps ? Float.POSITIVE_INFINITY : margin;
        float marginZ = space.z.wraps ? Float.POSITIVE_INFINITY : margin;
        float lowX = probe.lowX - marginX;
        float lowY = probe.lowY - marginY;
        float highX = probe.highX + marginX;
        float highY = probe.highY + marginY;
        int kept = 0;
        for (int i = 0; i < count; i += step) {
            int id = found[i] >> chains.linkBits;
            int apart = Bits.exceedsBy(getFloat(words, entries.lowAt + id), highX, 0)
                    | Bits.exceedsBy(getFloat(words, entries.lowAt + stride + id), highY, 0)
                    | Bits.exceedsBy(lowX, getFloat(words, entries.highAt + id), 0)
                    | Bits.exceedsBy(lowY, getFloat(words, entries.highAt + stride + id), 0);
            if (space.is3D) {
                apart |= Bits.exceedsBy(getFloat(words, entries.lowAt + 2 * stride + id), probe.highZ + marginZ, 0)
                        | Bits.exceedsBy(probe.lowZ - marginZ, getFloat(words, entries.highAt + 2 * stride + id), 0);
            }
            found[kept] = id;
            kept += Bits.oneUnlessNegative(apart);
        }
        assert StepCounter.add(count);
        return kept;
    }

    private boolean scanEveryBody(BodyLevels part, Probe probe, CellBox only, Sink sink) {
        for (int from = 0, count; (count = chains.members.list(from, found, found.length)) > 0; ) {
            from = found[count - 1] + 1;
            if (!emit(part, only, byId.keepMatching(probe, found, count), sink)) {
                return false;
            }
        }
        return true;
    }

    private boolean emit(BodyLevels part, CellBox only, int count, Sink sink) {
        if ((chains.levelsInUse() & ~part.levels) != 0) { // the levels share their buckets
            for (int i = 0; i < count; i++) {
                byId.flags[i] = part.levels >> chains.levelOf(found[i]) & 1;
            }
            count = byId.keepFlagged(found, count);
        }
        count = filters.sift(part.bounds, found, count);
        if (only != null) {
            count = byId.keepAnchoredIn(part.cellMap, only, found, count);
        }
        return count == 0 || sink.take(found, count);
    }
}
