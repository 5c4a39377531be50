package io.offgrid.internal.scan;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.store.BodyChains;
import io.offgrid.internal.store.Chains;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.Store;

/**
 * Finds the matches of a probe among the unsorted entries: first the points, then the bodies.
 *
 * <pre>{@code
 * for (chains.open(probe); chains.next(probe); ) use(ids, chains.match(probe, ids, 0, ids.length));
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

    /** The least room that {@link #match} needs. With more, a search takes fewer batches. */
    public static final int MIN_ROOM = 16;

    /** Counts the cells and candidates of every search so far, so that a query of many searches can limit them. */
    public long work;

    final EpochMarks marks;

    private final Store store;
    private final BodyChains bodies;
    private final Filters filters;
    private final IdTests tests;
    private final Window window;
    private final ListWalk lists;

    /** The links of the current batch. A point has one link, which is its id. */
    private final int[] candidates;

    private int stage;

    /** If every member is being listed, the id to go on from. It is negative while cells are being walked. */
    private int nextMember;

    /** A bit for each tier that the current piece of the window has still to visit. Points have one tier. */
    private int tiersLeft;

    // The cells of the current tier, and the next one to visit if there is any.
    private final CellBox cells = new CellBox();
    private int tier;
    private int x;
    private int y;
    private int z;
    private boolean hasCells;

    ChainWalker(Store store, Filters filters, IdTests tests, EpochMarks marks, int batchSize) {
        this.store = store;
        this.filters = filters;
        this.tests = tests;
        this.marks = marks;
        bodies = store.bodies;
        lists = new ListWalk(store);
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
        hasCells = false;
        if (!chains.cellMap.isSmallWithinAxes(window.span(), window) && !isWorthWalking(chains, linked)) {
            nextMember = 0;
        }
        return true;
    }

    /**
     * Cuts a window that is large or leaves the axes down to the cells in use, and tells whether walking them beats
     * listing every member.
     */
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
        // Pieces differ only along wrapped axes, so one lies within the axes if all do.
        boolean mayShareBuckets = chains.cellMap.mayShareBuckets(window);
        return chains.cellMap.isWalkable(cells, chains.size() / ENTRIES_PER_CELL, mayShareBuckets);
    }

    /** Returns whether any candidates are left. If so, call {@link #match} before calling this again. */
    public boolean next(Probe probe) {
        for (; stage != DONE; nextStage(probe)) {
            if (nextMember < 0 ? hasLists(chains()) : chains().members.next(nextMember) != IdSet.NONE) {
                return true;
            }
        }
        return false;
    }

    private boolean hasLists(Chains chains) {
        // The lists stay within one piece of the window, because match may have to tell the pieces apart.
        while (lists.isEmpty()) {
            while (!lists.isFull() && (hasCells || nextTier(chains))) {
                offerHeads(chains);
            }
            if (lists.isEmpty()) {
                if (!window.nextPiece()) {
                    return false;
                }
                tiersLeft = chains.tiersInUse;
            }
        }
        return true;
    }

    private boolean nextTier(Chains chains) {
        if (tiersLeft == 0) {
            return false;
        }
        tier = Integer.numberOfTrailingZeros(tiersLeft);
        tiersLeft &= tiersLeft - 1;
        chains.findCellsAt(tier, window, cells);
        x = cells.firstX;
        y = cells.firstY;
        z = cells.firstZ;
        hasCells = true;
        work += cells.length(0) * (long) cells.length(1) * cells.length(2);
        return true;
    }

    /** Offers the lists of the current tier's cells, until those end or the walk is full. */
    private void offerHeads(Chains chains) {
        int x = this.x;
        int y = this.y;
        do {
            assert StepCounter.add(1);
            lists.offer(Segments.getInt(chains.heads, chains.bucket(tier, x, y, z)));
            if (x++ >= cells.lastX) {
                x = cells.firstX;
                if (y++ >= cells.lastY) {
                    y = cells.firstY;
                    if (z++ >= cells.lastZ) {
                        hasCells = false;
                        return;
                    }
                }
            }
        } while (!lists.isFull());
        this.x = x;
        this.y = y;
    }

    /**
     * Tests the next candidates, writes those that match the probe and the layer mask from an index on, and returns
     * where they end. It writes nothing at or past {@code room}, which must leave {@link #MIN_ROOM} places.
     */
    public int match(Probe probe, int[] out, int from, int room) {
        int limit = Math.min(room - from, candidates.length);
        int end;
        if (stage == BODIES) {
            end = matchBodies(probe, listLinks(bodies, limit), out, from);
        } else if (nextMember < 0 && probe.isBall()) {
            end = lists.walkPointsInBall(probe, out, from, limit);
            work += lists.walked;
        } else {
            end = tests.keepMatchingPoints(probe, candidates, listLinks(store.points, limit), out, from);
        }
        if (window.isAtSeam && stage == POINTS && nextMember < 0 && store.points.cellMap.mayShareBuckets(window)) {
            end = tests.keepAnchoredIn(store.points.cellMap, window, out, from, end); // The pieces may share buckets.
        }
        return chains().bounds.isAllOn(filters.layerMask) ? end : tests.keepOnLayers(filters.layerMask, out, from, end);
    }

    /** Lists the next links of the walk, or the first link of each of the next members. Returns their number. */
    private int listLinks(Chains chains, int limit) {
        int count = nextMember < 0 ? lists.walk(chains, candidates, limit) : listMembers(chains, limit);
        assert StepCounter.add(count);
        work += count;
        return count;
    }

    private int listMembers(Chains chains, int limit) {
        int count = chains.members.list(nextMember, candidates, limit);
        if (count == 0) {
            throw Store.raced();
        }
        nextMember = candidates[count - 1] + 1;
        for (int i = 0; i < count; i++) {
            candidates[i] <<= chains.linkBits;
        }
        return count;
    }

    /** The cheap test of edges comes first, so that few bodies need a mark or the exact test. */
    private int matchBodies(Probe probe, int links, int[] out, int from) {
        boolean edgesDecide = probe.comparesEdges && bodies.bounds.radius == 0 && !store.space.wraps;
        int near = tests.keepOwnersNear(probe, edgesDecide, bodies, candidates, links);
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
