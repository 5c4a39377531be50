package io.offgrid.internal.scan;

import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.store.BodyChains;
import io.offgrid.internal.store.Chains;
import io.offgrid.internal.store.Store;

/**
 * Finds the matches of a probe among the unsorted entries: first the points, then the bodies.
 *
 * <pre>{@code
 * for (chains.open(probe); chains.next(probe); ) use(ids, chains.match(probe, ids, 0));
 * }</pre>
 *
 * <p>It walks the chains of the cells under the probe, or lists every member if that is cheaper. Each match comes once.
 */
public final class ChainWalker {
    /** Walking a cell costs about as much as testing this many entries in id order. */
    private static final int ENTRIES_PER_CELL = 4;

    // The stages of a search, in order.
    private static final int POINTS = 0;
    private static final int BODIES = 1;
    private static final int DONE = 2;

    /** How many candidates the current batch has. */
    public int candidateCount;

    /** Counts the cells and candidates of every search so far, so that a query of many searches can limit them. */
    public long work;

    final EpochMarks marks;

    private final Store store;
    private final BodyChains bodies;
    private final Filters filters;
    private final IdTests tests;
    private final Window window;
    private final ListWalk lists = new ListWalk();

    /** The links of the current batch. A point has one link, which is its id. */
    private final int[] candidates;

    private int stage;

    /** If every member is being listed, the id to go on from. It is negative while cells are being walked. */
    private int nextMember;

    /** A bit for each tier that the current piece of the window has still to visit. Points have one tier. */
    private int tiersLeft;

    // The cells of the current tier, the next row among them, and the buckets that are left of the row before.
    private final CellBox cells = new CellBox();
    private int tier;
    private int y;
    private int z;
    private boolean hasRows;
    private int bucket;
    private int lastBucket;

    ChainWalker(Store store, Filters filters, IdTests tests, EpochMarks marks, int batchSize) {
        this.store = store;
        this.filters = filters;
        this.tests = tests;
        this.marks = marks;
        bodies = store.bodies;
        window = new Window(store.space);
        candidates = new int[batchSize];
    }

    private Chains chains() {
        return stage == POINTS ? store.points : bodies;
    }

    /** Goes to before the first batch. The calls that follow must pass the same probe. */
    public void open(Probe probe) {
        stage = POINTS;
        if (!openChains(store.points, store.points.bounds, probe)) {
            nextStage(probe);
        }
    }

    private void nextStage(Probe probe) {
        // A body is linked in every cell that it spans, so the window need not grow by the bodies' sizes.
        if (stage == POINTS && openChains(bodies, bodies.extent, probe)) {
            stage = BODIES;
            marks.forgetAll();
        } else {
            stage = DONE;
        }
    }

    /** Begins the search of one index, given bounds on where its links are. Returns false if it can hold no match. */
    private boolean openChains(Chains chains, EntryBounds linked, Probe probe) {
        if ((chains.bounds.layers & filters.layerMask) == 0 || !window.open(probe, linked, chains.cellMap)) {
            return false;
        }
        lists.reset();
        nextMember = -1;
        tiersLeft = chains.tiersInUse;
        hasRows = false;
        bucket = ListWalk.ROW_ENDED;
        if (!chains.cellMap.isSmall(window.span()) && !isWorthWalking(chains, linked)) {
            nextMember = 0;
        }
        return true;
    }

    /** Cuts a large window down to the cells in use, and tells whether walking them beats listing every member. */
    private boolean isWorthWalking(Chains chains, EntryBounds linked) {
        if (!window.isAtSeam) { // The pieces at a seam are cut down already.
            chains.cellMap.cellsUnder(linked, cells);
            window.clip(cells);
        }
        CellBox span = window.span();
        int finest = Integer.numberOfTrailingZeros(chains.tiersInUse);
        for (int axis = 0; axis < 3; axis++) {
            cells.setSide(axis, span.first(axis) >> finest, span.last(axis) >> finest);
        }
        return chains.cellMap.isWalkable(cells, chains.size() / ENTRIES_PER_CELL);
    }

