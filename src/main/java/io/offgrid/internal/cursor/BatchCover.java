package io.offgrid.internal.cursor;

import static io.offgrid.internal.base.Segments.getInt;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.CellAxis;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.scan.Probes;
import io.offgrid.internal.scan.Ranges;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/** Lists the ranges of one table that a batch of probes must test. It finds their cells an axis at a time. */
final class BatchCover {
    /** The first slot of probes that are not in the table, and so do not look only forward. */
    static final int ALL_AROUND = -1 - Probes.MAX;

    private static final int MAX_RANGES = 160;

    // Where each column begins in the cells.
    private static final int FIRST = 0;
    private static final int LAST = 3 * Probes.MAX;

    final Ranges ranges;

    private final Space space;
    private final SortedSlots sorted;
    private final Probes probes;
    private final Cover cover;
    private final CellBox box = new CellBox();
    private final float[] margins = new float[Probes.MAX];

    /** A column of first cells per axis, and then of last ones. */
    private final int[] cells = new int[6 * Probes.MAX];

    private int table;
    private int firstSlot;

    /** A bit for each probe that waits for its ranges. */
    private int waiting;

    // In a direct table, the next row and its plane, counted from each probe's first, and the probes that have it.
    private int row;
    private int plane;
    private int inPlane;

    BatchCover(Store store, Probes probes) {
        this.probes = probes;
        ranges = new Ranges(Batches.sizeFor(store.capacity, MAX_RANGES));
        space = store.space;
        sorted = store.sorted;
        cover = new Cover(sorted);
    }

    void finish() {
        waiting = 0;
        cover.finish();
        ranges.clear();
    }

    /**
     * Probe i stands in slot {@code firstSlot + i}, and looks at the slots after it. Those with a bit in {@code done} are
     * left out. The last start's ranges must be used up.
     */
    void start(int table, float distance, int count, int firstSlot, int done) {
        if (Integer.bitCount(done) == count) {
            return;
        }
        this.table = table;
        this.firstSlot = firstSlot;
        plane = -1;
        inPlane = 0;
        SortedTable target = sorted.tables[table];
        for (int probe = 0; probe < count; probe++) {
            margins[probe] = space.reach(distance + (probes.values[Probes.RADIUS + probe] + target.bounds.radius));
        }
        // In a direct table, later slots lie in the same row or later ones along the last axis.
        int forwardAxis = firstSlot == ALL_AROUND || target.cellMap.isHashed ? -1 : space.dimensions - 1;
        waiting = ~done
                & findCells(target, 0, probes.shiftX, count, false)
                & findCells(target, 1, probes.shiftY, count, forwardAxis == 1 && !space.y.wraps);
        if (space.is3D) {
            waiting &= findCells(target, 2, probes.shiftZ, count, forwardAxis == 2 && !space.z.wraps);
        }
    }

    /** Returns a bit for each probe whose window meets the table's envelope along the axis. A NaN meets nothing. */
    private int findCells(SortedTable target, int axis, float shift, int count, boolean looksForward) {
        CellAxis along = target.cellMap.along(axis);
        EntryBounds bounds = target.bounds;
        float[] values = probes.values;
        float size = bounds.size(axis);
        float least = bounds.low(axis);
        float greatest = bounds.high(axis);
        int column = axis * Probes.MAX;
        int meets = 0;
        for (int probe = 0; probe < count; probe++) {
            float anchor = values[Probes.LOW_X + column + probe];
            float low = looksForward ? anchor : anchor - shift - (margins[probe] + size);
            float high = values[Probes.HIGH_X + column + probe] - shift + margins[probe];
            cells[FIRST + column + probe] = along.cell(low);
            cells[LAST + column + probe] = along.cell(high);
            meets |= low <= greatest && high >= least ? 1 << probe : 0;
        }
        return meets;
    }

    /** Refills the ranges if they are used up, and returns whether there are any. */
    boolean hasRanges() {
        while (ranges.isEmpty() && waiting != 0) {
            ranges.clear();
            SortedTable target = sorted.tables[table];
            if (target.cellMap.isHashed) {
                addHashedRows(target);
            } else {
                addDirectRows(target);
            }
        }
        return !ranges.isEmpty();
    }

    /**
     * Adds one row of every probe at a time. A loop over each probe's own few rows would mispredict its end for every
     * other probe.
     */
    private void addDirectRows(SortedTable target) {
        do {
            if (inPlane == 0) {
                inPlane = waiting;
                row = 0;
                plane++;
            }
            addRow(target, target.firstBucket + target.cellMap.row(row, plane));
            row++;
            if (inPlane == 0) {
                waiting = space.is3D ? withMorePlanes() : 0;
            }
        } while (waiting != 0 && ranges.hasRoomFor(Probes.MAX));
    }

    private void addRow(SortedTable target, int firstBucket) {
        MemorySegment starts = Segments.checked(sorted.starts);
        int[] cells = this.cells;
        int stride = target.cellMap.row(1, 0);
        int planeStride = target.cellMap.row(0, 1);
        int higher = 0;
        for (int rest = inPlane; rest != 0; rest &= rest - 1) {
            int probe = Integer.numberOfTrailingZeros(rest) & (Probes.MAX - 1);
            int firstY = cells[FIRST + Probes.MAX + probe];
            int bucket = firstBucket + firstY * stride + cells[FIRST + 2 * Probes.MAX + probe] * planeStride;
            int start = getInt(starts, bucket + cells[FIRST + probe]);
            ranges.add(Math.max(start, firstSlot + probe + 1), getInt(starts, bucket + cells[LAST + probe] + 1), probe);
            higher |= Bits.oneIfNegative(firstY + row - cells[LAST + Probes.MAX + probe]) << probe;
        }
        inPlane = higher;
    }

    private int withMorePlanes() {
        int deeper = 0;
        for (int probe = 0; probe < Probes.MAX; probe++) {
            int at = 2 * Probes.MAX + probe;
            deeper |= Bits.oneIfNegative(cells[FIRST + at] + plane - cells[LAST + at]) << probe;
        }
        return waiting & deeper;
    }

    private void addHashedRows(SortedTable target) {
        while (waiting != 0 && ranges.hasRoomFor(2)) {
            int probe = Integer.numberOfTrailingZeros(waiting);
            box.lastZ = cells[LAST + 2 * Probes.MAX + probe];
            box.firstX = cells[FIRST + probe];
            box.firstY = cells[FIRST + Probes.MAX + probe];
            box.firstZ = cells[FIRST + 2 * Probes.MAX + probe];
            box.lastX = cells[LAST + probe];
            box.lastY = cells[LAST + Probes.MAX + probe];
            if (!cover.hasMore()) { // or else this probe has some of its ranges already
                cover.start(target, box);
            }
            cover.addRows(target, box, firstSlot + probe + 1, probe, ranges);
            if (cover.hasMore()) {
                return;
            }
            waiting &= waiting - 1;
        }
    }
}
