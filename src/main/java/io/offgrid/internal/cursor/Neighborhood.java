package io.offgrid.internal.cursor;

import static io.offgrid.internal.scan.VectorSupport.KERNEL;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.scan.Block;
import io.offgrid.internal.scan.Collector;
import io.offgrid.internal.scan.EpochMarks;
import io.offgrid.internal.scan.Filters;
import io.offgrid.internal.scan.Search;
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
    private final Search search;
    private final Block block;
    private final Probe subject;
    private final Window window;

    /** Takes a scan of the block when the caller's array has no room for every candidate. */
    private final int[] spare;

    private boolean hasBodies;

    /** Whether the block has the points near the current group. */
    private boolean hasBlock;

    public Neighborhood(Store store) {
        this.store = store;
        sorted = store.sorted;
        search = new Search(store, EpochMarks.forNewReader(store));
        pass = new Pass(store);
        subjects = new Subjects(store, pass);
        collector = new Collector(search.filters);
        block = new Block(store);
        subject = new Probe(store.space);
        window = new Window(store.space);
        spare = new int[block.capacity + Batches.PADDING];
    }

    public void start(float radius, int subjectMask, int neighborMask) {
        pass.start();
        search.filters.layerMask = neighborMask;
        subjects.start(radius, subjectMask);
        subject.within(radius);
        hasBodies = store.bodies.members.size() > 0;
        for (int index = 0; index < sorted.tableCount; index++) {
            hasBodies |= sorted.tables[index].kind != ShapeKind.POINTS;
        }
    }

    /** Writes the current subject's neighbors, and returns their number. The offsets may be null. */
    public int findNeighbors(int[] out, float[][] offsets, int room) {
        if (subjects.needsNewGroup()) {
            hasBlock = subjects.isPoint && subjects.regroup() > 1 && gather();
        }
        boolean blockFits = hasBlock && block.count <= room - Batches.PADDING;
        if (blockFits && !hasBodies && offsets == null) {
            collector.overflowed = false;
            return scanBlock(out);
        }
        collector.collectInto(out, room);
        collector.setOffsets(offsets, sorted.is3D);
        if (blockFits && !hasBodies) {
            return scanBlockWithOffsets();
        }
        collect(blockFits);
        return collector.count;
    }

    /** For neighbors that take more than one scan of the block, or that may not fit. */
    private void collect(boolean blockFits) {
        if (blockFits) {
            collector.count = collector.hasOffsets ? scanBlockWithOffsets() : scanBlock(collector.ids);
            searchRest(true, collector.count);
        } else if (!hasBlock || collector.take(spare, scanBlock(spare))) {
            searchRest(hasBlock, 0);
        } else {
            writeOffsets(0);
        }
    }

    /** Fills the block for the current group, and returns whether that worked. */
    private boolean gather() {
        Probe group = subjects.group;
        if (store.space.wraps) {
            window.set(group, store.points.bounds);
            if (window.isAtSeam()) {
                return false;
            }
        }
        block.clear();
        search.filters.excluded = Filters.NO_ID;
        for (int index = 0; index < sorted.tableCount; index++) {
            SortedTable table = sorted.tables[index];
            if (table.kind == ShapeKind.POINTS && !search.tables.gather(table, group, block)) {
                return false;
            }
        }
        boolean fits = search.findChainedPoints(group, block);
        block.seal();
        return fits;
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
                block, subjects.x(), subjects.y(), subjects.z(), subject.distance, subjects.id(), collector);
        return collector.count;
    }

    /** Finds the bodies near the subject, and its points unless the block gave them. Adds offsets from an index on. */
    private void searchRest(boolean hasPoints, int firstWithoutOffset) {
        if (subjects.isPoint) {
            subject.setBall(subjects.x(), subjects.y(), subjects.z(), 0);
        } else {
            store.entries.loadShape(subjects.id(), subject);
        }
        search.filters.excluded = subjects.id();
        boolean wantsOffsets = collector.hasOffsets;
        collector.hasOffsets = false; // not every scan could write them
        if (hasPoints) {
            findBodies();
        } else {
            search.find(subject, collector);
        }
        collector.hasOffsets = wantsOffsets;
        writeOffsets(firstWithoutOffset);
    }

    private void findBodies() {
        for (int index = 0; index < sorted.tableCount; index++) {
            SortedTable table = sorted.tables[index];
            if (table.kind != ShapeKind.POINTS && !search.tables.scan(table, subject, 0, null, collector)) {
                return;
            }
        }
        search.findChainedBodies(subject, collector);
    }

    private void writeOffsets(int from) {
        for (int i = from; collector.hasOffsets && i < collector.count; i++) {
            pass.writeOffset(subjects.id(), collector.ids[i], collector, i);
        }
    }
}
