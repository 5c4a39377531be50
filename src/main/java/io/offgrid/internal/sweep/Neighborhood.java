package io.offgrid.internal.sweep;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Work;
import io.offgrid.internal.geometry.Kind;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.kernel.Block;
import io.offgrid.internal.kernel.Hits;
import io.offgrid.internal.kernel.VectorSupport;
import io.offgrid.internal.search.Collector;
import io.offgrid.internal.search.Filters;
import io.offgrid.internal.search.Marks;
import io.offgrid.internal.search.Search;
import io.offgrid.internal.store.Runs;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.store.Table;

/**
 * The engine of the sweep. The points near a point come from a block that is gathered once per group. Bodies take a
 * search per subject, and so does a group that is alone, at a seam or too crowded for the block.
 */
public final class Neighborhood {
    public final Pass pass;
    public final Subjects subjects;
    public final Collector collector;

    private final Store store;
    private final Runs runs;
    private final Search search;
    private final Block block;
    private final Probe subject;
    private final Window window;

    /** Takes a scan of the block when the caller's array has no room for every candidate. */
    private final Hits spare = new Hits();

    private boolean hasBodies;

    /** Whether the block has the points near the current group. */
    private boolean hasBlock;

    public Neighborhood(Store store) {
        this.store = store;
        runs = store.runs;
        search = new Search(store, Marks.forNewReader(store));
        pass = new Pass(store);
        subjects = new Subjects(store, pass);
        collector = new Collector(search.filters);
        block = new Block(store);
        subject = new Probe(store.space);
        window = new Window(store.space);
        spare.start(new int[block.capacity + Batches.PADDING], block.capacity + Batches.PADDING);
    }

    public void start(float radius, int subjectMask, int neighborMask) {
        pass.start();
        search.filters.layerMask = neighborMask;
        subjects.start(radius, subjectMask);
        subject.within(radius);
        hasBodies = store.bodies.members.size() > 0;
        for (int index = 0; index < runs.tableCount; index++) {
            hasBodies |= runs.tables[index].kind != Kind.POINTS;
        }
    }

    /** Collects the current subject's neighbors. The offsets may be null. */
    public void findNeighbors(int[] out, float[][] offsets, int room) {
        collector.collectInto(out, room);
        collector.setOffsets(offsets, runs.is3D);
        if (subjects.isPoint && subjects.needsNewGroup()) {
            hasBlock = subjects.regroup() > 1 && gather();
        }
        boolean usesBlock = subjects.isPoint && hasBlock;
        if (usesBlock && block.count <= room - Batches.PADDING) {
            scanBlock(collector);
            if (hasBodies) {
                searchRest(true, collector.count);
            }
        } else if (!usesBlock || collector.take(spare.ids, scanBlock(spare))) {
            searchRest(usesBlock, 0);
        } else {
            writeOffsets(0);
        }
    }

    /** Fills the block for the current group, and returns whether that worked. */
    private boolean gather() {
        Probe group = subjects.group;
        if (store.space.wraps) {
            window.set(group, store.points.envelope);
            if (window.isAtSeam()) {
                return false;
            }
        }
        block.clear();
        search.filters.excluded = Filters.NO_ID;
        for (int index = 0; index < runs.tableCount; index++) {
            Table table = runs.tables[index];
            if (table.kind == Kind.POINTS && !search.tables.gather(table, group, block)) {
                return false;
            }
        }
        boolean fits = search.findChainedPoints(group, block);
        block.seal();
        return fits;
    }

    private int scanBlock(Hits into) {
        assert Work.add(block.count);
        if (block.count == 0) { // the usual case under a rare mask
            return 0;
        }
        VectorSupport.KERNEL.neighbors(
                block, subjects.x(), subjects.y(), subjects.z(), subject.distance, subjects.id(), into);
        return into.count;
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
        for (int index = 0; index < runs.tableCount; index++) {
            Table table = runs.tables[index];
            if (table.kind != Kind.POINTS && !search.tables.scan(table, subject, 0, null, collector)) {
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
