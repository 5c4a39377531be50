package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.store.PointChains.END;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.store.PointChains;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * Walks some lists, two at a time, so that their cache misses overlap. Where one ends, the next takes its place without a
 * branch, which would mispredict at every end. More lists at once would not fit the registers.
 */
final class ListWalk {
    static final int ROW_ENDED = -1;

    /** Holds the heads of any small cover in the plane, so that they are all walked together. */
    private static final int CAPACITY = 40;

    /** With room for an end marker for each of the two. */
    private final int[] heads = new int[CAPACITY + 2];

    private final int step = Loops.step();
    private int size;

    /** How many heads the walk has taken; 0 before it starts. */
    private int taken;

    // The next node of each of the two lists.
    private int first;
    private int second;

    private int batches;

    void reset() {
        size = 0;
        taken = 0;
        batches = 0;
    }

    boolean isEmpty() {
        return size == 0;
    }

    boolean isFull() {
        return size == CAPACITY;
    }

    /** Adds a list, unless it is empty. The frontier must be neither full nor in the middle of a walk. */
    void offer(int head) {
        heads[size] = head;
        size += Bits.oneUnlessNegative(head);
    }

    /**
     * Offers the chains from one bucket to the last of its row, which in a hashed table may run on from bucket 0.
     * Returns the bucket to go on from if the frontier filled up first, or else {@link #ROW_ENDED}.
     */
    int offerRow(PointChains chains, int bucket, int last) {
        do {
            offer(chains.head(bucket));
            if (bucket == last) {
                return ROW_ENDED;
            }
            bucket = bucket + 1 == chains.cellMap.buckets ? 0 : bucket + 1;
        } while (!isFull());
        return bucket;
    }

    /** Returns the heads, followed by an end marker for each of the two lists. */
    int[] seal() {
        heads[size] = END;
        heads[size + 1] = END;
        return heads;
    }

    /** The node after another, or at the end of its list a new head. */
    static int follow(int after, int head) {
        return after & (head | ~Bits.onesIfNegative(after));
    }

    /** Writes as many nodes as fit, and returns their number. There are at most {@code nodeCount} in all. */
    int walk(MemorySegment next, long nodeCount, int[] out) {
        if (taken == 0) {
            seal();
            first = heads[0];
            second = heads[1];
            taken = 2;
        }
        int count = walkBoth(Segments.checked(next), out);
        if ((first | second) < 0) {
            int node = Math.max(first, second);
            for (; node >= 0 && count < out.length; node = getInt(next, node)) {
                out[count++] = node;
            }
            first = node;
            second = END;
        }
        if ((first & second) < 0) {
            reset();
        } else if (++batches > nodeCount) { // a list holds a loop, which only a racing writer can cause
            throw Store.raced();
        }
        return count;
    }

    private int walkBoth(MemorySegment next, int[] out) {
        int a = first;
        int b = second;
        int k = taken;
        int count = 0;
        for (; (a | b) >= 0 && count + 1 < out.length; count += 2 * step) {
            out[count] = a;
            out[count + 1] = b;
            int afterA = getInt(next, a);
            int afterB = getInt(next, b);
            a = follow(afterA, heads[k]);
            k += Bits.oneIfNegative(afterA);
            b = follow(afterB, heads[k]);
            k += Bits.oneIfNegative(afterB);
        }
        first = a;
        second = b;
        taken = k;
        return count;
    }
}
