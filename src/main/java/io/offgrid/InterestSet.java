package io.offgrid;

import java.util.Arrays;

/**
 * What one observer can see, and what changed at its last update by {@link GridReader2D#updateInterest} or {@link
 * GridReader3D#updateInterest}. Handle those that left before those that entered: an id that was removed and given to a
 * new entity is in both lists. All lists are in ascending order of id.
 *
 * <p>A set is a buffer of the caller's, on the heap, at 24 bytes per slot. It is tied to no reader, and may be updated
 * from a grid or from {@linkplain SpatialGrid#copyFrom copies} of it. One thread may use it at a time. Only the
 * constructor allocates.
 */
public final class InterestSet {
    private static final int MAX_CAPACITY = 1 << 24;

    // An update works in these two, so that it changes nothing if a filter throws.
    final int[] arriving;
    final int[] departing;

    private final int[] ids;
    private final int[] generations;
    private final int[] entered;
    private final int[] left;
    private int size;
    private int enteredCount;
    private int leftCount;
    private boolean overflowed;

    /**
     * Makes an empty set.
     *
     * @param capacity the most entries the observer can see at once, from 1 to 2<sup>24</sup>
     */
    public InterestSet(int capacity) {
        Checks.between("capacity", capacity, 1, MAX_CAPACITY);
        ids = new int[capacity];
        generations = new int[capacity];
        entered = new int[capacity];
        left = new int[capacity];
        arriving = new int[capacity];
        departing = new int[capacity];
    }

    /**
     * Returns how many entries are visible.
     *
     * @return at most the capacity
     */
    public int size() {
        return size;
    }

    /**
     * Returns a visible entry.
     *
     * @param index below {@link #size}
     * @return its id
     */
    public int id(int index) {
        Checks.index("index", index, size);
        return ids[index];
    }

    /**
     * Tells whether an entry is visible.
     *
     * @param id any id
     * @return whether it is in the set
     */
    public boolean contains(int id) {
        return Arrays.binarySearch(ids, 0, size, id) >= 0;
    }

    /**
     * Returns how many entries entered at the last update.
     *
     * @return the count
     */
    public int enteredCount() {
        return enteredCount;
    }

    /**
     * Returns an entry that entered at the last update.
     *
     * @param index below {@link #enteredCount}
     * @return its id
     */
    public int entered(int index) {
        Checks.index("index", index, enteredCount);
        return entered[index];
    }

    /**
     * Returns how many entries left at the last update.
     *
     * @return the count
     */
    public int leftCount() {
        return leftCount;
    }

    /**
     * Returns an entry that left at the last update.
     *
     * @param index below {@link #leftCount}
     * @return its id
     */
    public int left(int index) {
        Checks.index("index", index, leftCount);
        return left[index];
    }

    /**
     * Tells whether the last update had no room for an entry. Nobody is pushed out; it enters once there is room.
     *
     * @return true if an entry within the enter radius is missing
     */
    public boolean overflowed() {
        return overflowed;
    }

    /** Empties the set without events, for a new observer. */
    public void clear() {
        size = 0;
        enteredCount = 0;
        leftCount = 0;
        overflowed = false;
    }

    /**
     * Makes this set an exact copy of another, events included, to save or roll back an observer along with its grid.
     *
     * @param source a set of the same capacity; it is only read
     */
    public void copyFrom(InterestSet source) {
        if (Checks.notNull("source", source).ids.length != ids.length) {
            throw new IllegalArgumentException("source has capacity " + source.ids.length + ", but this set has "
                    + ids.length + "; make both with the same capacity");
        }
        size = source.size;
        enteredCount = source.enteredCount;
        leftCount = source.leftCount;
        overflowed = source.overflowed;
        System.arraycopy(source.ids, 0, ids, 0, size);
        System.arraycopy(source.generations, 0, generations, 0, size);
        System.arraycopy(source.entered, 0, entered, 0, enteredCount);
        System.arraycopy(source.left, 0, left, 0, leftCount);
    }

    int generation(int index) {
        return generations[index];
    }

    /** Applies the first ids of {@link #departing} and {@link #arriving}, both sorted. */
    void commit(int departures, int arrivals, boolean overflowed, Entries entries) {
        System.arraycopy(departing, 0, left, 0, departures);
        System.arraycopy(arriving, 0, entered, 0, arrivals);
        leftCount = departures;
        enteredCount = arrivals;
        this.overflowed = overflowed;
        dropLeft();
        mergeEntered(entries);
    }

    private void dropLeft() {
        int kept = 0;
        for (int index = 0; index < size; index++) {
            int dropped = index - kept;
            if (dropped == leftCount || left[dropped] != ids[index]) {
                ids[kept] = ids[index];
                generations[kept++] = generations[index];
            }
        }
        size = kept;
    }

    /** Merges from the back, so that it needs no second array. */
    private void mergeEntered(Entries entries) {
        int old = size - 1;
        size += enteredCount;
        for (int fresh = enteredCount - 1; fresh >= 0; ) {
            int target = old + fresh + 1;
            if (old >= 0 && ids[old] > entered[fresh]) {
                ids[target] = ids[old];
                generations[target] = generations[old--];
            } else {
                ids[target] = entered[fresh];
                generations[target] = entries.generation(entered[fresh--]);
            }
        }
    }
}
