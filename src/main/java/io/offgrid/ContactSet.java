package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.cursor.Contacts;

/**
 * Which pairs are in contact, and which began and ended at the last {@link PairCursor#updateContacts}. Handle those
 * that ended first: a pair with an id that was removed and given to a new entity is in both lists.
 *
 * <p>A pair's first entry is the one on the cursor's first mask, or the lower id if the pair fits both ways around. It
 * ends the way around that it began. Both lists ascend by the lower id of a pair and then by the higher.
 *
 * <p>A set is a buffer of the caller's, on the heap, at about 56 bytes per slot. It is tied to no cursor, and may be
 * updated from a grid or from {@linkplain SpatialGrid#copyEntriesFrom copies} of it. Any other grid refuses it while it
 * has members. One thread may use it at a time. Only making or growing one allocates.
 */
public final class ContactSet {
    private static final int MAX_CAPACITY = 1 << 24;

    Contacts contacts;

    /**
     * Makes an empty set.
     *
     * @param capacity the most pairs in contact at once, from 1 to 2<sup>24</sup>
     */
    public ContactSet(int capacity) {
        Checks.between("capacity", capacity, 1, MAX_CAPACITY);
        contacts = new Contacts(capacity);
    }

    /**
     * Returns how many pairs are in contact.
     *
     * @return at most the capacity
     */
    public int size() {
        return contacts.size();
    }

    /**
     * Returns the first entry of a present contact. Contacts are sorted and oriented like the events.
     *
     * @param index below {@link #size}
     * @return its id
     * @since 0.2.0
     */
    public int first(int index) {
        return contacts.first(index);
    }

    /**
     * Returns the second entry of a present contact. Contacts are sorted and oriented like the events.
     *
     * @param index below {@link #size}
     * @return its id
     * @since 0.2.0
     */
    public int second(int index) {
        return contacts.second(index);
    }

    /**
     * Tells whether two entries are in contact, whichever way around they are given. It takes logarithmic time.
     *
     * @param one any id
     * @param other any id
     * @return whether their pair is in the set
     * @since 0.2.0
     */
    public boolean contains(int one, int other) {
        return contacts.contains(one, other);
    }

    /**
     * Returns how many contacts began at the last update.
     *
     * @return the count
     */
    public int beganCount() {
        return contacts.began.size();
    }

    /**
     * Returns the first entry of a contact that began at the last update.
     *
     * @param index below {@link #beganCount}
     * @return its id
     */
    public int beganFirst(int index) {
        return contacts.began.first(index);
    }

    /**
     * Returns the second entry of a contact that began at the last update.
     *
     * @param index below {@link #beganCount}
     * @return its id
     */
    public int beganSecond(int index) {
        return contacts.began.second(index);
    }

    /**
     * Returns how many contacts ended at the last update.
     *
     * @return the count
     */
    public int endedCount() {
        return contacts.ended.size();
    }

    /**
     * Returns the first entry of a contact that ended at the last update.
     *
     * @param index below {@link #endedCount}
     * @return its id, which may no longer be in the grid
     */
    public int endedFirst(int index) {
        return contacts.ended.first(index);
    }

    /**
     * Returns the second entry of a contact that ended at the last update.
     *
     * @param index below {@link #endedCount}
     * @return its id, which may no longer be in the grid
     */
    public int endedSecond(int index) {
        return contacts.ended.second(index);
    }

    /**
     * Tells whether the last update had no room for a pair. No contact is pushed out and no end is lost; newcomers
     * begin as room frees up, lowest ids first.
     *
     * @return true if a pair in contact is missing
     */
    public boolean overflowed() {
        return contacts.overflowed();
    }

    /**
     * Grows to exactly a capacity, unless the set already has that much. Members and events stay, and pairs that had no
     * room begin at the next update.
     *
     * @param capacity from 0 to 2<sup>24</sup>
     * @throws IllegalArgumentException if the capacity is out of that range
     * @since 0.3.0
     */
    public void ensureCapacity(int capacity) {
        Checks.between("capacity", capacity, 0, MAX_CAPACITY);
        contacts = contacts.withCapacity(capacity);
    }

    /** Empties the set without events. */
    public void clear() {
        contacts.clear();
    }

    /**
     * Makes this set an exact copy of another, events included, to save it or roll it back along with its grid.
     *
     * @param source a set whose members and events fit this one; it is only read
     * @throws IllegalArgumentException if they do not fit
     */
    public void copyFrom(ContactSet source) {
        contacts.copyFrom(Checks.notNull("source", source).contacts);
    }
}
