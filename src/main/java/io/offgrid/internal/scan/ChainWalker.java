package io.offgrid.internal.scan;

import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.store.BodyChains;
import io.offgrid.internal.store.Chains;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.PointChains;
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

    /** A bit for each group whose lists may hold an entry on the layer mask. It is 0 if the index can hold no match. */
    private int groups;

    /**
     * Whether anything may follow the lists being walked. Most windows are one batch of points, which {@link #open}
     * finds.
     */
    private boolean hasMore;

    /** If every member is being listed, the id to go on from. It is negative while cells are being walked. */
    private int nextMember;

    /** A bit for each tier of bodies that the current piece of the window has still to visit. */
    private int tiersLeft;

    /** A bit for each group that the current tier has still to visit. */
    private int groupsLeft;

    /** The first list of the current group. */
    private int firstList;

    // The cells of the current tier of bodies, and the next cell to visit if there is any. Points use the window's
    // cells.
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
        PointChains points = store.points;
        stage = POINTS;
        tier = 0;
        if (openChains(points, points.bounds, probe) && nextMember < 0) {
            if (lists.offerAll(points, groups, window)) {
                work += lists.offered;
            } else {
                groupsLeft = groups;
            }
        }
        hasMore = groupsLeft != 0 || nextMember >= 0 || (groups != 0 && window.isAtSeam) || bodies.size() > 0;
    }

    /** Begins the search of one index, given bounds on where its links are. Returns false if it can hold no match. */
    private boolean openChains(Chains chains, EntryBounds linked, Probe probe) {
        lists.start(chains.tagsOf(filters.layerMask));
        nextMember = -1;
        hasCells = false;
        groupsLeft = 0;
        groups = chains.groupsOn(filters.layerMask);
        if (groups == 0 || !window.open(probe, linked, chains.cellMap)) {
            groups = 0;
            return false;
        }
        if (!chains.cellMap.isSmall(window.span(), window) && !isWorthWalking(chains, linked)) {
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
        return !lists.isEmpty() || (hasMore && findMore(probe));
    }

    private boolean findMore(Probe probe) {
        if (stage == POINTS && !hasCandidates(store.points)) {
            stage = BODIES;
            tiersLeft = bodies.tiersInUse;
            // A body is linked in every cell that it spans, so the window need not grow by the bodies' sizes.
            if (openChains(bodies, bodies.extent, probe)) {
                marks.forgetAll();
            }
        }
        hasMore = stage == POINTS || hasCandidates(bodies);
        return hasMore;
    }

    private boolean hasCandidates(Chains chains) {
        return groups != 0 && (nextMember < 0 ? hasLists(chains) : chains.members.next(nextMember) != IdSet.NONE);
    }

    private boolean hasLists(Chains chains) {
        // The lists stay within one piece of the window, because match may have to tell the pieces apart.
        while (lists.isEmpty()) {
            while (!lists.isFull() && (hasCells || groupsLeft != 0 || nextTier())) {
                CellBox box = stage == POINTS ? window : cells;
                if (!hasCells) {
                    startGroup(chains, box);
                }
                offerHeads(chains, box);
            }
            if (lists.isEmpty()) {
                if (!window.nextPiece()) {
                    return false;
                }
                if (stage == POINTS) {
                    groupsLeft = groups;
                } else {
                    tiersLeft = bodies.tiersInUse;
                }
            }
        }
        return true;
    }

    private boolean nextTier() {
        if (stage == POINTS || tiersLeft == 0) {
            return false;
        }
        tier = Integer.numberOfTrailingZeros(tiersLeft);
        tiersLeft &= tiersLeft - 1;
        bodies.findCellsAt(tier, window, cells);
        groupsLeft = groups;
        return true;
    }

    /** Goes to the first cell of a box in the next group. */
    private void startGroup(Chains chains, CellBox box) {
        firstList = chains.firstListOf(Integer.numberOfTrailingZeros(groupsLeft));
        groupsLeft &= groupsLeft - 1;
        x = box.firstX;
        y = box.firstY;
        z = box.firstZ;
        hasCells = true;
        work += box.length(0) * (long) box.length(1) * box.length(2);
    }

    /** Offers the lists of the next cells of a box, until those end or the walk is full. */
    private void offerHeads(Chains chains, CellBox box) {
        int x = this.x;
        int y = this.y;
        do {
            assert StepCounter.add(1);
            lists.offer(chains, firstList + chains.bucket(tier, x, y, z));
            if (x++ >= box.lastX) {
                x = box.firstX;
                if (y++ >= box.lastY) {
                    y = box.firstY;
                    if (z++ >= box.lastZ) {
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
     * where they end. In a grid in double it may write other points from the same lists too. It writes nothing at or
     * past {@code room}, which must leave {@link #MIN_ROOM} places.
     */
    public int match(Probe probe, int[] out, int from, int room) {
        int limit = Math.min(room - from, candidates.length);
        int end;
        if (stage == BODIES) {
            end = matchBodies(probe, listLinks(bodies, limit), out, from);
        } else if (nextMember < 0 && probe.isBall()) {
            end = lists.walkPointsInBall(probe, out, from, limit);
            work += lists.walked;
        } else if (nextMember < 0 && store.space.isDouble) {
            // The test in double follows, and one in float would first cost as much again.
            end = from + listLinks(store.points, limit);
            System.arraycopy(candidates, 0, out, from, end - from);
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
        int near = tests.keepBodiesNear(probe, edgesDecide, bodies, candidates, links);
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
