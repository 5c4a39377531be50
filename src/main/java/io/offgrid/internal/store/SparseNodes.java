package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getLong;
import static io.offgrid.internal.base.Segments.setInt;
import static io.offgrid.internal.base.Segments.setLong;

import java.lang.foreign.MemorySegment;

/** The layers of a sparse pyramid's blocks, by key: a hash table in a stretch of words, with all keys first. */
final class SparseNodes {
    private static final long FREE = 0;
    private static final int WORDS_PER_PLACE = 3;

    /** 2^64 divided by the golden ratio. */
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final MemorySegment words;
    private int firstKey;
    private int firstValue;
    private int places;
    private int size;

    SparseNodes(MemorySegment words) {
        this.words = words;
    }

    void clear(int firstWord, int wordCount) {
        assert firstWord % 2 == 0;
        places = wordCount / WORDS_PER_PLACE;
        firstKey = firstWord / 2;
        firstValue = firstWord + 2 * places;
        size = 0;
        for (int place = 0; place < places; place++) {
            setLong(words, firstKey + place, FREE);
            setInt(words, firstValue + place, 0);
        }
    }

    /** A third of the places stay free, so that a search soon meets one. */
    boolean isFull() {
        return size >= places * 2 / 3;
    }

    /** The place of a key, or the free one that it would take. A free place has no layers. */
    int find(long key) {
        int place = (int) (((((key ^ key >>> 29) * MIXER) >>> Integer.SIZE) * places) >>> Integer.SIZE);
        for (int left = places; left > 0; left--) {
            long found = getLong(words, firstKey + place);
            if (found == key || found == FREE) {
                return place;
            }
            place = place + 1 == places ? 0 : place + 1;
        }
        return place; // only a read that races a sort meets no free place
    }

    boolean isFree(int place) {
        return getLong(words, firstKey + place) == FREE;
    }

    void claim(int place, long key) {
        assert key != FREE && isFree(place) && !isFull();
        setLong(words, firstKey + place, key);
        size++;
    }

    /** The word that holds the layers of a place. */
    int word(int place) {
        return firstValue + place;
    }

    void copyState(SparseNodes other) {
        firstKey = other.firstKey;
        firstValue = other.firstValue;
        places = other.places;
        size = other.size;
    }
}
