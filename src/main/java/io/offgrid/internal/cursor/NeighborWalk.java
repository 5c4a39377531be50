package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.scan.Collector;
import io.offgrid.internal.scan.EpochMarks;
import io.offgrid.internal.scan.Hits;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.scan.TopK;
import io.offgrid.internal.store.Store;

/**
 * The engine of the neighbor sweep. A subject in a strip finds its sorted neighbors in the strip's block, and searches
 * the chains for the others. Any other subject takes a whole search, as a query would.
 */
public final class NeighborWalk {
    public final CursorShare share;

    /** Whether the last list of neighbors left one out. */
    public boolean overflowed;

    private final Store store;
    private final SweepOrder order;
    private final RowBlock block;
    private final BlockScan scan;
    private final MatchCursor matches;
    private final Collector collector;
    private final CenterOffsets offsets;
    private final TopK best;
    private final Shape neighbor;
    private final Hits out = new Hits();
    private final int step = Loops.step();

    /** Takes the hits that cannot go straight into the caller's arrays. */
    private final Hits spare;

    /** Whether every table holds points, so that the offsets which a kernel has at hand give the distances. */
    private boolean hasPointsOnly;

    /** The current subject, as an index into the order's batch. */
    private int index;

    public NeighborWalk(Store store) {
        this.store = store;
        matches = new MatchCursor(store, EpochMarks.forNewReader(store));
        collector = new Collector(store, matches);
        share = new CursorShare(store);
        order = new SweepOrder(store, share);
        block = new RowBlock(store, matches, order.subjects, null);
        offsets = new CenterOffsets(store);
        scan = new BlockScan(store, block, matches.idTests, offsets);
        best = new TopK(matches.filters);
        neighbor = new Shape(store.space);
        spare = Hits.withArrays(block.capacity + Batches.PADDING, store.space.dimensions, false);
    }

    public void start(float radius, int subjectMask, int neighborMask) {
        share.start();
        order.start(subjectMask);
        block.start(radius);
        scan.start(radius);
        matches.filters.layerMask = neighborMask;
        matches.probe.within(radius);
        index = -1;
        hasPointsOnly = true;
        for (int number = 0; number < store.sorted.tableCount; number++) {
            hasPointsOnly &= store.sorted.tables[number].kind == ShapeKind.POINTS;
        }
    }

    /** Goes to the next subject, or returns false if there is none. */
    public boolean next() {
        if (++index < order.end) {
            return true;
        }
        boolean hasStrip = order.nextStrip(block);
        index = order.first;
        return hasStrip;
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
        overflowed = order.hasBlock && !scanBlock();
        if (!overflowed && needsSearch()) {
            search();
        }
        return out.count;
    }

    /** Returns false at an overflow. */
    private boolean scanBlock() {
        for (scan.select(index, index + 1); scan.hasMore(); ) {
            if (scan.fits(out)) {
                scan.scan(order.table.kind, out);
            } else {
                scanIntoSpare(out.hasOffsets);
                if (out.addFrom(spare, 0) < spare.count) {
                    return false;
                }
            }
        }
        return true;
    }

    private void scanIntoSpare(boolean hasOffsets) {
        spare.count = 0;
        spare.hasOffsets = hasOffsets;
        scan.scan(order.table.kind, spare);
    }

    private boolean needsSearch() {
        return !order.hasBlock || store.chained() > 0;
    }

    private void aimSearch() {
        store.entries.loadShape(id(), matches.probe);
        matches.filters.excluded = id();
    }

    /** Adds the neighbors that are not in a block. */
    private void search() {
        int first = out.count;
        aimSearch();
        collector.start(first, out.room);
        if (order.hasBlock) {
            collector.addChainedMatches(out.ids);
        } else {
            collector.addMatches(out.ids);
        }
        out.count = collector.count;
        overflowed = collector.overflowed;
        offsets.write(id(), out, first);
    }

    /** Writes the current subject's nearest neighbors, nearest first, and returns their number. */
    public int findNearest(int[] ids, float[] distances, int k) {
        best.start(ids, "distances", distances, k);
        matches.filters.excluded = id();
        for (scan.select(index, order.hasBlock ? index + 1 : index); scan.hasMore(); ) {
            scanIntoSpare(hasPointsOnly);
            best.offer(spare.ids, hasPointsOnly ? lengthsOfOffsets() : distancesByIds(), spare.count);
        }
        if (needsSearch()) {
            aimSearch();
            for (matches.open(order.hasBlock ? 0 : store.sorted.tableCount, 0, true); matches.next(); ) {
                spare.count = matches.write(spare.ids);
                best.offer(spare.ids, distancesByIds(), spare.count);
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

    /** Replaces the first offset of each spare hit by its distance from the subject, whatever their shapes. */
    private float[] distancesByIds() {
        Shape subject = matches.probe;
        store.entries.loadShape(id(), subject);
        float[] distances = spare.offsetsX;
        for (int i = 0; i < spare.count; i += step) {
            store.entries.loadShape(spare.ids[i], neighbor);
            neighbor.radius += subject.radius;
            distances[i] = neighbor.distanceAt(subject.gapSquared(neighbor));
        }
        return distances;
    }
}
