package io.offgrid.internal.cursor;

import static io.offgrid.internal.scan.VectorSupport.KERNEL;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.scan.Block;
import io.offgrid.internal.scan.Collector;
import io.offgrid.internal.scan.EpochMarks;
import io.offgrid.internal.scan.Hits;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.scan.Ranges;
import io.offgrid.internal.scan.RowCursor;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * The engine of the sweep. The points near a point come from a block that is gathered once per group. Bodies take a
 * search per subject, and so does a group that is alone, at a seam or too crowded for the block.
 */
public final class Neighborhood {
    public final Pass pass;
    public final Subjects subjects;
    public final Collector collector;

    private final Store store;
    private final SortedSlots sorted;
    private final MatchCursor search;
    private final Hits hits = new Hits();
    private final Ranges ranges = new Ranges(1);
    private final Block block;
    private final Probe subject;

    /** Takes a scan of the block when the caller's array has no room for every candidate. */
    private final int[] spare;

    /** Whether any entry is a body or unsorted, and so never in the block. */
    private boolean hasOthers;

    /** Whether the block has the points near the current group. */
    private boolean hasBlock;

    public Neighborhood(Store store) {
        this.store = store;
        sorted = store.sorted;
        search = new MatchCursor(store, EpochMarks.forNewReader(store));
        pass = new Pass(store);
        subjects = new Subjects(store, pass);
        collector = new Collector(store, search);
        block = new Block(store);
        subject = search.probe;
        spare = new int[block.capacity + Batches.PADDING];
    }

    public void start(float radius, int subjectMask, int neighborMask) {
        pass.start();
        search.filters.layerMask = neighborMask;
        subjects.start(radius, subjectMask);
        subject.within(radius);
        hasOthers = store.chained() > 0;
        for (int index = 0; index < sorted.tableCount; index++) {
            hasOthers |= sorted.tables[index].kind != ShapeKind.POINTS;
        }
    }

    /** Writes the current subject's neighbors, and returns their number. The offsets may be null. */
    public int findNeighbors(int[] out, float[][] offsets, int room) {
        if (subjects.needsNewGroup()) {
            hasBlock = subjects.isPoint && subjects.regroup() > 1 && gather();
        }
        boolean blockFits = hasBlock && block.count <= room - Batches.PADDING;
        if (blockFits && !hasOthers && offsets == null) {
            collector.overflowed = false;
            return scanBlock(out);
        }
        collector.start(0, room);
        search.filters.excluded = subjects.id();
        hits.start(out, room);
        hits.setOffsets(offsets, sorted.is3D);
        if (blockFits && !hasOthers) {
            return scanBlockWithOffsets();
        }
        collect(blockFits);
        return collector.count;
    }

    /** For neighbors that take more than one scan of the block, or that may not fit. */
    private void collect(boolean blockFits) {
        if (blockFits) {
            collector.count = hits.hasOffsets ? scanBlockWithOffsets() : scanBlock(hits.ids);
            searchRest(true, collector.count);
        } else if (!hasBlock || collector.add(spare, scanBlock(spare), hits.ids)) {
            searchRest(hasBlock, 0);
        } else {
            writeOffsets(0);
        }
    }

    /** Fills the block for the current group, and returns whether that worked. */
    private boolean gather() {
        Probe group = subjects.group;
        RowCursor rows = search.rows;
        block.clear();
        for (int index = 0; index < sorted.tableCount; index++) {
            if (sorted.tables[index].kind != ShapeKind.POINTS) {
                continue;
            }
            for (boolean more = rows.first(sorted.tables[index], group); more; more = rows.next()) {
                for (int range = 0; range < rows.length; range += 2) {
                    ranges.clear();
                    ranges.add(rows.ranges[range], rows.ranges[range + 1], 0);
                    KERNEL.gather(sorted, ranges, group, rows.layerMask, block);
                    if (rows.window.isAtSeam || block.isOverfull()) {
                        return false;
                    }
                }
            }
        }
        block.seal();
        return !store.space.wraps || !search.rows.window.isAtSeam;
    }

    private int scanBlock(int[] out) {
        assert StepCounter.add(block.count);
        if (block.count == 0) { // the usual case under a rare mask
            return 0;
        }
        float x = subjects.x();
        float y = subjects.y();
        return sorted.is3D
                ? KERNEL.neighbors3D(block, x, y, subjects.z(), subject.distance, subjects.id(), out)
                : KERNEL.neighbors2D(block, x, y, subject.distance, subjects.id(), out);
    }

    private int scanBlockWithOffsets() {
        assert StepCounter.add(block.count);
        if (block.count == 0) {
            return 0;
        }
        KERNEL.neighborsWithOffsets(
                block, subjects.x(), subjects.y(), subjects.z(), subject.distance, subjects.id(), hits);
        return hits.count;
    }

    /** Finds the bodies near the subject, and its points unless the block gave them. Adds offsets from an index on. */
    private void searchRest(boolean hasPoints, int firstWithoutOffset) {
        if (subjects.isPoint) {
            subject.setBall(subjects.x(), subjects.y(), subjects.z(), 0);
        } else {
            store.entries.loadShape(subjects.id(), subject);
        }
        search.filters.excluded = subjects.id();

        if (hasPoints) {
            findBodies();
        } else {

            collector.addMatches(hits.ids);
        }

        writeOffsets(firstWithoutOffset);
    }

    private void findBodies() {
        for (int index = 0; index < sorted.tableCount; index++) {
            SortedTable table = sorted.tables[index];
            for (boolean more = table.kind != ShapeKind.POINTS && search.rows.first(table, subject);
                    more;
                    more = search.rows.next()) {
                if (!collector.add(search.scratch, search.matchRows(table, search.scratch, 0), hits.ids)) {
                    return;
                }
            }
        }
        collector.addChainedMatches(hits.ids);
    }

    private void writeOffsets(int from) {
        for (int i = from; hits.hasOffsets && i < collector.count; i++) {
            pass.writeOffset(subjects.id(), hits.ids[i], hits, i);
        }
    }
}
