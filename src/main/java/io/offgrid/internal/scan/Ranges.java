package io.offgrid.internal.scan;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.StepCounter;

/** A queue of ranges of slots, none empty, each with the index of the probe to test it against. Kernels use it up. */
public final class Ranges {
    // A range is three ints.
    static final int START = 0;
    static final int END = 1;
    static final int PROBE = 2;
    static final int STRIDE = 3;

    /** With a spare range at the end, which a scan may read. */
    final int[] items;

    // The part of the items that waits.
    int head;
    int tail;

    public Ranges(int capacity) {
        items = new int[(capacity + 1) * STRIDE];
    }

    public void clear() {
        head = 0;
        tail = 0;
    }

    public boolean isEmpty() {
        return head == tail;
    }

    /** Whether this many more ranges fit. */
    public boolean hasRoomFor(int ranges) {
        return tail + (long) ranges * STRIDE < items.length;
    }

    /** Adds a range unless it is empty. There must be room. */
    public void add(int start, int end, int probe) {
        assert StepCounter.add(1 + Math.max(end - start, 0));
        int at = tail;
        items[at + PROBE] = probe;
        items[at + START] = start;
        items[at + END] = end;
        tail = at + (STRIDE & Bits.onesIfNegative(start - end));
    }

    /** Records that a kernel got as far as a slot of the range at an index into the items. */
    void stopAt(int range, int slot) {
        items[range + START] = slot;
        head = range;
    }
}
