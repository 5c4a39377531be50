package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Checks;

/** Pairs of ids, each packed in a long: a <i>key</i> that orders by lower id and then by higher, and one flag. */
public final class PairList {
    /** Set if the higher id is the pair's first. No id has this bit. */
    static final long SWAPPED = 1L << 31;

    final long[] pairs;
    int size;

    PairList(int capacity) {
        pairs = new long[capacity];
    }

    static long keyOf(int one, int other) {
        // Math.min may become a branch, which would be mispredicted half the time.
        int excess = (one - other) & ~((one - other) >> 31);
        return (long) (one - excess) << Integer.SIZE | (other + excess);
    }

    static long keyOf(long pair) {
        return pair & ~SWAPPED;
    }

    static int lower(long key) {
        return (int) (key >>> Integer.SIZE);
    }

    static int higher(long key) {
        return (int) key;
    }

    public int size() {
        return size;
    }

    public int first(int index) {
        Checks.index("index", index, size);
        return firstOf(pairs[index]);
    }

    public int second(int index) {
        Checks.index("index", index, size);
        return secondOf(pairs[index]);
    }

    static int firstOf(long pair) {
        return (pair & SWAPPED) != 0 ? higher(keyOf(pair)) : lower(pair);
    }

    static int secondOf(long pair) {
        return (pair & SWAPPED) != 0 ? lower(pair) : higher(pair);
    }

    void add(long pair) {
        pairs[size++] = pair;
    }

    void copyFrom(PairList source) {
        size = source.size;
        System.arraycopy(source.pairs, 0, pairs, 0, size);
    }
}
