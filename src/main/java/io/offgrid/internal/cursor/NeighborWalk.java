package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Loops;
import io.offgrid.internal.geometry.Projection;
import io.offgrid.internal.kernel.Hits;
import io.offgrid.internal.scan.Target;
import io.offgrid.internal.scan.TopK;
import io.offgrid.internal.store.Store;

/**
 * The engine of the neighbor sweep. A point usually finds the neighbors in its own table in a {@link RowBlock}. All
 * other neighbors come from a {@link SubjectSearch}.
 */
public final class NeighborWalk {
    public final CursorShare share;

    /** Whether the last list of neighbors left one out. */
    public boolean overflowed;

    private final Store store;
    private final SubjectOrder order;
    private final SubjectSearch search;
    private final RowBlock block;
    private final TopK best;
    private final CenterOffsets offsets;

    /** The current subject and the radius. It is set only where entries are tested or measured by id. */
    private final Target near;

    private double radius;
    private final Hits out = new Hits();
    private final int step = Loops.step();

    /** Takes the hits that cannot go straight into the caller's arrays. */
    private final Hits spare;

    /** The current subject, as an index into the order's batch. */
    private int index;

    public NeighborWalk(Store store) {
        this.store = store;
        share = new CursorShare(store);
        order = new SubjectOrder(store, share);
        offsets = new CenterOffsets(store);
        search = new SubjectSearch(store, order, offsets);
        block = new RowBlock(store, order, search.matches);
        best = new TopK(search.matches.filters);
        near = new Target(store);
        spare = Hits.withArrays(block.roomForAnySubject(), store.space.dimensions, false);
    }

    public void start(double radius, int subjectMask, int neighborMask) {
        share.start(subjectMask);
        order.start(subjectMask);
        this.radius = radius;
        float inIndex = near.exact == null ? (float) radius : Projection.padded(radius);
        search.start(inIndex, neighborMask, false);
        block.start(inIndex, false);
        index = -1;
    }

    /** Goes to the next subject, or returns false if there is none. */
    public boolean next() {
        return (++index < order.end && index < block.stripEnd) || nextStrip();
    }

    /** Goes to the strip of the current subject. If the batch is used up, that is the first subject of the next. */
    private boolean nextStrip() {
        if (index >= order.end) {
            boolean hasBatch = order.nextBatch();
            index = order.first;
            if (!hasBatch) {
                return false;
            }
            search.startBatch();
            block.startBatch(true);
        }
        block.advanceTo(index);
        return true;
    }

    public boolean hasCurrent() {
        return index >= 0 && index < order.end;
    }

    public int id() {
        return order.subjects.ids[index];
    }

    /** Writes the current subject's neighbors between two indexes, and returns where they end. Offsets may be null. */
    public int findNeighbors(int[] ids, float[][] offsetsByAxis, int from, int room) {
        out.start(ids, from, room);
        out.setOffsets(offsetsByAxis, store.space.dimensions);
        overflowed = false;
        // In double, the offsets of a kernel are those in the index, so the hits get theirs at the end.
        boolean addsOffsets = out.hasOffsets && near.exact != null;
        out.hasOffsets &= !addsOffsets;
        if (near.exact != null) {
            near.aroundEntry(id(), radius);
        }
        boolean usesBlock = block.isFilled;
        if (usesBlock && block.fits(index, out)) {
            block.scanNeighbors(index, out);
            confirm(out, from);
        } else if (usesBlock) {
            block.scanNeighbors(index, emptySpare(out.hasOffsets));
            takeSpare();
        }
        if (!usesBlock || search.searchesOtherIndexes) {
            addSearched(usesBlock);
        }
        if (addsOffsets) {
            out.hasOffsets = true;
            offsets.write(id(), out, from);
        }
        return out.count;
    }

    /** Adds the neighbors that the search finds, and stops at the first that does not fit. */
    private void addSearched(boolean skipsOwnTable) {
        for (search.select(index, index + 1, skipsOwnTable); !overflowed && search.findMore(); ) {
            if (search.fits(out)) {
                int from = out.count;
                search.addFound(out);
                confirm(out, from);
            } else {
                search.addFound(emptySpare(out.hasOffsets));
                takeSpare();
            }
        }
    }

    private Hits emptySpare(boolean hasOffsets) {
        spare.count = 0;
        spare.hasOffsets = hasOffsets;
        return spare;
    }

    private void confirm(Hits hits, int from) {
        hits.count = near.confirm(hits.ids, from, hits.count);
    }

    private void takeSpare() {
        confirm(spare, 0);
        overflowed = out.addFrom(spare, 0) < spare.count;
    }

    /** Writes the current subject's nearest neighbors, nearest first, and returns their number. */
    public int findNearest(int[] ids, float[] distances, int k) {
        best.start(ids, "distances", distances, k, near.exact);
        // TopK applies this filter, which may still hold an earlier subject: a possible neighbor of this one.
        search.matches.filters.excluded = id();
        boolean usesBlock = block.isFilled;
        if (usesBlock && near.exact == null) {
            block.scanNeighbors(index, emptySpare(true));
            best.offer(spare.ids, lengthsOfOffsets(), spare.count);
        } else if (usesBlock) {
            block.scanNeighbors(index, emptySpare(false));
            offerByIds();
        }
        if (!usesBlock || search.searchesOtherIndexes) {
            for (search.select(index, index + 1, usesBlock); search.findMore(); ) {
                search.addFound(emptySpare(false));
                offerByIds();
            }
        }
        return best.finish();
    }

    /** Replaces the first offset of each spare hit by the length of all its offsets. */
    private float[] lengthsOfOffsets() {
        float[] dx = spare.offsetsX;
        float[] dy = spare.offsetsY;
        float[] dz = spare.offsetsZ;
        for (int i = 0; i < spare.count; i += step) {
            float squared = dx[i] * dx[i] + dy[i] * dy[i];
            dx[i] = (float) Math.sqrt(store.space.is3D ? squared + dz[i] * dz[i] : squared);
        }
        return dx;
    }

    /** Offers the spare hits with their distances from the subject, whatever their shapes. */
    private void offerByIds() {
        near.aroundEntry(id(), radius);
        confirm(spare, 0);
        float[] distances = spare.offsetsX;
        for (int i = 0; i < spare.count; i += step) {
            distances[i] = (float) near.distanceTo(spare.ids[i]);
        }
        best.offer(spare.ids, distances, spare.count);
    }
}
