package io.offgrid.internal.cursor;

import static io.offgrid.internal.cursor.PairList.higher;
import static io.offgrid.internal.cursor.PairList.keyOf;
import static io.offgrid.internal.cursor.PairList.lower;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Lineage;

/**
 * The pairs in contact, in order of their {@linkplain PairList keys}. An update sorts the pairs of a walk, and its events
 * are the difference of the two lists. Where the walk has too many, only newcomers are dropped, so a full set can delay
 * a beginning but never cause or lose an end.
 */
public final class Contacts {
    private static final int MIN_BATCH = 64;
    private static final int MAX_BATCH = 1024;

    /** Ends the members, so that a merge needs no test of its index. */
    private static final long END = keyOf(Long.MAX_VALUE);

    public final PairList began;
    public final PairList ended;

    private final int capacity;
    private final int[] first;
    private final int[] second;
    private final PairSort sort;
    private final Lineage lineage = new Lineage();
    private int size;
    private boolean overflowed;

    // An update fills the last two, and then they trade places with the first two.
    private long[] members;
    private long[] generations;
    private long[] found;
    private long[] spare;

    public Contacts(int capacity) {
        this.capacity = capacity;
        began = new PairList(capacity);
        ended = new PairList(capacity);
        first = new int[Math.clamp(capacity, MIN_BATCH, MAX_BATCH)];
        second = new int[first.length];
        // The room past the capacity keeps an overflowing update from sorting after every batch.
        int length = capacity + Math.max(first.length, capacity / 4);
        sort = new PairSort(length);
        members = new long[length];
        generations = new long[length];
        found = new long[length];
        spare = new long[length];
    }

    public int size() {
        return size;
    }

    public int first(int index) {
        Checks.index("index", index, size);
        return PairList.firstOf(members[index]);
    }

    public int second(int index) {
        Checks.index("index", index, size);
        return PairList.secondOf(members[index]);
    }

    /** A binary search. The flag of a pair is no part of its key, so the library's search cannot do it. */
    public boolean contains(int one, int other) {
        long key = keyOf(one, other);
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (keyOf(members[middle]) < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return (one | other) >= 0 && low < size && keyOf(members[low]) == key;
    }

    public boolean overflowed() {
        return overflowed;
    }

    public void clear() {
        size = 0;
        clearEvents();
    }

    private void clearEvents() {
        began.size = 0;
        ended.size = 0;
        overflowed = false;
    }

    public void copyFrom(Contacts source) {
        if (source.capacity != capacity) {
            throw new IllegalArgumentException("source has capacity " + source.capacity + ", but this set has "
                    + capacity + "; make both with the same capacity");
        }
        lineage.copyFrom(source.lineage);
        size = source.size;
        overflowed = source.overflowed;
        System.arraycopy(source.members, 0, members, 0, size);
        System.arraycopy(source.generations, 0, generations, 0, size);
        began.copyFrom(source.began);
        ended.copyFrom(source.ended);
    }

    /** Runs a walk that was started with these masks to its end. The members change last, in case a race throws. */
    public void update(PairWalk walk, Entries entries, int firstMask, int secondMask) {
        lineage.follow(entries.lineage, size);
        clearEvents();
        members[size] = END;
        int endId = entries.present.end();
        int count = 0;
        for (int batch; (batch = walk.next(first, second, null, first.length)) > 0; count += batch) {
            if (count + batch > found.length) {
                count = sortAndTrim(count, endId, entries);
            }
            append(count, batch);
        }
        count = sortAndTrim(count, endId, entries);
        readGenerations(count, entries);
        compare(count, entries, firstMask, secondMask);
        adopt(count);
    }

    private void append(int at, int count) {
        for (int i = 0; i < count; i++) {
            found[at + i] = keyOf(first[i], second[i]);
        }
    }

    /**
     * Keeps the members among the pairs found, and the lowest newcomers that fit. Returns their number. A pair with a
     * recycled id is a newcomer.
     */
    private int sortAndTrim(int count, int endId, Entries entries) {
        sort.sort(found, count, endId, spare);
        if (count <= capacity) {
            return count;
        }
        overflowed = true;
        int excess = count - capacity;
        int kept = count;
        for (int i = count - 1, member = size - 1; i >= 0; i--) {
            while (member >= 0 && keyOf(members[member]) > found[i]) {
                member--;
            }
            boolean hasSameIds = member >= 0 && keyOf(members[member]) == found[i];
            boolean isMember = hasSameIds && generations[member] == generationsOf(found[i], entries);
            member -= hasSameIds ? 1 : 0;
            if (isMember || excess == 0) {
                found[--kept] = found[i];
            } else {
                excess--;
            }
        }
        System.arraycopy(found, kept, found, 0, capacity);
        return capacity;
    }

    private void readGenerations(int count, Entries entries) {
        for (int i = 0; i < count; i++) {
            spare[i] = generationsOf(found[i], entries);
        }
    }

    private static long generationsOf(long key, Entries entries) {
        return (long) entries.generation(lower(key)) << Integer.SIZE
                | Integer.toUnsignedLong(entries.generation(higher(key)));
    }

    /** Lists the events, and turns the keys found into pairs. A pair with a recycled id both ends and begins. */
    private void compare(int count, Entries entries, int firstMask, int secondMask) {
        int member = 0;
        for (int i = 0; i < count; ) {
            long key = found[i];
            long old = members[member];
            if (keyOf(old) == key && generations[member] == spare[i]) {
                found[i++] = old;
                member++;
            } else if (keyOf(old) <= key) {
                ended.add(old);
                member++;
            } else {
                int fits = entries.onLayers(lower(key), firstMask) & entries.onLayers(higher(key), secondMask);
                found[i] = fits != 0 ? key : key | PairList.SWAPPED;
                began.add(found[i++]);
            }
        }
        while (member < size) {
            ended.add(members[member++]);
        }
    }

    private void adopt(int count) {
        long[] oldMembers = members;
        long[] oldGenerations = generations;
        members = found;
        generations = spare;
        found = oldMembers;
        spare = oldGenerations;
        size = count;
    }
}
