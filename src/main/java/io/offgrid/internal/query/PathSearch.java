package io.offgrid.internal.query;

import static io.offgrid.internal.query.Stretch.FRACTION_ROUNDING;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.scan.ChainWalker;
import io.offgrid.internal.scan.Filters;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.scan.RowCursor;
import io.offgrid.internal.scan.TopK;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Finds the first hits of a ray or a cast. It goes along the path in stretches of a few cells. A stretch keeps only the
 * entries first met on it, so none comes twice, and the search ends with the stretch that brings the k-th. It leaves
 * out what lies beyond the contents, and crosses empty space in ever longer strides.
 */
public final class PathSearch {
    /** The length of a stretch, in spacings of the entries. */
    private static final int SPACINGS_PER_STRETCH = 4;

    /** Searching a stretch costs about as much as testing this many entries. */
    private static final int ENTRIES_PER_STRETCH = 4;

    /**
     * Each time this many searched stretches in a row were empty, the next ones are charged one stretch more. A walk
     * through empty space that no pyramid reveals thus turns into a scan sooner.
     */
    private static final int EMPTY_STRETCHES_PER_SURCHARGE = 16;

    /** More than the bounds of the entries have rounded by, as a share of their distance. */
    private static final double BOUNDS_ROUNDING = 0x1p-22;

    private final Store store;
    private final Space space;
    private final SortedSlots sorted;
    private final Filters filters;
    private final RowCursor rows;
    private final ChainWalker chains;
    private final TopK best;
    private final Stretch stretch;
    private final int step = Loops.step();

    // The hits of one batch. The first array holds slots until each has been tested.
    private final int[] ids;
    private final float[] fractions;

    // The fractions between which the path is near the contents.
    private double enter;
    private double exit;

    // The current stretch takes the fractions in (after, upTo].
    private float after;
    private float upTo;

    public PathSearch(Store store, MatchCursor matches, TopK best, float[] scratch) {
        this.store = store;
        this.best = best;
        space = store.space;
        sorted = store.sorted;
        filters = matches.filters;
        rows = matches.rows;
        chains = matches.chains;
        ids = matches.scratch;
        fractions = scratch;
        stretch = new Stretch(store);
    }

    public int run(Path path, int[] out, float[] outFractions, int k) {
        best.start(out, "fractions", outFractions, k, filters.rayTest == null ? path.exactFractions() : null);
        after = -1;

        // A thick mover takes stretches at least as long as itself, or they would mostly overlap.
        float stretchLength = path.thickness;
        if (path.length > stretchLength) {
            stretchLength += SPACINGS_PER_STRETCH * store.typicalSpacing(filters.layerMask);
        }
        if (k > 0 && path.length <= stretchLength) {
            stretch.setWhole(path);
            searchUpTo(path, 1);
        } else if (k > 0 && clipToContents(path)) {
            walk(path, stretchLength / path.length);
        }
        return best.finish();
    }

    /** Tests the entries near the stretch, which ends at a fraction. Returns whether there were any candidates. */
    private boolean searchUpTo(Path path, double fraction) {
        upTo = (float) fraction;
        boolean hasCandidates = false;
        for (int index = 0; index < sorted.tableCount; index++) {
            SortedTable table = sorted.tables[index];
            for (boolean more = rows.first(table, stretch.box); more; more = rows.next()) {
                hasCandidates = true;
                testSlots(path, table, stretch.listNear(table, rows, ids));
            }
        }
        if (store.chained() > 0) {
            for (chains.open(stretch.box); chains.next(stretch.box); ) {
                int count = chains.match(stretch.box, ids, 0, ids.length);
                hasCandidates |= count > 0;
                testIds(path, count);
            }
        }
        after = upTo;
        return hasCandidates;
    }

    private void testSlots(Path path, SortedTable table, int count) {
        int kept = 0;
        for (int i = 0; i < count; i += step) {
            int id = sorted.id(ids[i]);
            kept = keepIfOnStretch(kept, id, path.firstHit(table, ids[i], id));
        }
        offer(path, kept);
    }

    private void testIds(Path path, int count) {
        int kept = 0;
        for (int i = 0; i < count; i += step) {
            kept = keepIfOnStretch(kept, ids[i], path.firstHit(ids[i]));
        }
        offer(path, kept);
    }

