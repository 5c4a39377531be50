package io.offgrid.internal.cursor;

import static io.offgrid.internal.cursor.PairList.higher;
import static io.offgrid.internal.cursor.PairList.keyOf;
import static io.offgrid.internal.cursor.PairList.lower;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Lineage;
import io.offgrid.internal.store.Store;

/**
 * The pairs in contact, in order of their {@linkplain PairList keys}. An update sorts the pairs of a walk, and its
 * events are the difference of the two lists. Where the walk has too many, only newcomers are dropped, so a full set
 * can delay a beginning but never cause or lose an end.
 *
 * <p>If few entries have changed since the last update, it takes the <i>short path</i>: it keeps the members whose
 * entries have not changed, and merges in the {@link ChangedPairs}. The result is exactly that of a walk.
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
    private final LastUpdate last = new LastUpdate();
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

    /** These contacts and events with room for at least some pairs. */
    public Contacts withCapacity(int wanted) {
        if (wanted <= capacity) {
            return this;
        }
        var larger = new Contacts(wanted);
        larger.copyFrom(this);
        return larger;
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
        last.forget();
        clearEvents();
    }

    private void clearEvents() {
        began.size = 0;
        ended.size = 0;
        overflowed = false;
    }

    public void copyFrom(Contacts source) {
        Checks.fitsSet(Math.max(source.size, source.ended.size), capacity);
        lineage.copyFrom(source.lineage);
        last.copyFrom(source.last);
        size = source.size;
        overflowed = source.overflowed;
        System.arraycopy(source.members, 0, members, 0, size);
        System.arraycopy(source.generations, 0, generations, 0, size);
        began.copyFrom(source.began);
        ended.copyFrom(source.ended);
    }

    /** Leaves the walk with no pairs to give. The members change last, in case a race throws. */
    public void update(PairWalk walk, ChangedPairs changed, double distance, int firstMask, int secondMask) {
        Store store = changed.store;
        lineage.follow(store.entries.lineage, size);
        boolean isContinued = last.isContinuedBy(store.changes, distance, firstMask, secondMask);
        last.forget();
        if (isContinued && takeShortPath(changed, distance, firstMask, secondMask)) {
            walk.start(distance, 0, 0); // No entry is on these masks.
        } else {
            walk.start(distance, firstMask, secondMask);
            takeWholePass(walk, store.entries, firstMask, secondMask);
        }
        // After an overflow, pairs of unchanged entries are missing, and only a walk finds them again.
        if (!overflowed) {
            last.set(store.changes, distance, firstMask, secondMask);
        }
    }

    /** Returns false, with the members as they were, if a walk is cheaper or room runs out. */
    private boolean takeShortPath(ChangedPairs changed, double distance, int firstMask, int secondMask) {
        clearEvents();
        int changeCount = changed.store.changes.countSince(last.position);
        if (changeCount == 0) {
            return true;
        }
        if (!changed.beatsWalk(changeCount, firstMask, secondMask)) {
            return false;
        }
        int room = Math.min(capacity, found.length - 1 - size);
        int count = changed.find(changeCount, distance, firstMask, secondMask, found, room);
        if (count == ChangedPairs.NO_ROOM) {
            return false;
        }
        sort.sort(found, count, changed.store.entries.present.end(), spare);
        // The merge writes from the front, so the keys wait at the back, where it cannot catch up with them.
        int from = found.length - 1 - count;
        System.arraycopy(found, 0, found, from, count);
        found[found.length - 1] = END;
        count = merge(changed, from, firstMask, secondMask);
        if (count > capacity) {
            return false;
        }
        adopt(count);
        return true;
    }

    /** Merges the members with the keys found from an index on, lists the events, and returns the number of pairs. */
    private int merge(ChangedPairs changed, int from, int firstMask, int secondMask) {
        Entries entries = changed.store.entries;
        members[size] = END;
        int count = 0;
        for (int member = 0, next = from; member < size || found[next] != END; ) {
            long key = found[next];
            int run = endOfUnchanged(changed, member, key) - member;
            System.arraycopy(members, member, found, count, run);
            System.arraycopy(generations, member, spare, count, run);
            member += run;
            count += run;
            long old = members[member];
            if (key < keyOf(old)) {
                spare[count] = generationsOf(key, entries);
                found[count] = oriented(key, entries, firstMask, secondMask);
                began.add(found[count++]);
                next++;
            } else if (member < size) {
                if (key == keyOf(old) && generations[member] == generationsOf(key, entries)) {
                    spare[count] = generations[member];
                    found[count++] = old;
                    next++;
                } else {
                    ended.add(old);
                }
                member++;
            }
        }
        return count;
    }

    /** The first member from an index on that has a changed entry, or that does not come before a key. */
    private int endOfUnchanged(ChangedPairs changed, int from, long endKey) {
        for (int member = from; member < size; member++) {
            long key = keyOf(members[member]);
            if (key >= endKey || changed.hasChanged(key)) {
                return member;
            }
        }
        return size;
    }

    /** Runs a walk that was started with these masks to its end. */
    private void takeWholePass(PairWalk walk, Entries entries, int firstMask, int secondMask) {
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
                found[i] = oriented(key, entries, firstMask, secondMask);
                began.add(found[i++]);
            }
        }
        while (member < size) {
            ended.add(members[member++]);
        }
    }

    /** Turns a key into a pair whose first entry is on the first mask. */
    private static long oriented(long key, Entries entries, int firstMask, int secondMask) {
        int fits = entries.onLayers(lower(key), firstMask) & entries.onLayers(higher(key), secondMask);
        return fits != 0 ? key : key | PairList.SWAPPED;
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
