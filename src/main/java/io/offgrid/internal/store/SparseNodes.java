package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getLong;
import static io.offgrid.internal.base.Segments.setInt;
import static io.offgrid.internal.base.Segments.setLong;

import java.lang.foreign.MemorySegment;

/**
 * The layers of a sparse pyramid's nodes, by key. It is a hash table with linear probing in a range of words, which
 * holds all the keys and then all the values.
 */
final class SparseNodes {
    private static final long FREE = 0;
    private static final int WORDS_PER_POSITION = 3;

    /** 2^64 divided by the golden ratio. */
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final MemorySegment words;
    private int firstKey;
    private int firstValue;
    private int positions;
    private int size;

    SparseNodes(MemorySegment words) {
        this.words = words;
    }

    void clear(int firstWord, int wordCount) {
        assert firstWord % 2 == 0;
        positions = wordCount / WORDS_PER_POSITION;
        firstKey = firstWord / 2;
        firstValue = firstWord + 2 * positions;
        size = 0;
        for (int position = 0; position < positions; position++) {
            setLong(words, firstKey + position, FREE);
            setInt(words, firstValue + position, 0);
        }
    }

    /** A third of the positions stay free, so that a search soon meets one. */
    boolean isFull() {
        return size >= positions * 2 / 3;
    }

    /** The position of a key, or the free one that it would take. A free position has no layers. */
    int find(long key) {
        int position = (int) (((((key ^ key >>> 29) * MIXER) >>> Integer.SIZE) * positions) >>> Integer.SIZE);
        for (int left = positions; left > 0; left--) {
            long found = getLong(words, firstKey + position);
            if (found == key || found == FREE) {
                return position;
            }
            position = position + 1 == positions ? 0 : position + 1;
        }
        return position; // only a read that races a sort meets no free position
    }

    boolean isFree(int position) {
        return getLong(words, firstKey + position) == FREE;
    }

    void claim(int position, long key) {
        assert key != FREE && isFree(position) && !isFull();
        setLong(words, firstKey + position, key);
        size++;
    }

    /** The word that holds the layers at a position. */
    int word(int position) {
        return firstValue + position;
    }

    void copyState(SparseNodes other) {
        firstKey = other.firstKey;
        firstValue = other.firstValue;
        positions = other.positions;
        size = other.size;
    }
}
