package io.offgrid.internal.query;

import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.scan.Search;
import io.offgrid.internal.scan.SlotSink;
import io.offgrid.internal.store.Index;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Walks a path in stretches of a few cells, searching the box around each. A stretch keeps only the entries first met
 * on it, so none comes twice, and the walk can end with the stretch that brings the k-th. It leaves out what lies
 * beyond the contents, and crosses empty space in ever longer strides.
 */
public final class PathSearch implements SlotSink {
    /** In spacings of the entries. */
    private static final int STRETCH = 4;

    /** Searching a stretch costs about as much as testing this many entries. */
    private static final int ENTRIES_PER_STRETCH = 4;

    /** Where nothing tells that space is empty, a stretch counts once more for every so many empty ones before it. */
    private static final int PATIENCE = 16;

    /** Hits are sorted by their fractions as floats, which round by less than this share. */
    private static final double FLOAT_ROUNDING = 0x1p-22;

    private static final double DOUBLE_ROUNDING = 0x1p-40;

    private final Store store;
    private final Space space;
    private final Search search;
    private final TopK best;
    private final Probe box;
    private final EntryBounds contents = new EntryBounds();
    private final int step = Loops.step();
    private Path path;

    // The fractions between which the path is near the contents.
    private double enter;
    private double exit;

    // The stretch holds the fractions in (after, upTo].
    private double after;
    private double upTo;

    private boolean hasCandidates;

    public PathSearch(Store store, Search search) {
        this.store = store;
        this.search = search;
        space = store.space;
        box = new Probe(space);
        best = new TopK(search);
    }

    @SuppressWarnings("ReferenceEquality") // storing a reference costs a GC barrier
    public int run(Path path, int[] out, float[] fractions, int k) {
        best.start(out, "fractions", fractions, k);
        if (this.path != path) {
            this.path = path;
        }
        double length = 0;
        double stretch = STRETCH * (double) largestPart().spacing();
        for (int axis = 0; axis < space.dimensions; axis++) {
            length = Math.abs(path.direction[axis]) > length ? Math.abs(path.direction[axis]) : length;
            stretch = 2 * path.reach[axis] > stretch ? 2 * path.reach[axis] : stretch;
        }
        after = -1;
        if (k > 0 && length <= stretch) {
            surround(0, 1);
            searchUpTo(1);
        } else if (k > 0 && clip()) {
            walk(stretch / length);
        }
        return best.finish();
    }

    private Index largestPart() {
        Index largest = store.points.size() >= store.bodies.all.size() ? store.points : store.bodies.all;
        return store.sorted.tableCount > 0 && store.sorted.tables[0].size() >= largest.size()
                ? store.sorted.tables[0]
                : largest;
    }

    /** Sets {@link #enter} and {@link #exit}, and returns whether anything lies between them. */
    private boolean clip() {
        contents.clear();
        for (int index = 0; index < store.partCount(); index++) {
            if ((store.part(index).bounds.layers & search.filters.layerMask) != 0) {
                contents.add(store.part(index).bounds);
            }
        }
        enter = 0;
        exit = contents.layers == 0 ? -1 : 1;
        for (int axis = 0; axis < space.dimensions && enter <= exit; axis++) {
            if (!space.metric(axis).wraps) {
                clipAlong(axis);
            }
        }
        return enter <= exit;
    }

    private void clipAlong(int axis) {
        double margin = path.reach[axis] + space.reach(contents.radius);
        double low = contents.low(axis) - path.origin[axis];
        double high = contents.high(axis) - path.origin[axis] + contents.size(axis);
        margin += (Math.abs(low) + Math.abs(high)) * DOUBLE_ROUNDING;
        double step = path.direction[axis];
        if (step != 0) {
            enter = Math.max(enter, (step > 0 ? low - margin : high + margin) / step);
            exit = Math.min(exit, (step > 0 ? high + margin : low - margin) / step);
        } else if (low > margin || high < -margin) {
            exit = -1;
        }
    }

    private void walk(double stretch) {
        // When the walk has cost as much as testing every entry, the rest of the path becomes one stretch.
        int affordable = store.size() / (ENTRIES_PER_STRETCH + store.oversizedBodies()) + 1;
        int misses = 0;
        double stride = 0;
        for (double at = enter; after < 1 && !best.isFull(); affordable--) {
            double least = Math.max(stretch, 4 * at * FLOAT_ROUNDING);
            double end = affordable > 0 ? Math.min(at + Math.max(stride, least), exit) : exit;
            assert StepCounter.add(1);
            surround(at, end);
            if (stride <= least || affordable <= 0) {
                searchUpTo(end == exit ? 1 : end);
                stride = hasCandidates ? 0 : 2 * least;
                misses = hasCandidates ? 0 : misses + 1;
                affordable -= misses / PATIENCE;
            } else if (search.mayMatch(box)) {
                stride /= 2;
                continue;
            } else {
                after = end == exit ? 1 : end;
                stride *= 2;
            }
            at = end;
        }
    }

    private void searchUpTo(double fraction) {
        upTo = fraction;
        hasCandidates = false;
        search.find(box, this);
        after = fraction;
    }

    /** Sets the box around a stretch, with room for the rounding of fractions to float. */
    private void surround(double from, double to) {
        box.touchingBox(
                edge(0, -1, from, to),
                edge(1, -1, from, to),
                space.is3D ? edge(2, -1, from, to) : 0,
                edge(0, 1, from, to),
                edge(1, 1, from, to),
                space.is3D ? edge(2, 1, from, to) : 0);
    }

    private float edge(int axis, int side, double from, double to) {
        double step = path.direction[axis];
        double half = Math.abs(step) * ((to - from) / 2 + to * FLOAT_ROUNDING) + path.reach[axis];
        double middle = path.origin[axis] + step * ((from + to) / 2);
        return (float) (middle + side * (half + (Math.abs(middle) + half) * FLOAT_ROUNDING));
    }

    @Override
    public boolean take(int[] ids, int count) {
        hasCandidates = true;
        for (int i = 0; i < count; i += step) {
            best.offered[i] = (float) path.firstHit(ids[i]);
        }
        best.offer(ids, count, after, upTo);
        return true;
    }

    @Override
    public void takeSlots(SortedTable table, int[] slots, int count) {
        hasCandidates |= count > 0;
        for (int i = 0; i < count; i += step) {
            store.sorted.loadShape(table, slots[i], path.entry);
            slots[i] = store.sorted.id(slots[i]);
            best.offered[i] = (float) path.firstHitOfEntry(slots[i]);
        }
        best.offer(slots, count, after, upTo);
    }
}
