package io.offgrid;

/**
 * A queue of the next node of each list being walked. Taking the lists in turns overlaps their cache misses, and an
 * ended list drops out without a branch, where walking them one by one would mispredict at every end.
 */
final class Frontier {
    static final int CAPACITY = 64;

    private final int[] ring = new int[CAPACITY];
    private int head;
    private int tail;

    void reset() {
        head = 0;
        tail = 0;
    }

    boolean isEmpty() {
        return head == tail;
    }

    boolean isFull() {
        return tail - head == CAPACITY;
    }

    /** Adds a node, unless it is {@link Chains#END}. The queue must not be full. */
    void offer(int node) {
        ring[tail & (CAPACITY - 1)] = node;
        tail += ~node >>> 31;
    }

    int take() {
        return ring[head++ & (CAPACITY - 1)];
    }

    /** A writer that races this reader can tie a list into a loop, which must not hold the reader forever. */
    void checkProgress(long nodeCount) {
        // Lists that share a bucket are walked once each.
        if (head < 0 || head > nodeCount * CAPACITY) {
            throw Store.raced();
        }
    }
}
