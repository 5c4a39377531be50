package io.offgrid.internal.kernel;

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
 * <p>The <i>scan</i> methods serve the cursors. Those that take a list test its ranges until it is empty or they have
 * enough notes, advance its head, and return the number of notes. The list must not be empty. They ignore layers, and
 * may note a hole or the subject itself. Those that take a block add to some hits, with offsets if the hits have them.
 * The hits need room for every candidate of the first subject, and for the padding.
 */
public interface Kernel {
    /** Matches a ball with points, or with balls if there are radii. */
    int matchBall(SortedSlots sorted, boolean hasRadii, SlotRanges rows, Probe ball, int[] out, int count);

    /**
     * Matches a box with the points or boxes that touch it. Their high edges lie {@code toHighs} words after their low
     * ones.
     */
    int matchEdges(SortedSlots sorted, long toHighs, SlotRanges rows, Probe box, int[] out, int count);

    /** Matches any probe with any entries. */
    int matchGaps(
            SortedSlots sorted, long toHighs, boolean hasRadii, SlotRanges rows, Probe probe, int[] out, int count);

    /** Scans points or balls for subjects that are points or balls. */
    int scanBalls(SortedSlots sorted, SubjectRanges list);

    /** Scans points or boxes for subjects that are points or boxes, by the gap along each axis alone. */
    int scanEdges(SortedSlots sorted, SubjectRanges list);

    /** Scans any candidates for any subjects. */
    int scanGaps(SortedSlots sorted, SubjectRanges list);

    /**
     * Scans the range of one subject of a block for its neighbors, among which it does not count itself.
     */
    void scanNeighbors(CandidateBlock block, boolean is3D, int subject, Hits hits);

    /**
     * The same for a block without shifts and for ids alone, which it writes from an index on. It returns where they
     * end. This is all the work of a sweep that stores lists, and a loop without the other cases is much faster.
     */
    int scanNeighborIds(CandidateBlock block, boolean is3D, int subject, int[] out, int count);

    /**
     * Scans the ranges of some subjects of a block for their pairs, and returns the first subject whose range might not
     * have fit. Each subject first sets its own x among the candidates to NaN, so that no later one finds their pair
     * again.
     */
    int scanPairs(CandidateBlock block, boolean is3D, int subject, int end, Hits hits);
}
