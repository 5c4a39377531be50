package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.store.Chains.END;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.store.Chains;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * Walks some linked lists two at a time, so that their cache misses overlap. Where one ends, the next takes its place
 * without a branch, which would be mispredicted at every end. More lists at once would not fit the registers.
 */
final class ListWalk {
    static final int ROW_ENDED = -1;

    /** Enough for the heads under any small window in the plane, so that they are all walked together. */
    private static final int CAPACITY = 40;

    /** The heads of the lists to walk. The two spare elements take an end marker for each list being walked. */
    private final int[] heads = new int[CAPACITY + 2];

    private final int step = Loops.step();
    private int size;

    /** How many heads the walk has taken. It is 0 before the walk starts. */
    private int taken;

    // The next link of each of the two lists.
    private int first;
    private int second;

    /** Counts the calls of {@link #walk} on the current heads, to catch a list that never ends. */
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

    /**
     * Adds the lists from one bucket to the last of its row, which in a hashed table may run on from bucket 0. Returns
     * the bucket to go on from if the walk filled up first, or else {@link #ROW_ENDED}. The walk must be neither full
     * nor under way.
     */
    int offerRow(Chains chains, int bucket, int last) {
        int count = size;
        int stop = Math.min(last >= bucket ? last : chains.cellMap.buckets - 1, bucket + (CAPACITY - 1 - count));
        do {
            int head = getInt(chains.heads, bucket);
            heads[count] = head;
            count += Bits.oneUnlessNegative(head);
            bucket += step;
        } while (bucket <= stop);
        size = count;
        return stop == last ? ROW_ENDED : bucket >= chains.cellMap.buckets ? 0 : bucket;
    }

    /** Writes as many links as fit, and returns their number. The lists hold at most {@code linkCount} in all. */
    int walk(MemorySegment next, long linkCount, int[] out) {
        if (taken == 0) {
            heads[size] = END;
            heads[size + 1] = END;
            first = heads[0];
            second = heads[1];
            taken = 2;
        }
        int count = walkBoth(Segments.checked(next), out);
        if ((first | second) < 0) {
            int link = Math.max(first, second);
            for (; link >= 0 && count < out.length; link = getInt(next, link)) {
                out[count++] = link;
            }
            first = link;
            second = END;
        }
        if ((first & second) < 0) {
            reset();
        } else if (++batches > linkCount) { // A list holds a loop, which only a racing writer can cause.
            throw Store.raced();
        }
        return count;
    }

    private int walkBoth(MemorySegment next, int[] out) {
        int a = first;
        int b = second;
        int nextHead = taken;
        int count = 0;
        for (; (a | b) >= 0 && count + 1 < out.length; count += 2 * step) {
            out[count] = a;
            out[count + 1] = b;
            int afterA = getInt(next, a);
            int afterB = getInt(next, b);
            a = follow(afterA, heads[nextHead]);
            nextHead += Bits.oneIfNegative(afterA);
            b = follow(afterB, heads[nextHead]);
            nextHead += Bits.oneIfNegative(afterB);
        }
        first = a;
        second = b;
        taken = nextHead;
        return count;
    }

    /** Returns the link after another, or a new head if that link is {@link Chains#END}, which has every bit set. */
    private static int follow(int after, int head) {
        return after & (head | ~Bits.onesIfNegative(after));
    }
}
