package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getLong;
import static io.offgrid.internal.base.Segments.setLong;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Slab;
import java.lang.foreign.MemorySegment;

/**
 * A set of ids, one bit each. It lists them in ascending order, whatever order they came in. A summary has a bit for
 * each word in use, so that a few ids cost little in a large set.
 */
public final class IdSet {
    public static final int NONE = -1;

    /** A shift by this turns an id into its word, and a word into its summary word. */
    private static final int TO_WORD = 6;

    private final MemorySegment bits;
    private final MemorySegment summary;
    private final int words;
    private final int summaryWords;
    private int size;

    public IdSet(Slab slab, int capacity) {
        words = Math.ceilDiv(capacity, Long.SIZE);
        summaryWords = Math.ceilDiv(words, Long.SIZE);
        bits = slab.take(2L * words);
        summary = slab.take(2L * summaryWords);
    }

    public int size() {
        return size;
    }

    public boolean contains(int id) {
        return flag(id) != 0;
    }

    /** 1 for a member, otherwise 0. */
    public int flag(int id) {
        return (int) (getLong(bits, id >> TO_WORD) >>> id) & 1;
    }

    /** Returns whether the id is new. */
    public boolean add(int id) {
        long word = getLong(bits, id >> TO_WORD);
        if ((word >>> id & 1) != 0) {
            return false;
        }
        setLong(bits, id >> TO_WORD, word | 1L << id);
        size++;
        if (word == 0) {
            toggleInUse(id >> TO_WORD);
        }
        return true;
    }

    public void remove(int id) {
        setWord(id >> TO_WORD, getLong(bits, id >> TO_WORD) & ~(1L << id));
    }

    private void setWord(int at, long word) {
        long old = getLong(bits, at);
        setLong(bits, at, word);
        size += Long.bitCount(word) - Long.bitCount(old);
        if ((old == 0) != (word == 0)) {
            toggleInUse(at);
        }
    }

    private void toggleInUse(int at) {
        setLong(summary, at >> TO_WORD, getLong(summary, at >> TO_WORD) ^ 1L << at);
    }

    /** The number of the first word in use at or after a given one, or {@link #NONE}. */
    private int nextWord(int from) {
        long mask = -1L << from;
        for (int at = from >> TO_WORD; at < summaryWords; at++, mask = -1L) {
            long inUse = getLong(summary, at) & mask;
            if (inUse != 0) {
                return at << TO_WORD | Long.numberOfTrailingZeros(inUse);
            }
        }
        return NONE;
    }

    /** The least member at or above an id, or {@link #NONE}. */
    public int next(int from) {
        int at = from >> TO_WORD;
        long word = at < words ? getLong(bits, at) & -1L << from : 0;
        if (word == 0) {
            at = nextWord(at + 1);
            if (at == NONE) {
                return NONE;
            }
            word = getLong(bits, at);
        }
        return at << TO_WORD | Long.numberOfTrailingZeros(word);
    }

    /** Like {@link #next}, but passes over the members of another set of the same capacity. */
    public int nextNotIn(IdSet other, int from) {
        for (int at = nextWord(from >> TO_WORD); at != NONE; at = nextWord(at + 1)) {
            long word = getLong(bits, at) & ~getLong(other.bits, at);
            word &= at == from >> TO_WORD ? -1L << from : -1L;
            if (word != 0) {
                return at << TO_WORD | Long.numberOfTrailingZeros(word);
            }
        }
        return NONE;
    }

    /** One more than the greatest member. */
    public int end() {
        for (int at = summaryWords - 1; at >= 0; at--) {
            long inUse = getLong(summary, at);
            if (inUse != 0) {
                int word = ((at + 1) << TO_WORD) - 1 - Long.numberOfLeadingZeros(inUse);
                return ((word + 1) << TO_WORD) - Long.numberOfLeadingZeros(getLong(bits, word));
            }
        }
        return 0;
    }

