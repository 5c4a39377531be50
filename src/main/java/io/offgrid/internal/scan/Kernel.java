package io.offgrid.internal.scan;

import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.store.SortedSlots;

/**
 * The innermost loops. Every implementation finds the same hits in the same order, and none branches on a candidate: it
 * writes each one, and advances by the test's result. There is a test for round shapes, one for edges that touch, and a
 * general one by the gaps between cores. A <i>core</i> is a shape without its radius: a point or a box.
 *
 * <p>The <i>match</i> methods serve queries. They test one probe against slots where they lie, write the ids that match
 * and are on the layer mask from an index on, and return where those end. The array needs room for every slot and
 * {@code Batches.PADDING} more. There must be a range, and no match may lie across a seam.
 *
 * <p>The <i>scan</i> methods serve the cursors. They add the hits of a block's ranges from one index up to another, and
 * return the index of the first range that might not have fit. The first range must fit, with the padding.
 */
public interface Kernel {
    /** Matches a ball with points, or with balls if there are radii. */
    int matchBall(SortedSlots sorted, boolean hasRadii, SlotRanges rows, Probe ball, int[] out, int count);

    /** Matches a box with the points or boxes that touch it. Their high edges lie some words after their low ones. */
    int matchEdges(SortedSlots sorted, long toHighs, SlotRanges rows, Probe box, int[] out, int count);

    /** Matches any probe with any entries. */
    int matchGaps(
            SortedSlots sorted, long toHighs, boolean hasRadii, SlotRanges rows, Probe probe, int[] out, int count);

    /** Scans points or balls for subjects that are points or balls. It writes offsets if the hits have them. */
    int scanBalls(CandidateBlock block, boolean is3D, int range, int end, Hits hits);

    /** Scans points or boxes for subjects that are points or boxes. It writes no offsets. */
    int scanEdges(CandidateBlock block, boolean is3D, int range, int end, Hits hits);

    /** Scans any candidates for any subjects. It writes no offsets. */
    int scanGaps(CandidateBlock block, boolean is3D, int range, int end, Hits hits);

    /**
     * Scans the points between two indexes for one subject of a sweep, which is a point. This is most of a sweep's work,
     * and a loop of its own spares it the set-up of the others. It writes offsets if the hits have them.
     */
    void scanNeighbors(CandidateBlock block, boolean is3D, int subject, int from, int to, Hits hits);
}
