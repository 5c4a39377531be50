package io.offgrid.internal.search;

import static io.offgrid.internal.base.Segments.getInt;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.store.Chains;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * The next node of each list being walked. A walk takes one step along all of them at a time: their cache misses
 * overlap, and an ended list drops out without a branch, where walking them one by one would mispredict at every end.
 */
final class Frontier {
    private static final int CAPACITY = 64;

    private final int[] nodes = new int[CAPACITY];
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

    /** Adds a node, unless it is {@link Chains#END}. The frontier must not be full. */
    void offer(int node) {
        nodes[size] = node;
        size += Bits.oneUnlessNegative(node);
    }

    /**
     * Writes up to a batch of nodes and returns their number. A node's next is the first of its {@code stride} ints.
     */
    int walk(MemorySegment next, int stride, int[] out) {
        int count = 0;
        int size = this.size;
        while (size > 0 && count + size <= Batches.SIZE) {
            for (int i = 0; i < size; i++) {
                int node = nodes[i];
                out[count + i] = node;
                nodes[i] = getInt(next, (long) node * stride);
            }
            count += size;
            int kept = 0;
            for (int i = 0; i < size; i++) {
                int node = nodes[i];
                nodes[kept] = node;
                kept += Bits.oneUnlessNegative(node);
            }
            size = kept;
        }
        this.size = size;
        return count;
    }

    /**
     * Call it after each batch. A batch takes at least one step along every list, so lists that outlast as many batches
     * as there are nodes hold a loop, which only a writer racing this reader can cause.
     */
    void checkProgress(long nodeCount) {
        batches = size == 0 ? 0 : batches + 1;
        if (batches > nodeCount) {
            throw Store.raced();
        }
    }
}
