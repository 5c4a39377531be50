package io.offgrid.internal.store;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Slab;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The ids of the latest changes, in a ring, so that a contact set can search around those alone. A <i>position</i>
 * counts the changes since the log was made, and never goes back. A set keeps the log's {@link #number} and a position,
 * and so keeps no grid alive. An id may be listed twice, or without having changed.
 *
 * <p>Ids are recorded only while some set could still use them, so a grid without contact sets merely counts.
 */
public final class ChangeLog {
    /** The number of no log. */
    public static final long NONE = 0;

    /** Past a change for every this many entries, a whole pass is cheaper than a search around each. */
    public static final int ENTRIES_PER_CHANGE = 4;

    private static final AtomicLong LOGS = new AtomicLong(NONE);

    /** Tells this log from all others, including those of copies of its grid. */
    public final long number = LOGS.incrementAndGet();

    private final MemorySegment ring;
    private final int length;

    /**
     * The position of the next change. It starts more than a ring's length past {@link #lastRead}, so nothing is
     * recorded until a set calls {@link #follow}.
     */
    private long end;

    /** Where in the ring the next change goes. */
    private int head;

    /** The latest position that a set has taken. */
    private long lastRead;

    ChangeLog(Slab slab, int capacity) {
        length = Math.ceilDiv(capacity, ENTRIES_PER_CHANGE);
        ring = slab.take(length);
        end = length + 1L;
    }

    /** Notes that an id's shape, layers, presence or generation may have changed. */
    public void add(int id) {
        if (end++ - lastRead < length) {
            Segments.setInt(ring, head, id);
            head = head + 1 == length ? 0 : head + 1;
        }
    }

    /** Notes that any entry may have changed, by putting every earlier position out of reach. */
    public void addAll() {
        end += length + 1L;
    }

    /**
     * Notes the changed ids in a batch of a bulk write, whose tasks may call this at once. It gives up, as by {@link
     * #addAll}, when the unread changes are too many for a grid of some size.
     */
    public synchronized void addBatch(int[] ids, int count, int gridSize) {
        if (end - lastRead + count > gridSize / ENTRIES_PER_CHANGE) {
            addAll();
            return;
        }
        for (int i = 0; i < count; i++) {
            add(ids[i]);
        }
    }

    /** Whether any set may have a position within reach. If not, a write need not work out what it changes. */
    public synchronized boolean isFollowed() {
        return reaches(lastRead);
    }

    /**
     * Returns the present position, and has the changes from there on recorded. This is the one place where a reader
     * writes to a grid. Concurrent readers all write the same value, and only the writer reads it.
     */
    public long follow() {
        lastRead = end;
        return end;
    }

    /** Whether the ring still holds every change since a position from {@link #follow}. */
    public boolean reaches(long position) {
        return end - position <= length;
    }

    /** How many changes came after a position within reach. */
    public int countSince(long position) {
        return (int) Math.min(end - position, length);
    }

    /** The id of a recent change. The latest has the age 0. */
    public int id(int age) {
        int index = head - 1 - age;
        return Segments.getInt(ring, index < 0 ? index + length : index);
    }
}
