package io.offgrid.internal.kernel;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.store.Runs;

/**
 * The innermost scans. Every implementation gives the same ids in the same order.
 *
 * <p>No scan checks for room or branches on a candidate: it writes each one, and advances by the test's result. The
 * target must therefore have a slot for every candidate, plus {@link Batches#PADDING}. Distances are not wrapped.
 */
public interface Kernel {
    /** How many candidates one step of a scan tests. */
    int lanes();

    /** Writes the ids in the slot ranges that lie within the ball, and returns their number. */
    int ball(Runs runs, Ranges slots, Shape ball, int[] out);

    /** Writes the ids in the slot ranges that lie within the box, and returns their number. */
    int box(Runs runs, Ranges slots, Shape box, int[] out);

    /** Appends to the block the entries in the slot ranges that lie within the shape's radius of its box. */
    void gather(Runs runs, Ranges slots, Shape shape, Block block);

    /** Makes the lanes past the block's end fail every test, so that a scan needs no mask for them. */
    void seal(Block block);

    /** Writes the ids, from an index of a sealed block on, within the radius of a subject other than its own. */
    int neighbors(Block block, int from, int self, float x, float y, float z, float radius, int[] out);
}
