package io.offgrid.internal.cursor;

import io.offgrid.internal.geometry.Projection;
import io.offgrid.internal.kernel.Hits;
import io.offgrid.internal.scan.ExactTest;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.store.Store;

/**
 * The engine of the pair cursor. It gives the pairs of one subject after another. A point usually finds the partners in
 * its own table in a {@link RowBlock}, and all other partners come from a {@link SubjectSearch}. {@link PairRoles}
 * decides which of two entries reports their pair.
 */
public final class PairWalk {
    public final CursorShare share;

    private final Store store;
    private final PairRoles roles;
    private final SubjectOrder order;
    private final SubjectSearch search;
    private final RowBlock block;
    private final CenterOffsets offsets;
    private final Hits out = new Hits();

    /** Null in a grid in float. */
    private final ExactTest exact;

    /** Pairs that were found, but may not fit the caller's arrays. It has room for those of any one step. */
    private final Hits pending;

    private int pendingTaken;

    /** The first subject that was not yet given to the block or the search, as an index into the order's batch. */
    private int nextSubject;

    public PairWalk(Store store) {
        this.store = store;
        share = new CursorShare(store);
        roles = new PairRoles(store);
        exact = ExactTest.of(store);
        order = new SubjectOrder(store, share);
        offsets = new CenterOffsets(store);
        search = new SubjectSearch(store, order, offsets);
        block = new RowBlock(store, order, search.matches);
        pending = Hits.withArrays(block.roomForAnySubject(), store.space.dimensions, true);
    }

    public void start(double distance, int firstMask, int secondMask) {
        store.memory.checkAccess();
        roles.choose(firstMask, secondMask);
        share.start(roles.subjectMask);
        order.start(roles.subjectMask);
        float inIndex = (float) distance;
        if (exact != null) {
            exact.within(distance);
            inIndex = Projection.padded(distance);
        }
        search.start(inIndex, roles.partnerMask, roles.isSymmetric);
        block.start(inIndex, true);
        pending.count = 0;
        pendingTaken = 0;
        nextSubject = 0;
    }

    /**
     * Fills the arrays up to {@code room}, unless the pairs run out, and returns their number. The offsets may be null.
     */
    public int next(int[] first, int[] second, float[][] offsetsByAxis, int room) {
        out.start(roles.isSwapped ? first : second, 0, room);
        out.owners = roles.isSwapped ? second : first;
        out.setOffsets(offsetsByAxis, store.space.dimensions);
        // Kernels find offsets from the subject and in the index, so swapped pairs and those in double get theirs at
        // the end.
        boolean addsOffsets = out.hasOffsets && (roles.isSwapped || exact != null);
        out.hasOffsets &= !addsOffsets;
        for (boolean hasMore = true; hasMore && out.count < room; ) {
            int from = out.count;
            hasMore = advance();
            if (exact != null) {
                out.count = exact.keepPairs(out.owners, out.ids, from, out.count);
            }
        }
        out.hasOffsets |= addsOffsets;
        if (addsOffsets && roles.isSwapped) {
            offsets.writeReversed(out, 0);
        } else if (addsOffsets) {
            offsets.write(0, out, 0);
        }
        return out.count;
    }

    /** Does one step of the work, which may add no pair. Returns false if none is left. */
    private boolean advance() {
        if (pendingTaken < pending.count) {
            takePending();
        } else if (search.findMore()) {
            addFound(search.fits(out) ? out : resetPending());
        } else if (nextSubject < order.end) {
            takeSubjects();
        } else {
            return startBatch();
        }
        return true;
    }

    private boolean startBatch() {
        boolean hasBatch = order.nextBatch();
        nextSubject = order.first;
        if (hasBatch) {
            search.startBatch();
            // A block for pairs holds only the later slots, so it serves only subjects that look forward.
            block.startBatch(roles.isSymmetric);
        }
        return hasBatch;
    }

    /** Scans the block for some subjects that it serves, or hands the search some that it does not. */
    private void takeSubjects() {
        int first = nextSubject;
        block.advanceTo(first);
        int end = Math.min(block.stripEnd, order.end);
        if (!block.isFilled) {
            nextSubject = end;
            search.select(first, end, false);
            return;
        }
        // A subject's pairs stay together, so a search of other indexes comes before the next subject.
        Hits into = block.fits(first, out) ? out : resetPending();
        nextSubject = block.scanPairs(first, search.searchesOtherIndexes ? first + 1 : end, into);
        if (search.searchesOtherIndexes) {
            search.select(first, nextSubject, true);
        }
    }

    /** Adds what the search found, less the pairs that the other entry reports. */
    private void addFound(Hits into) {
        int first = into.count;
        search.addFound(into);
        if (!roles.isSymmetric || (order.table == null && search.matches.isInChains())) {
            roles.keepOwnPairs(order.table, into, first);
        }
    }

    /** Empties the pending pairs, and returns them to be filled again. */
    private Hits resetPending() {
        pending.count = 0;
        pending.hasOffsets = out.hasOffsets;
        pendingTaken = 0;
        return pending;
    }

    private void takePending() {
        if (out.hasOffsets && !pending.hasOffsets) { // The call that found these pairs wanted no offsets.
            pending.hasOffsets = true;
            offsets.write(0, pending, pendingTaken);
        }
        pendingTaken += out.addFrom(pending, pendingTaken);
    }

    /** Lends out the match cursor. Using it spoils the pass that is under way. */
    MatchCursor matches() {
        return search.matches;
    }
}
