package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getFloat;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * The scans that reach shapes by id. Each keeps some of a batch of ids, in order, and returns their number. They test
 * in one loop and compact in another, so that their cache misses overlap.
 */
public final class IdScan {
    /** After a test, 1 for each id that passed and otherwise 0. */
    public final int[] flags;

    private final Space space;
    private final Entries entries;
    private final Shape entry;
    private final int step = Loops.step();

    IdScan(Store store, int batchLength) {
        space = store.space;
        entries = store.entries;
        entry = new Shape(space);
        flags = new int[batchLength];
    }

    /** Keeps the ids whose flag is 1. */
    int keepFlagged(int[] ids, int count) {
        int kept = 0;
        for (int i = 0; i < count; i += step) {
            ids[kept] = ids[i];
            kept += flags[i];
        }
        return kept;
    }

    int keepMatching(Probe probe, int[] ids, int count) {
        flagMatching(probe, !entries.hasBodies, ids, count);
        return keepFlagged(ids, count);
    }

    int keepMatchingPoints(Probe probe, int[] ids, int count) {
        flagMatching(probe, true, ids, count);
        return keepFlagged(ids, count);
    }

    /** Sets {@link #flags}. The ids may be absent. */
    public void flagMatching(Probe probe, boolean arePoints, int[] ids, int count) {
        assert StepCounter.add(count);
        if (arePoints && !probe.comparesEdges && probe.isRound()) {
            flagPoints(probe, ids, count);
        } else if (space.wraps) {
            flagArcs(probe, ids, count);
        } else {
            flagShapes(probe, ids, count);
        }
    }

    private void flagPoints(Probe ball, int[] ids, int count) {
        MemorySegment words = Segments.checked(entries.words);
        long stride = entries.stride;
        int limit = Bits.limit(ball.distance + ball.radius);
        for (int i = 0; i < count; i += step) {
            long at = entries.centerAt + ids[i];
            float dx = space.x.distance(ball.lowX, getFloat(words, at));
            float dy = space.y.distance(ball.lowY, getFloat(words, at + stride));
            float squared = dx * dx + dy * dy;
            if (space.is3D) {
                float dz = space.z.distance(ball.lowZ, getFloat(words, at + 2 * stride));
                squared += dz * dz;
            }
            flags[i] = Bits.oneIfNegative(Bits.within(squared, limit));
        }
    }

    private void flagShapes(Probe probe, int[] ids, int count) {
        MemorySegment words = Segments.checked(entries.words);
        long stride = entries.stride;
        int byDistance = probe.comparesEdges ? 0 : -1;
        for (int i = 0; i < count; i += step) {
            long low = entries.lowAt + ids[i];
            long high = entries.highAt + ids[i];
            float dx = Bits.gap(probe.lowX, probe.highX, getFloat(words, low), getFloat(words, high));
            float dy = Bits.gap(probe.lowY, probe.highY, getFloat(words, low + stride), getFloat(words, high + stride));
            float dz = space.is3D
                    ? Bits.gap(
                            probe.lowZ,
                            probe.highZ,
                            getFloat(words, low + 2 * stride),
                            getFloat(words, high + 2 * stride))
                    : 0;
            float radius = entries.hasBodies ? getFloat(words, entries.radiusAt + ids[i]) : 0;
            int isNear = Bits.within(dx * dx + dy * dy + dz * dz, Bits.limit(probe.distance + (probe.radius + radius)));
            int isBall = -Bits.magnitude(radius);
            int touches = Bits.magnitude(dx + dy + dz) - 1;
            flags[i] = Bits.oneIfNegative(isNear & (byDistance | isBall | touches));
        }
    }

    private void flagArcs(Probe probe, int[] ids, int count) {
        for (int i = 0; i < count; i += step) {
            entries.loadShape(ids[i], entry);
            flags[i] = probe.matches(entry) ? 1 : 0;
        }
    }

    int keepAnchoredIn(CellMap cellMap, CellBox cells, int[] ids, int count) {
        for (int i = 0; i < count; i += step) {
            int id = ids[i];
            flags[i] = Bits.oneIfNegative(
                    cellMap.isIn(cells, entries.anchor(id, 0), entries.anchor(id, 1), entries.anchor(id, 2)));
        }
        return keepFlagged(ids, count);
    }

    int keepAnchoredIn(Box box, int[] ids, int count) {
        for (int i = 0; i < count; i += step) {
            int id = ids[i];
            flags[i] = Bits.oneIfNegative(Bits.between(entries.anchor(id, 0), box.lowX, box.highX)
                    & Bits.between(entries.anchor(id, 1), box.lowY, box.highY)
                    & Bits.between(entries.anchor(id, 2), box.lowZ, box.highZ));
        }
        return keepFlagged(ids, count);
    }
}
