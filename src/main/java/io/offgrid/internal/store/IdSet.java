package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getLong;
import static io.offgrid.internal.base.Segments.setLong;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Slab;
import java.lang.foreign.MemorySegment;

/** A set of ids, one bit each. It lists them in ascending order, whatever order they came in. */
public final class IdSet {
    private final MemorySegment bits;
    private int size;
    /** Words from here on are zero, so a large capacity costs nothing until its ids are used. */
    private int wordCount;

    public IdSet(Slab slab, int capacity) {
        bits = slab.take(2L * Math.ceilDiv(capacity, Long.SIZE));
    }

    public int size() {
        return size;
    }

    public int wordCount() {
        return wordCount;
    }

    public boolean contains(int id) {
        return (getLong(bits, id >> 6) >>> id & 1) != 0;
    }

    /** Returns whether the id is new. */
    public boolean add(int id) {
        long word = getLong(bits, id >> 6);
        if ((word >>> id & 1) != 0) {
            return false;
        }
        setLong(bits, id >> 6, word | 1L << id);
        wordCount = Math.max(wordCount, (id >> 6) + 1);
        size++;
        return true;
    }

    public void remove(int id) {
        long word = getLong(bits, id >> 6);
        setLong(bits, id >> 6, word & ~(1L << id));
        size -= (int) (word >>> id & 1);
    }

    /** The least member at or above an id, or -1. */
    public int next(int from) {
        long mask = -1L << from;
        for (int index = from >> 6; index < wordCount; index++, mask = -1L) {
            long word = getLong(bits, index) & mask;
            if (word != 0) {
                return index << 6 | Long.numberOfTrailingZeros(word);
            }
        }
        return -1;
    }

    /** Lists the members in one batch of words, and returns how many there are. */
    public int listBatch(int fromWord, int[] out) {
        int toWord = Math.min(fromWord + Batches.WORDS, wordCount);
        int count = 0;
        for (int index = fromWord; index < toWord; index++) {
            for (long word = getLong(bits, index); word != 0; word &= word - 1) {
                out[count++] = index << 6 | Long.numberOfTrailingZeros(word);
            }
        }
        return count;
    }

    /** For the ids from a multiple of 64 on, sets the value of each that is not a member. */
    public void markAbsent(int firstId, int count, int[] values, int mark) {
        for (int offset = 0; offset < count; offset += Long.SIZE) {
            for (long absent = ~getLong(bits, (firstId + offset) >> 6); absent != 0; absent &= absent - 1) {
                values[offset + Long.numberOfTrailingZeros(absent)] = mark;
            }
        }
    }

    public void clear() {
        for (int index = 0; index < wordCount; index++) {
            setLong(bits, index, 0);
        }
        size = 0;
        wordCount = 0;
    }

    /** Becomes the ids below a count. */
    public void setToFirst(int count) {
        clear();
        wordCount = Math.ceilDiv(count, Long.SIZE);
        for (int index = 0; index < wordCount; index++) {
            setLong(bits, index, -1L >>> Math.max(0, (index + 1) * Long.SIZE - count));
        }
        size = count;
    }

    public void setTo(IdSet other) {
        clear();
        MemorySegment.copy(other.bits, 0, bits, 0, (long) other.wordCount * Long.BYTES);
        copyCounts(other);
    }

    /** Forgets the highest id ever held, which would otherwise let history steer how a query scans. */
    public void trim() {
        while (wordCount > 0 && getLong(bits, wordCount - 1) == 0) {
            wordCount--;
        }
    }

    void copyCounts(IdSet other) {
        size = other.size;
        wordCount = other.wordCount;
    }
}
