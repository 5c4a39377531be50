package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.CellMap;

/**
 * The index of points that were written singly, in doubly linked lists of ids. The back links are kept in {@link
 * Entries#locations}, as the complement of the id before. That of a head means nothing.
 */
public final class PointChains extends Chains {
    /** Where the column begins that says which bucket each member is in. */
    private final long bucketAt;

    PointChains(Slab slab, CellMap cellMap, Entries entries, LayerGroups groups, int capacity) {
        super(slab, cellMap, entries, groups, capacity, 0);
        bucketAt = slab.offsetOf(slab.take(capacity));
        tiersInUse = 1;
    }

    public int next(int id) {
        return linkOf(getInt(entries.words, nextAt + id));
    }

    private int previous(int id) {
        return ~entries.location(id);
    }

    private void setPrevious(int id, int previous) {
        entries.setLocation(id, ~previous);
    }

    int bucketOf(int id) {
        return getInt(entries.words, bucketAt + id);
    }

    private int listOf(int id) {
        return firstListOn(entries.layers(id)) + bucketOf(id);
    }

    /** Adds a point that is in no index. The caller stores its position and layers. */
    public void add(int id, float x, float y, float z, int layers) {
        bounds.addAnchor(x, y, z);
        addMember(id, layers);
        link(id, cellMap.bucketAt(x, y, z), layers);
    }

    /** The caller stores the new position. */
    public void move(int id, float x, float y, float z) {
        bounds.addAnchor(x, y, z);
        int bucket = cellMap.bucketAt(x, y, z);
        if (bucket != bucketOf(id)) {
            unlink(id);
            link(id, bucket, entries.layers(id));
        }
    }

    @Override
    public void remove(int id) {
        unlink(id);
        removeMember(id);
    }

    private void link(int id, int bucket, int layers) {
        int head = push(firstListOn(layers) + bucket, id, layers);
        setInt(entries.words, bucketAt + id, bucket);
        setPrevious(id, id);
        // Sets the back link of the old head. In an empty list it sets that of the new head again, to save a branch.
        setPrevious(head + ((id - END) & Bits.onesIfNegative(head)), id);
    }

    private void unlink(int id) {
        int list = listOf(id);
        int pointer = getInt(entries.words, nextAt + id);
        if (linkOf(head(list)) == id) {
            setInt(entries.words, headAt + list, pointer);
        } else {
            setInt(entries.words, nextAt + previous(id), pointer);
            if (pointer != EMPTY) {
                setPrevious(linkOf(pointer), previous(id));
            }
        }
    }

    /** Empties every list. If the points are few, it resets only their heads. Their layers must still be stored. */
    void clear() {
        if (usesManyLists()) {
            heads.fill((byte) EMPTY);
        } else {
            for (int id = members.next(0); id != IdSet.NONE; id = members.next(id + 1)) {
                setInt(entries.words, headAt + listOf(id), EMPTY);
            }
        }
        clearMembers();
    }

    /** These chains must be empty, and the entries copied. */
    void copyFrom(PointChains other) {
        copyMembersFrom(other);
        members.copyColumn(other.entries.words, entries.words, nextAt, 1);
        members.copyColumn(other.entries.words, entries.words, bucketAt, 1);
        if (usesManyLists()) {
            heads.copyFrom(other.heads);
        } else {
            for (int id = members.next(0); id != IdSet.NONE; id = members.next(id + 1)) {
                setInt(heads, listOf(id), other.head(listOf(id)));
            }
        }
    }
}
