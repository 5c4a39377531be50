package io.offgrid.internal.sort;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Samples;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Sorts;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Tells where most entries are, and how close together, from a sample that depends on the contents alone. The box
 * around all of them would mislead when there are outliers or separate clusters.
 */
final class DensitySample {
    /** The samples are kept in the arrays of an {@link IdBatch}, which are never shorter than this. */
    private static final int SAMPLES = 64;

    /** Fewer than this say nothing of density. */
    private static final int MIN_SAMPLES = 16;

    /** How many ids to try for each sample, so that a small table costs no pass over all of them. */
    private static final int MAX_TRIES = 128;

    /**
     * If points are scattered at random (a Poisson process), a box that is empty half the time holds ln 2 on average.
     */
    private static final double LN_2 = 0.693;

    /** How far past the sample the box reaches, as a share of the sample's length. */
    private static final float MARGIN = 0.25f;

    private final Entries entries;
    private final int dimensions;
    private final Box box = new Box();

    /**
     * The bounds of the even and of the odd samples. Their intersection leaves out outliers, which rarely stretch both.
     */
    private final EntryBounds[] halves = {new EntryBounds(), new EntryBounds()};

    // Borrowed, and valid until the next pass of the sort.
    private final float[][] anchors;
    private final int[] gaps;

    private IdSet ids;
    private int count;

    DensitySample(Store store, IdBatch scratch) {
        entries = store.entries;
        dimensions = store.space.dimensions;
        anchors = scratch.floats;
        gaps = scratch.spareInts;
    }

    /** Names the entries being sorted, of which there must be some. */
    void drawFrom(IdSet ids) {
        this.ids = ids;
    }

    /**
     * Samples a table, or every entry if the table is null. It tells a table's entries by their buckets, so the sort's
     * count pass must have left those in {@link Entries#locations}.
     */
    void sample(SortedTable table) {
        halves[0].clear();
        halves[1].clear();
        count = 0;
        int firstId = ids.next(0);
        long span = (long) ids.end() - firstId;
        for (int sample = 0; sample < SAMPLES; sample++) {
            int from = firstId + (int) (sample * span / SAMPLES);
            int end = firstId + (int) ((sample + 1) * span / SAMPLES);
            int id = firstMember(table, from + Samples.position(sample, end - from) / 2, end);
            if (id != IdSet.NONE) {
                for (int axis = 0; axis < 3; axis++) {
                    anchors[axis][count] = entries.anchor(id, axis);
                }
                halves[count % 2].addAnchor(anchors[0][count], anchors[1][count], anchors[2][count]);
                count++;
            }
        }
    }

    private int firstMember(SortedTable table, int from, int end) {
        int id = ids.next(from);
        for (int tries = 0; tries < MAX_TRIES && id != IdSet.NONE && id < end; tries++) {
            if (table == null || hasBucket(table, Segments.getInt(entries.locations, id))) {
                return id;
            }
            id = ids.next(id + 1);
        }
        return IdSet.NONE;
    }

    private static boolean hasBucket(SortedTable table, int bucket) {
        return bucket >= table.firstBucket && bucket < table.firstBucket + table.cellMap.buckets;
    }

    /** Returns a box, trimmed to the area that holds most of the sampled entries. */
    Box within(Box all) {
        box.setEdges(all);
        for (int axis = 0; axis < dimensions; axis++) {
            if (length(axis) >= 0) {
                float margin = MARGIN * length(axis);
                box.setSide(
                        axis,
                        Math.max(low(axis) - margin, all.low(axis)),
                        Math.min(high(axis) + margin, all.high(axis)));
            }
        }
        return box;
    }

    private float low(int axis) {
        return Math.max(halves[0].low(axis), halves[1].low(axis));
    }

    private float high(int axis) {
        return Math.min(halves[0].high(axis), halves[1].high(axis));
    }

    private float length(int axis) {
        return high(axis) - low(axis);
    }

    /**
     * The share of the sampled entries in a box of these sides around a typical one, or 0 if the sample cannot tell. It
     * comes out too low for clusters so many that few have two samples.
     */
    double shareIn(double[] sides) {
        double span = count < MIN_SAMPLES ? 0 : 2 * medianGap();
        if (span == 0) {
            return 0;
        }
        double share = LN_2 / (count - 1);
        for (int axis = 0; axis < dimensions; axis++) {
            double length = length(axis);
            share *= length >= span ? sides[axis] / span : length > sides[axis] ? sides[axis] / length : 1;
        }
        return share;
    }

    /**
     * The median distance from a sample to its nearest other sample, measured along the axis on which they differ most.
     */
    private float medianGap() {
        float[] xs = anchors[0];
        float[] ys = anchors[1];
        float[] zs = anchors[2];
        for (int i = 0; i < count; i++) {
            int least = Integer.MAX_VALUE;
            for (int j = 0; j < i; j++) {
                int gap = Math.max(
                        Bits.magnitude(xs[j] - xs[i]),
                        Math.max(Bits.magnitude(ys[j] - ys[i]), Bits.magnitude(zs[j] - zs[i])));
                least = Math.min(least, gap);
                gaps[j] = Math.min(gaps[j], gap);
            }
            gaps[i] = least;
        }
        Sorts.sort(gaps, count);
        return Float.intBitsToFloat(gaps[count / 2]);
    }
}
