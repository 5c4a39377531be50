package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Slab;
import java.lang.foreign.MemorySegment;

/** The layout that single writes use: a doubly linked list of ids per bucket. */
public final class Chains {
    static final int END = -1;

    /** Filling this many heads costs about as much as finding one entry's head. */
    static final int HEADS_PER_LOOKUP = 64;

    final MemorySegment heads;

    private final MemorySegment previous;
    private final Entries entries;
    private final int bucketCount;
    private int size;

    Chains(Slab slab, Entries entries, int bucketCount, int capacity) {
        this.entries = entries;
        this.bucketCount = bucketCount;
        heads = slab.take(bucketCount).fill((byte) END);
        previous = slab.take(capacity);
    }

    public int size() {
        return size;
    }

    public int head(int bucket) {
        return getInt(heads, bucket);
    }

    public int next(int id) {
        return getInt(entries.nodes, entries.node(id) + Entries.NEXT);
    }

    private void setNext(int id, int next) {
        setInt(entries.nodes, entries.node(id) + Entries.NEXT, next);
    }

    public void link(int id, int bucket) {
        int head = head(bucket);
        setInt(heads, bucket, id);
        setNext(id, head);
        // A head's previous is never read, so an empty bucket can write the new head's own and save a branch.
        setInt(previous, head + ((id + 1) & Bits.onesIfNegative(head)), id);
        entries.setPlace(id, ~bucket);
        size++;
    }

    public void unlink(int id, int bucket) {
        int next = next(id);
        if (head(bucket) == id) {
            setInt(heads, bucket, next);
        } else {
            int before = getInt(previous, id);
            setNext(before, next);
            if (next != END) {
                setInt(previous, next, before);
            }
        }
        size--;
    }

    /** Empties every chain, by way of the entries if they are few. Their places must still be valid. */
    public void clear() {
        if (size == 0) {
            return;
        }
        IdSet present = entries.present;
        if (present.size() > bucketCount / HEADS_PER_LOOKUP) {
            heads.fill((byte) END);
        } else {
            for (int id = present.next(0); id >= 0; id = present.next(id + 1)) {
                int place = entries.place(id);
                if (place < 0) {
                    setInt(heads, ~place, END);
                }
            }
        }
        size = 0;
    }

    void copyCounts(Chains other) {
        size = other.size;
    }
}
