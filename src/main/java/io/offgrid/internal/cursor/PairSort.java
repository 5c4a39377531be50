package io.offgrid.internal.cursor;

import java.util.Arrays;

/**
 * Sorts the keys of {@link PairList}: by radix on the bits that ids use, and then by insertion. Few keys differ in
 * their last bits alone, so leaving those to the insertion often saves a pass.
 */
final class PairSort {
    private static final int SHORT = 32;
    private static final int MAX_DIGIT_BITS = 12;
    private static final int MAX_BITS_LEFT = 8;

    private final int[] starts;

    PairSort(int maxCount) {
        starts = new int[1 << digitBitsFor(maxCount)];
    }

    private static int bitsOf(int value) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(value);
    }

    private static int digitBitsFor(int count) {
        return Math.min(MAX_DIGIT_BITS, bitsOf(count));
    }

    /** Every id must be below {@code endId}. */
    void sort(long[] keys, int count, int endId, long[] spare) {
        if (count > SHORT) {
            int idBits = bitsOf(endId - 1);
            int passes = Math.max(1, Math.ceilDiv(2 * idBits - MAX_BITS_LEFT, digitBitsFor(count)));
            int digitBits = Math.min(digitBitsFor(count), Math.ceilDiv(2 * idBits, passes));
            int shift = Math.max(0, 2 * idBits - passes * digitBits);
            for (int pass = 0; pass < passes; pass++, shift += digitBits) {
                boolean isEven = pass % 2 == 0;
                sortByDigit(isEven ? keys : spare, isEven ? spare : keys, count, idBits, shift, (1 << digitBits) - 1);
            }
            if (passes % 2 != 0) {
                System.arraycopy(spare, 0, keys, 0, count);
            }
        }
        insertionSort(keys, count);
    }

    private static int digit(long key, int idBits, int shift, int mask) {
        return (int) (((long) PairList.lower(key) << idBits | PairList.higher(key)) >>> shift) & mask;
    }

    private void sortByDigit(long[] from, long[] to, int count, int idBits, int shift, int mask) {
        Arrays.fill(starts, 0, mask + 1, 0);
        for (int i = 0; i < count; i++) {
            starts[digit(from[i], idBits, shift, mask)]++;
        }
        for (int digit = 0, start = 0; digit <= mask; digit++) {
            int length = starts[digit];
            starts[digit] = start;
            start += length;
        }
        for (int i = 0; i < count; i++) {
            long key = from[i];
            to[starts[digit(key, idBits, shift, mask)]++] = key;
        }
    }

    private static void insertionSort(long[] keys, int count) {
        for (int i = 1; i < count; i++) {
            if (keys[i - 1] > keys[i]) {
                sink(keys, i);
            }
        }
    }

    private static void sink(long[] keys, int index) {
        long key = keys[index];
        for (; index > 0 && keys[index - 1] > key; index--) {
            keys[index] = keys[index - 1];
        }
        keys[index] = key;
    }
}
