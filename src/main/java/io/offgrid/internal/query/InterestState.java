package io.offgrid.internal.query;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Lineage;
import io.offgrid.internal.store.Store;

/** The ids that one observer sees, and those that entered and left at its last update, each in ascending order. */
public final class InterestState {
    /** With this many members for each event, a binary search and a block copy beat a loop over the members. */
    private static final int MEMBERS_PER_EVENT = 24;

    static final long UNCHECKED = -1;

    // An update works in these two, so that it changes nothing if a filter throws.
    final int[] arriving;
    final int[] departing;

    final boolean isNearestFirst;
    final Lineage lineage = new Lineage();

    // More scratch, which is empty unless the set is nearest-first.
    final float[] arrivingDistances;
    final int[] farthestIds;
    final float[] farthestKeys;

    // The members in ascending order, and the generation that each had when it entered.
    final int[] ids;
    final int[] generations;

    /**
     * The {@link Entries#generationChanges} of the grid in {@link #lineage} at which every member had its current
     * generation, or {@link #UNCHECKED}.
     */
    long checkedAt = UNCHECKED;

    private final int[] entered;
    private final int[] left;
    private final int step = Loops.step();
    private int size;

    private int enteredCount;
    private int leftCount;
    private boolean overflowed;

    public InterestState(int capacity, boolean isNearestFirst) {
        this.isNearestFirst = isNearestFirst;
        arrivingDistances = new float[isNearestFirst ? capacity : 0];
        farthestIds = new int[arrivingDistances.length];
        farthestKeys = new float[arrivingDistances.length];
        ids = new int[capacity];
        generations = new int[capacity];
        entered = new int[capacity];
        left = new int[capacity];
        arriving = new int[capacity];
        departing = new int[capacity];
    }

    /** These members and events in a state with room for at least some members. */
    public InterestState withCapacity(int capacity) {
        if (capacity <= ids.length) {
            return this;
        }
        var larger = new InterestState(capacity, isNearestFirst);
        larger.copyFrom(this);
        return larger;
    }

    public int size() {
        return size;
    }

    public int id(int index) {
        Checks.index("index", index, size);
        return ids[index];
    }

    public boolean contains(int id) {
        int index = id < 0 ? size : lowerBound(id, 0, size);
        return index < size && ids[index] == id;
    }

    public int enteredCount() {
        return enteredCount;
    }

    public int entered(int index) {
        Checks.index("index", index, enteredCount);
        return entered[index];
    }

    public int leftCount() {
        return leftCount;
    }

    public int left(int index) {
        Checks.index("index", index, leftCount);
        return left[index];
    }

    public boolean overflowed() {
        return overflowed;
    }

    public void clear() {
        size = 0;
        enteredCount = 0;
        leftCount = 0;
        overflowed = false;
    }

    public void copyFrom(InterestState source) {
        Checks.fitsSet(Math.max(source.size, source.leftCount), ids.length);
        if (source.isNearestFirst != isNearestFirst) {
            throw new IllegalArgumentException("source is " + (isNearestFirst ? "not " : "")
                    + "nearest-first, unlike this set; make both the same way");
        }
        lineage.copyFrom(source.lineage);
        checkedAt = source.checkedAt;
        size = source.size;
        enteredCount = source.enteredCount;
        leftCount = source.leftCount;
        overflowed = source.overflowed;
        System.arraycopy(source.ids, 0, ids, 0, size);
        System.arraycopy(source.generations, 0, generations, 0, size);
        System.arraycopy(source.entered, 0, entered, 0, enteredCount);
        System.arraycopy(source.left, 0, left, 0, leftCount);
    }

    /**
     * Applies the first ids of {@link #departing} and {@link #arriving}, both sorted. A set outlives a race or a closed
     * grid, so it takes each arrival once, and reads all it needs from the grid before its members change.
     */
    void commit(int departures, int arrivals, boolean overflowed, Entries entries) {
        leftCount = 0;
        enteredCount = 0;
        int distinct = 0;
        for (int i = 0; i < arrivals; i++) {
            if (distinct == 0 || entered[distinct - 1] != arriving[i]) {
                entered[distinct++] = arriving[i];
            }
        }
        if (distinct > 0 && entered[0] < 0) {
            throw Store.raced();
        }
        int[] enteredGenerations = arriving;
        for (int i = 0; i < distinct; i += step) {
            enteredGenerations[i] = entries.generation(entered[i]);
        }
        System.arraycopy(departing, 0, left, 0, departures);
        leftCount = departures;
        enteredCount = distinct;
        this.overflowed = overflowed;
        dropLeft();
        mergeEntered(enteredGenerations);
    }

    private void dropLeft() {
        boolean areFew = leftCount < size / MEMBERS_PER_EVENT;
        int from = leftCount == 0 ? size : lowerBound(left[0], 0, size);
        for (int gone = 1; gone <= leftCount; gone += step) {
            int nextGone = gone < leftCount ? left[gone] : Integer.MAX_VALUE;
            from++;
            if (areFew && from < size) {
                int to = lowerBound(nextGone, from, size);
                shift(from, to, -gone);
                from = to;
            }
            for (; from < size && ids[from] < nextGone; from += step) {
                ids[from - gone] = ids[from];
                generations[from - gone] = generations[from];
            }
        }
        size -= leftCount;
    }

    /** Merges from the back, so that it needs no second array. */
    private void mergeEntered(int[] enteredGenerations) {
        int end = size;
        boolean areFew = enteredCount < size / MEMBERS_PER_EVENT;
        boolean hasRepeats = false;
        for (int fresh = enteredCount - 1; fresh >= 0; fresh -= step) {
            int id = entered[fresh];
            if (areFew) {
                int from = lowerBound(id + 1, 0, end);
                shift(from, end, fresh + 1);
                end = from;
            }
            for (; end > 0 && ids[end - 1] > id; end -= step) {
                ids[end + fresh] = ids[end - 1];
                generations[end + fresh] = generations[end - 1];
            }
            hasRepeats |= end > 0 && ids[end - 1] == id;
            ids[end + fresh] = id;
            generations[end + fresh] = enteredGenerations[fresh];
        }
        size += enteredCount;
        if (hasRepeats) {
            dropRepeats();
        }
    }

    /** Moves a range of the members by some places. */
    private void shift(int from, int to, int by) {
        System.arraycopy(ids, from, ids, from + by, to - from);
        System.arraycopy(generations, from, generations, from + by, to - from);
    }

    /** A scan that races a writer can meet a member twice, and then takes it for a newcomer the second time. */
    private void dropRepeats() {
        int kept = 1;
        for (int i = 1; i < size; i++) {
            if (ids[i] != ids[kept - 1]) {
                ids[kept] = ids[i];
                generations[kept++] = generations[i];
            }
        }
        size = kept;
    }

    /** The first index of a range whose id is not below the given one: a binary search without a branch on the ids. */
    private int lowerBound(int id, int from, int end) {
        int at = from;
        for (int length = end - from; length > 0; length >>= 1) {
            int half = (length + 1) >> 1;
            at += half & Bits.onesIfNegative(ids[at + half - 1] - id);
        }
        return at;
    }
}
