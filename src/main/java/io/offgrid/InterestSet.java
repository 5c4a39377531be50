package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.query.InterestState;

/**
 * What one observer can see, and what changed at its last update by {@link GridReader2D#updateInterest} or {@link
 * GridReader3D#updateInterest}. Handle those that left before those that entered: an id that was removed and given to a
 * new entity is in both lists. All lists are in ascending order of id.
 *
 * <p>A set is a buffer of the caller's, on the heap, at 24 bytes per slot, or 36 if it is nearest-first. It is tied to
 * no reader, and may be updated from a grid or from {@linkplain SpatialGrid#copyEntriesFrom copies} of it. Any other
 * grid refuses it while it has members. One thread may use it at a time. Only making or growing one allocates.
 */
public final class InterestSet {
    private static final int MAX_CAPACITY = 1 << 24;

    InterestState members;

    /**
     * Makes an empty set. When it is full, nobody is pushed out, and a newcomer enters once there is room.
     *
     * @param capacity the most entries the observer can see at once, from 1 to 2<sup>24</sup>
     */
    public InterestSet(int capacity) {
        this(capacity, false);
    }

    private InterestSet(int capacity, boolean isNearestFirst) {
        Checks.between("capacity", capacity, 1, MAX_CAPACITY);
        members = new InterestState(capacity, isNearestFirst);
    }

    /**
     * Makes an empty set that spends its capacity on the nearest entries. Free room goes to the nearest newcomers. When
     * the set is full, its farthest member leaves for a newcomer that is nearer by more than {@code leaveRadius -
     * enterRadius}. Distances are those of {@code queryNearest}, and of two at one distance the lower id enters or
     * leaves first.
     *
     * @param capacity the most entries the observer can see at once, from 1 to 2<sup>24</sup>
     * @return the set
     */
    public static InterestSet nearestFirst(int capacity) {
        return new InterestSet(capacity, true);
    }

    /**
     * Returns how many entries are visible.
     *
     * @return at most the capacity
     */
    public int size() {
        return members.size();
    }

    /**
     * Returns a visible entry.
     *
     * @param index below {@link #size}
     * @return its id
     */
    public int id(int index) {
        return members.id(index);
    }

    /**
     * Tells whether an entry is visible.
     *
     * @param id any id
     * @return whether it is in the set
     */
    public boolean contains(int id) {
        return members.contains(id);
    }

    /**
     * Returns how many entries entered at the last update.
     *
     * @return the count
     */
    public int enteredCount() {
        return members.enteredCount();
    }

    /**
     * Returns an entry that entered at the last update.
     *
     * @param index below {@link #enteredCount}
     * @return its id
     */
    public int entered(int index) {
        return members.entered(index);
    }

    /**
     * Returns how many entries left at the last update.
     *
     * @return the count
     */
    public int leftCount() {
        return members.leftCount();
    }

    /**
     * Returns an entry that left at the last update.
     *
     * @param index below {@link #leftCount}
     * @return its id
     */
    public int left(int index) {
        return members.left(index);
    }

    /**
     * Tells whether the last update had no room for an entry.
     *
     * @return true if an entry within the enter radius is missing
     */
    public boolean overflowed() {
        return members.overflowed();
    }

    /**
     * Grows to exactly a capacity, unless the set already has that much. Members and events stay, and entries that had
     * no room enter at the next update.
     *
     * @param capacity from 0 to 2<sup>24</sup>
     * @throws IllegalArgumentException if the capacity is out of that range
     * @since 0.3.0
     */
    public void ensureCapacity(int capacity) {
        Checks.between("capacity", capacity, 0, MAX_CAPACITY);
        members = members.withCapacity(capacity);
    }

    /** Empties the set without events, for a new observer. */
    public void clear() {
        members.clear();
    }

    /**
     * Makes this set an exact copy of another, events included, to save or roll back an observer along with its grid.
     *
     * @param source a set of the same kind, whose members and events fit this one; it is only read
     * @throws IllegalArgumentException if they do not fit, or only one set is nearest-first
     */
    public void copyFrom(InterestSet source) {
        members.copyFrom(Checks.notNull("source", source).members);
    }
}
