package io.offgrid.internal.search;

import static io.offgrid.internal.base.Segments.getInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * The next node of each list being walked. A walk takes one step along all of them at a time: their cache misses
 * overlap, and an ended list drops out without a branch, where walking them one by one would mispredict at every end.
 */
final class Frontier {
    /** Holds the heads of any small cover in the plane, so that they are all walked together. */
    private static final int CAPACITY = 40;

    private final int[] nodes = new int[CAPACITY];
    private final int step = Loops.step();
    private int size;
    private int batches;

    void reset() {
        size = 0;
        batches = 0;
    }

    boolean isEmpty() {
        return size == 0;
    }

    boolean isFull() {
        return size == CAPACITY;
    }

    /** Adds a node, unless it is the end of a list. The frontier must not be full. */
    void offer(int node) {
        nodes[size] = node;
        size += Bits.oneUnlessNegative(node);
    }

    /** Writes as many nodes as fit, and returns their number. There are at most {@code nodeCount} in all. */
    int walk(MemorySegment next, long nodeCount, int[] out) {
        int[] nodes = this.nodes;
        int size = this.size;
        int count = 0;
        Segments.checked(next);
        while (size > 1 && count + size <= out.length) {
            int kept = 0;
            for (int i = 0; i < size; i += step) {
                int node = nodes[i];
                int after = getInt(next, node);
                out[count + i] = node;
                nodes[kept] = after;
                kept += Bits.oneUnlessNegative(after);
            }
            count += size;
            size = kept;
        }
        if (size == 1) { // the longest list, alone
            int node = nodes[0];
            for (; node >= 0 && count < out.length; node = getInt(next, node)) {
                out[count++] = node;
            }
            nodes[0] = node;
            size = Bits.oneUnlessNegative(node);
        }
        this.size = size;
        checkProgress(nodeCount);
        return count;
    }

    /** Lists that outlast as many batches as there are nodes hold a loop, which only a racing writer can cause. */
    private void checkProgress(long nodeCount) {
        batches = size == 0 ? 0 : batches + 1;
        if (batches > nodeCount) {
            throw Store.raced();
        }
    }
}
