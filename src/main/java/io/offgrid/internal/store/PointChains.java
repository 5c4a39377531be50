package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;

/**
 * The index of points that were written singly: a doubly linked list of ids per bucket. The back links are kept in
 * {@link Entries#locations}, as the complement of the id before. That of a head means nothing.
 */
public final class PointChains extends Chains {

    private final Entries entries;

    PointChains(Slab slab, CellMap cellMap, Entries entries, int capacity) {
        super(slab, cellMap, capacity, 0);
        this.entries = entries;
        tiersInUse = 1;
    }

    @Override
    public void findCellsAt(int tier, CellBox finest, CellBox into) {
        into.setSide(0, finest.firstX, finest.lastX);
        into.setSide(1, finest.firstY, finest.lastY);
        into.setSide(2, finest.firstZ, finest.lastZ);
    }

    public int head(int bucket) {
        return getInt(entries.words, headAt + bucket);
    }

    public int next(int id) {
        return getInt(entries.words, nextAt + id);
    }

    private int previous(int id) {
        return ~entries.location(id);
    }

    private void setPrevious(int id, int previous) {
        entries.setLocation(id, ~previous);
    }

    private int bucketOf(int id) {
        return cellMap.bucketAt(entries.x(id), entries.y(id), entries.z(id));
    }

    /** Adds a point that is in no index. The caller stores its position. */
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

    @Override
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
        // Sets the back link of the old head. In an empty bucket it sets that of the new head again, to save a branch.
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

    /**
     * Empties every list. If the points are few, it resets only their buckets. Their positions must still be stored.
     */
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

    /** These chains must be empty, and the entries copied. */
    void copyFrom(PointChains other) {
        members.copyFrom(other.members);
        members.copyColumn(other.entries.words, entries.words, nextAt, 1);
        if (members.size() > cellMap.buckets / HEADS_PER_LOOKUP) {
            heads.copyFrom(other.heads);
        } else {
            for (int id = members.next(0); id != IdSet.NONE; id = members.next(id + 1)) {
                int bucket = bucketOf(id);
                setInt(heads, bucket, other.head(bucket));
            }
        }
        bounds.copyFrom(other.bounds);
    }
}