    /** Lists up to {@code limit} members from an id on, and returns their number. */
    public int list(int from, int[] out, int limit) {
        int count = 0;
        for (int at = nextWord(from >> TO_WORD); at != NONE && count < limit; at = nextWord(at + 1)) {
            long word = getLong(bits, at) & (at == from >> TO_WORD ? -1L << from : -1L);
            int end = Math.min(count + Long.bitCount(word), limit);
            for (int first = at << TO_WORD; count < end; word &= word - 1) {
                out[count++] = first | Long.numberOfTrailingZeros(word);
            }
        }
        return count;
    }

    /** Whether it has every id of a range that starts on a word. */
    public boolean containsAll(int from, int count) {
        assert from % Long.SIZE == 0;
        long missing = 0;
        for (int offset = 0; offset < count; offset += Long.SIZE) {
            missing |= ~getLong(bits, (from + offset) >> TO_WORD) & lowBits(count - offset);
        }
        return missing == 0;
    }

    private static long lowBits(int count) {
        return -1L >>> Math.max(0, Long.SIZE - count);
    }

    public void clear() {
        for (int at = nextWord(0); at != NONE; at = nextWord(at + 1)) {
            setWord(at, 0);
        }
    }

    /** Adds the ids below a count. */
    public void addFirst(int count) {
        for (int id = 0; id < count; id += Long.SIZE) {
            setWord(id >> TO_WORD, getLong(bits, id >> TO_WORD) | lowBits(count - id));
        }
    }

    /** Of the ids from a multiple of 64 on, adds each whose value is not 0. */
    public void addUnlessZero(int firstId, int[] values, int count) {
        assert firstId % Long.SIZE == 0;
        for (int offset = 0; offset < count; offset += Long.SIZE) {
            int at = (firstId + offset) >> TO_WORD;
            long word = 0;
            for (int i = Math.min(count, offset + Long.SIZE) - 1; i >= offset; i--) {
                word = word << 1 | Bits.oneUnlessZero(values[i]);
            }
            setWord(at, getLong(bits, at) | word);
        }
    }

    /** The other's members must fit this set. */
    public void addAll(IdSet other) {
        for (int at = other.nextWord(0); at != NONE; at = other.nextWord(at + 1)) {
            setWord(at, getLong(bits, at) | getLong(other.bits, at));
        }
    }

    /** Removes the ids below a count. */
    public void removeFirst(int count) {
        for (int id = 0; id < count; id += Long.SIZE) {
            setWord(id >> TO_WORD, getLong(bits, id >> TO_WORD) & ~lowBits(count - id));
        }
    }

    /** Keeps only the members of another set of the same capacity. */
    public void retainAll(IdSet other) {
        for (int index = nextWord(0); index != NONE; index = nextWord(index + 1)) {
            setWord(index, getLong(bits, index) & getLong(other.bits, index));
        }
    }

    /** Removes the members of another set of the same capacity. */
    public void removeAll(IdSet other) {
        for (int index = other.nextWord(0); index != NONE; index = other.nextWord(index + 1)) {
            setWord(index, getLong(bits, index) & ~getLong(other.bits, index));
        }
    }

    /** Becomes another set of the same capacity. */
    void copyFrom(IdSet other) {
        clear();
        addAll(other);
    }

    /**
     * Copies the members' values in a column from one slab to the same place in another. It takes whole runs of words
     * in use, and so some other ids' values too.
     */
    void copyColumn(MemorySegment from, MemorySegment to, long columnAt, int wordsPerId) {
        for (int first = nextWord(0), end; first != NONE; first = nextWord(end)) {
            end = nextUnusedWord(first);
            int endId = (end << TO_WORD) - Long.numberOfLeadingZeros(getLong(bits, end - 1));
            long firstId = (long) first << TO_WORD;
            Segments.copy(from, to, columnAt + firstId * wordsPerId, (endId - firstId) * wordsPerId);
        }
    }

    private int nextUnusedWord(int from) {
        long mask = -1L << from;
        for (int at = from >> TO_WORD; at < summaryWords; at++, mask = -1L) {
            long unused = ~getLong(summary, at) & mask;
            if (unused != 0) {
                return at << TO_WORD | Long.numberOfTrailingZeros(unused);
            }
        }
        return words;
    }
}
