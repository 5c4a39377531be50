package io.offgrid.internal.scan;

import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;

/**
 * The innermost scans. Every implementation finds the same hits in the same order, and none branches on a candidate: it
 * writes each one, and advances by the test's result.
 *
 * <p>A test of ranges writes a {@linkplain Notes note} per hit from an index on, and returns where they end. It goes on
 * until the ranges are used up or the notes might pass {@code room}, and leaves the rest in the queue. There must be a
 * range, and room for a vector. Only the scalar kernels may note a hole. The loops are kept apart and small because the JIT then
 * holds their values in registers.
 */
public interface Kernel {

    /**
     * Matches a ball probe with points, or with balls if there are radii. This and the next two write the ids that
     * match and are on the ranges' layer mask from an index on, and return where they end. The array needs room for
     * every slot and {@code Batches.PADDING} more. No match may lie across a seam.
     */
    int matchBall(SortedSlots sorted, boolean hasRadii, SlotRanges rows, Probe ball, int[] out, int count);

    /** Matches a box with the points or boxes that touch it. Their high edges lie some words after their low ones. */
    int matchEdges(SortedSlots sorted, long toHighs, SlotRanges rows, Probe box, int[] out, int count);

    /** Matches any probe with any entries, by the distance between their cores. */
    int matchGaps(
            SortedSlots sorted, long toHighs, boolean hasRadii, SlotRanges rows, Probe probe, int[] out, int count);

    /** Tests round probes against points in the plane. This and the next two apply the probes' shifts. */
    int points2D(SortedSlots sorted, Ranges ranges, Probes probes, int[] notes, int count, int room);

    int points3D(SortedSlots sorted, Ranges ranges, Probes probes, int[] notes, int count, int room);

    /** Tests round probes against points, without filters, and writes whole hits with their owners and offsets. */
    void pairs(SortedSlots sorted, Ranges ranges, Probes probes, Hits hits);

    /** Tests round probes against balls. */
    int balls(SortedSlots sorted, Ranges ranges, Probes probes, int[] notes, int count, int room);

    /** Tests probes without a radius against points or boxes, by their edges. */
    int overlaps(SortedSlots sorted, SortedTable table, Ranges ranges, Probes probes, int[] notes, int count, int room);

    /** Tests any probes against any entries, by the distance between their cores. */
    int gaps(SortedSlots sorted, SortedTable table, Ranges ranges, Probes probes, int[] notes, int count, int room);

    /** Appends the points that match a group's probe and a mask, until the block is overfull. Mask 0 is no test. */
    void gather(SortedSlots sorted, Ranges ranges, Probe group, int layerMask, Block block);

    /**
     * Writes the points of a sealed block that are within a radius of a position, other than one id, and returns their
     * number. The whole block must fit.
     */
    int neighbors2D(Block block, float x, float y, float radius, int self, int[] out);

    int neighbors3D(Block block, float x, float y, float z, float radius, int self, int[] out);

    void neighborsWithOffsets(Block block, float x, float y, float z, float radius, int self, Hits hits);

    /**
     * Adds the pairs of one point of a sealed block with those in a range of indexes, as whole hits with their owners.
     * A point's ranges follow each other from the index after its own. Each must end with the block or be a whole number
     * of paddings long, and must fit the hits when rounded up to such a length.
     */
    void pairsInBlock(Block block, int member, int from, int to, float distance, Hits hits);
}