    /** Goes to the next batch of candidates, or returns false if there is none. */
    public boolean next(Probe probe) {
        for (; stage != DONE; nextStage(probe)) {
            candidateCount = nextMember < 0 ? walkChains(chains()) : listMembers(chains());
            if (candidateCount > 0) {
                work += candidateCount;
                return true;
            }
        }
        return false;
    }

    /** Fills the batch with the first link of each member, in id order, and returns their number. */
    private int listMembers(Chains chains) {
        int count = chains.members.list(nextMember, candidates, candidates.length);
        if (count > 0) {
            nextMember = candidates[count - 1] + 1;
        }
        for (int i = 0; i < count; i++) {
            candidates[i] <<= chains.linkBits;
        }
        return count;
    }

    private int walkChains(Chains chains) {
        // A batch stays within one piece of the window, because match may have to tell the pieces apart.
        while (lists.isEmpty() && !listHeads(chains)) {
            if (!window.nextPiece()) {
                return 0;
            }
            tiersLeft = chains.tiersInUse;
        }
        return lists.walk(chains.next, (long) store.capacity << chains.linkBits, candidates);
    }

    /** Gives {@link #lists} the next heads of the current piece, as many as fit. Returns whether there are any. */
    private boolean listHeads(Chains chains) {
        CellMap cellMap = chains.cellMap;
        while (!lists.isFull()) {
            if (bucket == ListWalk.ROW_ENDED) {
                if (!hasRows && !nextTier(chains)) {
                    break;
                }
                int row = cellMap.row(y, z);
                bucket = chains.bucket(tier, cells.firstX, row);
                lastBucket = chains.bucket(tier, cells.lastX, row);
                if (y++ >= cells.lastY) {
                    y = cells.firstY;
                    hasRows = z++ < cells.lastZ;
                }
            }
            bucket = lists.offerRow(chains, bucket, lastBucket);
        }
        return !lists.isEmpty();
    }

    private boolean nextTier(Chains chains) {
        if (tiersLeft == 0) {
            return false;
        }
        tier = Integer.numberOfTrailingZeros(tiersLeft);
        tiersLeft &= tiersLeft - 1;
        chains.findCellsAt(tier, window, cells);
        y = cells.firstY;
        z = cells.firstZ;
        hasRows = true;
        work += (long) cells.length(0) * cells.length(1) * cells.length(2);
        assert StepCounter.add((long) cells.cells());
        return true;
    }

    /**
     * Writes the ids of the current batch that match the probe and the layer mask, from an index on, and returns where
     * they end. The array needs room for every candidate.
     */
    public int match(Probe probe, int[] out, int from) {
        assert StepCounter.add(candidateCount);
        int end;
        if (stage == POINTS) {
            end = tests.keepMatchingPoints(probe, candidates, candidateCount, out, from);
            if (window.isAtSeam && nextMember < 0 && store.points.cellMap.isHashed) { // The pieces may share buckets.
                end = tests.keepAnchoredIn(store.points.cellMap, window, out, from, end);
            }
        } else {
            end = matchBodies(probe, out, from);
        }
        return chains().bounds.isAllOn(filters.layerMask) ? end : tests.keepOnLayers(filters.layerMask, out, from, end);
    }

    /** The cheap test of edges comes first, so that few bodies need a mark or the exact test. */
    private int matchBodies(Probe probe, int[] out, int from) {
        boolean edgesDecide = probe.comparesEdges && bodies.bounds.radius == 0 && !store.space.wraps;
        float margin = edgesDecide ? 0 : store.space.reach(probe.distance + (probe.radius + bodies.bounds.radius));
        int near = tests.keepOwnersNear(probe, margin, candidates, candidateCount, bodies.linkBits);
        int end = marks.keepUnmarked(candidates, near, out, from);
        return edgesDecide ? end : tests.keepMatching(probe, out, from, end);
    }

    /**
     * Returns false only if no unsorted entry matches a probe on the layer mask. It takes constant time. The walker
     * must be opened again afterward.
     */
    public boolean mayMatch(Probe probe) {
        return mayMatch(store.points, probe) || mayMatch(bodies, probe);
    }

    private boolean mayMatch(Chains chains, Probe probe) {
        return (chains.bounds.layers & filters.layerMask) != 0 && window.open(probe, chains.bounds, chains.cellMap);
    }
}
