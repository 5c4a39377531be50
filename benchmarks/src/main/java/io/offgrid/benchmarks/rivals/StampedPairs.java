package io.offgrid.benchmarks.rivals;

import io.offgrid.benchmarks.Pairs;

/**
 * A hash set of pairs with linear probing, each stamped with the last frame that found it. Its events come in no order,
 * and it knows nothing of recycled ids.
 */
public final class StampedPairs {
    /** The events of a frame, with the lower id in the high half. */
    public final long[] began, ended;

    public int beganCount, endedCount;

    /** An empty slot has 0 in both. No pair has that key, and no frame that stamp. */
    private final long[] keys;

    private final int[] stamps;
    private final int mask, shift;
    private int clock = 1;

    public StampedPairs(int capacity) {
        int slots = Integer.highestOneBit(4 * capacity - 1);
        keys = new long[slots];
        stamps = new int[slots];
        mask = slots - 1;
        shift = Long.numberOfLeadingZeros(mask);
        began = new long[capacity];
        ended = new long[capacity];
    }

    public void startFrame() {
        clock++;
        beganCount = 0;
        endedCount = 0;
    }

    public void add(Pairs pairs, int count) {
        for (int i = 0; i < count; i++) {
            int first = pairs.first[i], second = pairs.second[i];
            long key = (long) Math.min(first, second) << 32 | Math.max(first, second);
            int slot = find(key);
            if (keys[slot] == 0) {
                keys[slot] = key;
                began[beganCount++] = key;
            }
            stamps[slot] = clock;
        }
    }

    /** Ends the pairs that this frame did not add. */
    public void endFrame() {
        int stale = clock - 1;
        for (int slot = 0; slot < stamps.length; slot++) {
            if (stamps[slot] == stale) ended[endedCount++] = keys[slot];
        }
        for (int i = 0; i < endedCount; i++) remove(find(ended[i]));
    }

    private int home(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> shift);
    }

    private int find(long key) {
        int slot = home(key);
        while (keys[slot] != key && keys[slot] != 0) slot = (slot + 1) & mask;
        return slot;
    }

    /** Shifts later keys back into the hole, so that there are no tombstones. */
    private void remove(int hole) {
        for (int slot = (hole + 1) & mask; keys[slot] != 0; slot = (slot + 1) & mask) {
            if (((slot - home(keys[slot])) & mask) >= ((slot - hole) & mask)) {
                keys[hole] = keys[slot];
                stamps[hole] = stamps[slot];
                hole = slot;
            }
        }
        keys[hole] = 0;
        stamps[hole] = 0;
    }
}
