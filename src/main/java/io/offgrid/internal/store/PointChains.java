package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.CellMap;
import java.lang.foreign.MemorySegment;

/**
 * The layout of points that were written singly: a doubly linked list of ids per bucket. The place of a point on a
 * chain is the complement of the id before it, and means nothing for a head.
 */
public final class PointChains extends Index {
    public static final int END = -1;

    /** Filling this many heads costs about as much as finding one entry's head. */
    static final int HEADS_PER_LOOKUP = 64;

    public final IdSet members;
    private final MemorySegment heads;

    /** By id. A sort, which finds the chains empty, borrows it. */
    public final MemorySegment next;

    // Where the two begin in the words of the entries.
    private final long headAt;
    public final long nextAt;

    private final Entries entries;

    PointChains(Slab slab, CellMap cellMap, Entries entries, int capacity) {
        super(cellMap);
        this.entries = entries;
        members = new IdSet(slab, capacity);
        heads = slab.take(cellMap.buckets).fill((byte) END);
        next = slab.take(capacity);
        headAt = slab.indexOf(heads);
        nextAt = slab.indexOf(next);
    }

    @Override
    public int size() {
        return members.size();
    }

    @Override
    public float spacing() {
        return (float) cellMap.x.width() / 2;
    }

    public int head(int bucket) {
        return getInt(entries.words, headAt + bucket);
    }

    public int next(int id) {
        return getInt(entries.words, nextAt + id);
    }

    private int previous(int id) {
        return ~entries.place(id);
    }

    private void setPrevious(int id, int previous) {
        entries.setPlace(id, ~previous);
    }

    private int bucketOf(int id) {
        return cellMap.bucketAt(entries.x(id), entries.y(id), entries.z(id));
    }

    /** Adds a point that is in no layout. The caller stores its position. */
    public void add(int id, float x, float y, float z, int layers) {
        members.add(id);
        bounds.addAnchor(x, y, z);
        bounds.addLayers(layers);
        link(id, cellMap.bucketAt(x, y, z));
    }

    /** The caller stores the new position afterward. */
    public void move(int id, float x, float y, float z) {
        bounds.addAnchor(x, y, z);
        int from = bucketOf(id);
        int to = cellMap.bucketAt(x, y, z);
        if (from != to) {
            unlink(id, from);
            link(id, to);
        }
    }

    /** The position must still be stored. */
    public void remove(int id) {
        unlink(id, bucketOf(id));
        members.remove(id);
        if (members.size() == 0) {
            bounds.clear();
        }
    }

    private void link(int id, int bucket) {
        int head = head(bucket);
        setInt(entries.words, headAt + bucket, id);
        setInt(entries.words, nextAt + id, head);
        setPrevious(id, id);
        // In an empty bucket this writes the new head's own again, which saves a branch.
        setPrevious(head + ((id - END) & Bits.onesIfNegative(head)), id);
    }

    private void unlink(int id, int bucket) {
        int after = next(id);
        if (head(bucket) == id) {
            setInt(entries.words, headAt + bucket, after);
        } else {
            setInt(entries.words, nextAt + previous(id), after);
            if (after != END) {
                setPrevious(after, previous(id));
            }
        }
    }

    /** Empties every chain, by way of the points if they are few. Their positions must still be stored. */
    void clear() {
        if (members.size() > cellMap.buckets / HEADS_PER_LOOKUP) {
            heads.fill((byte) END);
        } else {
            for (int id = members.next(0); id != IdSet.NONE; id = members.next(id + 1)) {
                setInt(entries.words, headAt + bucketOf(id), END);
            }
        }
        members.clear();
        bounds.clear();
    }

    void copyState(PointChains other) {
        members.copyState(other.members);
        bounds.copyFrom(other.bounds);
    }
}