    /** Writes a hit after those kept so far, and returns their new number. */
    private int keepIfOnStretch(int kept, int id, double fraction) {
        ids[kept] = id;
        fractions[kept] = (float) fraction;
        return kept + Bits.oneIfNegative(Bits.isAfterAndUpTo((float) fraction, after, upTo));
    }

    private void offer(Path path, int count) {
        best.offer(ids, fractions, filters.rayTest != null && path instanceof Ray ? refine(count) : count);
    }

    /**
     * Replaces the fractions of some hits by those of the ray test, and returns how many are still hits. One may move
     * past the end of its stretch, and then the search goes on until it has passed the k-th.
     */
    private int refine(int count) {
        int kept = 0;
        for (int i = 0; i < count; i += step) {
            if (ids[i] != filters.excluded && !(best.isFull() && fractions[i] > best.worstKey())) {
                fractions[kept] = filters.refine(ids[i], fractions[i]);
                ids[kept] = ids[i];
                kept += fractions[kept] <= 1 ? 1 : 0;
            }
        }
        return kept;
    }

    /** Sets {@link #enter} and {@link #exit}, and returns whether anything lies between them. */
    private boolean clipToContents(Path path) {
        enter = 1;
        exit = 0;
        boolean isNear = false;
        for (int index = 0; index < store.indexCount(); index++) {
            EntryBounds bounds = store.index(index).bounds;
            isNear |= (bounds.layers & filters.layerMask) != 0 && widenToBounds(path, bounds);
        }
        return isNear;
    }

    /** Widens {@link #enter} and {@link #exit} to where the path is near some entries, if it ever is: a slab test. */
    private boolean widenToBounds(Path path, EntryBounds bounds) {
        double from = 0;
        double to = 1;
        for (int axis = 0; axis < space.dimensions; axis++) {
            double motion = path.motion[axis];
            double low = (double) bounds.low(axis) - path.start.high(axis);
            double high = (double) bounds.high(axis) - path.start.low(axis) + bounds.size(axis);
            double margin = path.margin + path.marginForDistance() + space.reach(bounds.radius);
            low -= margin + Math.abs(low) * BOUNDS_ROUNDING;
            high += margin + (Math.abs(high) + bounds.size(axis)) * BOUNDS_ROUNDING;
            // Most paths start among the entries and end there, and need no division.
            if (!space.metric(axis).wraps && (low > Math.min(0, motion) || high < Math.max(0, motion))) {
                if (motion == 0) {
                    return false;
                }
                from = Math.max(from, (motion > 0 ? low : high) / motion);
                to = Math.min(to, (motion > 0 ? high : low) / motion);
            }
        }
        if (from > to) {
            return false;
        }
        enter = from < enter ? from : enter;
        exit = to > exit ? to : exit;
        return true;
    }

    /**
     * Searches stretch after stretch, each {@code usual} long as a share of the path. After two empty ones it tries a
     * longer stride, which doubles while the bounds and pyramids show nothing there, and halves when they do.
     */
    private void walk(Path path, double usual) {
        // When the walk has cost as much as testing every entry, the rest of the path becomes one stretch.
        int stretchesLeft = store.size() / (ENTRIES_PER_STRETCH + store.oversizedBodies()) + 1;
        int emptyInARow = 0;
        double stride = 0;
        for (double at = enter; after < 1 && !(best.isFull() && best.worstKey() <= after); stretchesLeft--) {
            assert StepCounter.add(1);
            double least = Math.max(usual, 4 * at * FRACTION_ROUNDING);
            double end = stretchesLeft > 0 ? Math.min(at + Math.max(stride, least), exit) : exit;
            stretch.set(path, at, end);
            if (stride <= least || stretchesLeft <= 0) {
                emptyInARow = searchUpTo(path, end == exit ? 1 : end) ? 0 : emptyInARow + 1;
                stride = emptyInARow < 2 ? 0 : 2 * least;
                stretchesLeft -= emptyInARow / EMPTY_STRETCHES_PER_SURCHARGE;
            } else if (mayMeetAnything()) {
                stride /= 2;
                continue;
            } else {
                after = end == exit ? 1 : (float) end;
                stride *= 2;
            }
            at = end;
        }
    }

    /** Returns false only if the stretch meets no entry. It asks the bounds and pyramids, and reads no slot. */
    private boolean mayMeetAnything() {
        for (int index = 0; index < sorted.tableCount; index++) {
            if (rows.mayMatch(sorted.tables[index], stretch.box)) {
                return true;
            }
        }
        return chains.mayMatch(stretch.box);
    }
}
