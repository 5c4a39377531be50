package io.offgrid.internal.sweep;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.kernel.Block;
import io.offgrid.internal.kernel.VectorSupport;
import io.offgrid.internal.search.Cover;
import io.offgrid.internal.search.Filters;
import io.offgrid.internal.search.Marks;
import io.offgrid.internal.search.Search;
import io.offgrid.internal.store.Store;

/**
 * The engine of both cursors: it visits subjects and finds what is near each. Points come from a block gathered once
 * per group. Bodies, and groups too crowded for the block, take a search per subject.
 */
public final class Neighborhood {
    /** No grid has this version, so one comparison serves both checks. */
    private static final long NOT_STARTED = -1;

    public final Subjects subjects;
    public final Filters filters;
    /** Holds the result of {@link #scanBlock} for a caller with no room of its own. */
    public final int[] hits = new int[Batches.MAX_CANDIDATES + Batches.PADDING];

    private final Store store;
    private final Search search;
    private final Cover cover;
    private final Block block;
    private final Shape subject;

    private int partition;
    private int partitions = 1;
    private long version = NOT_STARTED;
    private float radius;
    private boolean wantsLaterOnly;

    // About the current group.
    private boolean hasBlock;
    private int roomForOneScan;
    private boolean crossesSeam;
    private boolean holdsLaterOnly;

    public Neighborhood(Store store, Marks marks) {
        this.store = store;
        search = new Search(store, marks);
        filters = search.filters;
        subjects = new Subjects(store);
        cover = new Cover(store);
        block = new Block(store, VectorSupport.KERNEL.lanes());
        subject = new Shape(store.space);
    }

    public void setPartition(int index, int count) {
        Checks.between("count", count, 1, Integer.MAX_VALUE);
        Checks.between("index", index, 0, count - 1);
        partition = index;
        partitions = count;
    }

    /** Starts a pass. Wanting later slots only needs a packed grid of points, none masked out. */
    public void start(float radius, int subjectMask, int neighborMask, boolean wantsLaterOnly) {
        store.memory.checkAccess();
        this.radius = radius;
        this.wantsLaterOnly = wantsLaterOnly;
        filters.layerMask = neighborMask;
        subjects.start(radius, subjectMask, partition, partitions);
        version = store.version();
    }

    public void checkStarted() {
        store.memory.checkAccess();
        if (version != store.version()) {
            refuse();
        }
    }

    private void refuse() {
        if (version == NOT_STARTED) {
            throw new IllegalStateException("the cursor is not started; call start first");
        }
        store.checkUnwrittenSince(version, "finish with a cursor before writing, or call start again");
    }

    /** Gets ready for the current subject, and returns whether the block has the points near it. */
    public boolean prepareBlock() {
        if (store.bodies.contains(subjects.id())) {
            return false;
        }
        if (subjects.needsNewGroup()) {
            gather();
        }
        return hasBlock;
    }

    /** Whether {@link #scanBlock} into this array is all there is to do for the current subject. */
    public boolean isOneScan(int[] out) {
        if (subjects.needsNewGroup() && !prepareBlock()) {
            return false;
        }
        return out.length >= roomForOneScan;
    }

    private void gather() {
        subjects.regroup();
        block.clear();
        crossesSeam = subjects.group.reachesSeam();
        boolean copiesRuns =
                !crossesSeam && store.chains.size() == 0 && cover.start(subjects.group, store.space.reach(radius));
        holdsLaterOnly = wantsLaterOnly && copiesRuns;
        filters.excluded = Filters.NO_ID;
        hasBlock = copiesRuns ? gatherFromRuns() : search.points.within(subjects.group, 0, block);
        VectorSupport.KERNEL.seal(block);
        roomForOneScan = hasBlock && store.bodies.size() == 0 ? block.count + Batches.PADDING : Integer.MAX_VALUE;
    }

    private boolean gatherFromRuns() {
        int firstSlot = 0;
        if (holdsLaterOnly) { // the members go first, so that each can skip those before it
            firstSlot = subjects.groupEndRank();
            cover.rows.setTo(subjects.groupStartRank(), firstSlot);
            VectorSupport.KERNEL.gather(store.runs, cover.rows, subjects.group, block);
        }
        do {
            cover.nextSlots(firstSlot);
            if (block.count + cover.rows.total > Batches.MAX_CANDIDATES) {
                return false;
            }
            VectorSupport.KERNEL.gather(store.runs, cover.rows, subjects.group, block);
        } while (cover.hasMore());
        if (store.bodies.size() > 0 || !store.entries.matchesEveryEntry(filters.layerMask)) {
            block.keepPointsOn(filters.layerMask);
        }
        return true;
    }

    public boolean blockHoldsLaterOnly() {
        return holdsLaterOnly;
    }

    /** Writes the points near the subject, and returns their number. */
    public int scanBlock(int[] out) {
        if (crossesSeam) {
            return block.neighborsAcrossSeams(subjects.id(), subjects.x(), subjects.y(), subjects.z(), radius, out);
        }
        return VectorSupport.KERNEL.neighbors(
                block,
                holdsLaterOnly ? subjects.indexInGroup() + 1 : 0,
                subjects.id(),
                subjects.x(),
                subjects.y(),
                subjects.z(),
                radius,
                out);
    }

    /** Finds what the block does not hold: the bodies near the subject, and without a block its points as well. */
    public void searchRest(boolean hadBlock, Sink sink) {
        store.loadShape(subjects.id(), subject);
        filters.excluded = subjects.id();
        if (hadBlock || search.points.within(subject, radius, sink)) {
            search.bodies.within(subject, radius, sink);
        }
    }
}
