package io.offgrid;

/**
 * The engine of both cursors: it visits subjects and finds what is near each. Points come from a block gathered once
 * per group. Bodies, and groups too crowded for the block, take a search per subject.
 */
final class Neighborhood {
    /** No grid has this version, so one comparison serves both checks. */
    private static final long NOT_STARTED = -1;

    final Subjects subjects;
    final Filters filters;
    /** Holds the result of {@link #scanBlock} for a caller with no room of its own. */
    final int[] hits = new int[Block.CAPACITY + Kernel.PADDING];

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

    Neighborhood(Store store, Marks marks) {
        this.store = store;
        search = new Search(store, marks);
        filters = search.filters;
        subjects = new Subjects(store);
        cover = new Cover(store);
        block = new Block(store);
        subject = new Shape(store.space);
    }

    void setPartition(int index, int count) {
        Checks.between("count", count, 1, Integer.MAX_VALUE);
        Checks.between("index", index, 0, count - 1);
        partition = index;
        partitions = count;
    }

    /** @param wantsLaterOnly lets the block leave out earlier slots; needs a packed grid of points, none masked out */
    void start(float radius, int subjectMask, int neighborMask, boolean wantsLaterOnly) {
        store.memory.checkOpen();
        this.radius = radius;
        this.wantsLaterOnly = wantsLaterOnly;
        filters.layerMask = neighborMask;
        subjects.start(radius, subjectMask, partition, partitions);
        version = store.version();
    }

    void checkStarted() {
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
    boolean prepareBlock() {
        if (store.bodies.contains(subjects.id())) {
            return false;
        }
        if (subjects.needsNewGroup()) {
            gather();
        }
        return hasBlock;
    }

    /** Whether {@link #scanBlock} into this array is all there is to do for the current subject. */
    boolean isOneScan(int[] out) {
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
        Kernel.ACTIVE.seal(block);
        roomForOneScan = hasBlock && store.bodies.size() == 0 ? block.count + Kernel.PADDING : Integer.MAX_VALUE;
    }

    private boolean gatherFromRuns() {
        int firstSlot = 0;
        if (holdsLaterOnly) { // the members go first, so that each can skip those before it
            firstSlot = subjects.groupEndRank();
            cover.rows.setTo(subjects.groupStartRank(), firstSlot);
            Kernel.ACTIVE.gather(store.runs, cover.rows, subjects.group, block);
        }
        do {
            cover.nextSlots(firstSlot);
            if (block.count + cover.rows.total > Block.CAPACITY) {
                return false;
            }
            Kernel.ACTIVE.gather(store.runs, cover.rows, subjects.group, block);
        } while (cover.hasMore());
        if (store.bodies.size() > 0 || !store.entries.matchesEveryEntry(filters.layerMask)) {
            block.keepPointsOn(filters.layerMask);
        }
        return true;
    }

    boolean blockHoldsLaterOnly() {
        return holdsLaterOnly;
    }

    /** Writes the points near the subject, and returns their number. */
    int scanBlock(int[] out) {
        if (crossesSeam) {
            return block.neighborsAcrossSeams(subjects, radius, out);
        }
        return Kernel.ACTIVE.neighbors(block, holdsLaterOnly ? subjects.indexInGroup() + 1 : 0, subjects, radius, out);
    }

    /** Finds what the block does not hold: the bodies near the subject, and without a block its points as well. */
    void searchRest(boolean hadBlock, Sink sink) {
        store.loadShape(subjects.id(), subject);
        filters.excluded = subjects.id();
        if (hadBlock || search.points.within(subject, radius, sink)) {
            search.bodies.within(subject, radius, sink);
        }
    }
}
