package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.scan.EpochMarks;
import io.offgrid.internal.scan.Hits;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * The engine of the pair cursor. It gives the pairs of one subject after another: from a block for the subjects of a
 * strip, and from a search for any other. {@link PairRoles} decides which of two entries reports their pair.
 */
public final class PairWalk {
    public final CursorShare share;

    private final Store store;
    private final PairRoles roles;
    private final SweepOrder order;
    private final RowBlock block;
    private final BlockScan scan;
    private final MatchCursor matches;
    private final CenterOffsets offsets;
    private final Hits out = new Hits();

    /** Pairs that were found, but may not fit the caller's arrays. It has room for any one range or batch. */
    private final Hits pending;

    private int pendingTaken;

    /** The next subject that takes a search, as an index into the order's batch. */
    private int nextSubject;

    private boolean isSearching;

    public PairWalk(Store store) {
        this.store = store;
        matches = new MatchCursor(store, EpochMarks.forNewReader(store));
        share = new CursorShare(store);
        roles = new PairRoles(store);
        order = new SweepOrder(store, share);
        block = new RowBlock(store, matches, order.subjects, roles);
        offsets = new CenterOffsets(store);
        scan = new BlockScan(store, block, matches.idTests, offsets);
        pending = Hits.withArrays(block.capacity + Batches.PADDING, store.space.dimensions, true);
    }

    public void start(float distance, int firstMask, int secondMask) {
        share.start();
        roles.choose(firstMask, secondMask);
        order.start(roles.subjectMask);
        block.start(distance);
        scan.start(distance);
        matches.filters.layerMask = roles.partnerMask;
        matches.probe.within(distance);
        pending.count = 0;
        pendingTaken = 0;
        nextSubject = 0;
        isSearching = false;
    }

    /** Fills the arrays up to {@code room}, unless the pairs run out. The offsets may be null. */
    public int next(int[] first, int[] second, float[][] offsetsByAxis, int room) {
        out.start(roles.isSwapped ? first : second, 0, room);
        out.owners = roles.isSwapped ? second : first;
        out.setOffsets(offsetsByAxis, store.space.dimensions);
        // Offsets are found from the subject, so swapped pairs get theirs at the end.
        out.hasOffsets &= !roles.isSwapped;
        for (boolean hasMore = true; hasMore && out.count < room; ) {
            hasMore = addSome();
        }
        if (offsetsByAxis != null && roles.isSwapped) {
            out.hasOffsets = true;
            offsets.writeReversed(out, 0);
        }
        return out.count;
    }

    /** Does one step of the work, which may add no pair. Returns false if none is left. */
    private boolean addSome() {
        if (pendingTaken < pending.count) {
            takePending();
        } else if (scan.hasMore()) {
            scan.scan(order.table.kind, scan.fits(out) ? out : resetPending());
        } else if (isSearching) {
            continueSearch();
        } else if (nextSubject < order.end) {
            startSearch(nextSubject++);
        } else if (order.nextStrip(block)) {
            nextSubject = order.hasBlock ? order.end : order.first;
            scan.select(order.first, nextSubject);
        } else {
            return false;
        }
        return true;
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

    private void startSearch(int subject) {
        store.entries.loadShape(order.subjects.ids[subject], matches.probe);
        if (order.table != null && roles.isSymmetric) {
            // Its own pairs are with the earlier tables and the later slots of its table, so it searches only those.
            matches.open(order.table.number + 1, order.subjects.ranks[subject] + 1, false);
        } else {
            matches.open();
        }
        isSearching = true;
    }

    private void continueSearch() {
        isSearching = matches.next();
        if (!isSearching) {
            return;
        }
        int subject = order.subjects.ids[nextSubject - 1];
        resetPending().count = matches.write(pending.ids);
        if (!roles.isSymmetric || matches.isInChains()) {
            pending.count = roles.keepOwnPairs(subject, order.table, pending.ids, pending.count);
        }
        Arrays.fill(pending.owners, 0, pending.count, subject);
        offsets.write(subject, pending, 0);
    }
}
