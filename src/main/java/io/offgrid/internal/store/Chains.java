package io.offgrid.internal.store;

import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import java.lang.foreign.MemorySegment;

/**
 * An index of entries that were written singly: a linked list per bucket. The lists are made of <i>links</i>, of which
 * each id owns a fixed number. They come in <i>tiers</i>, whose cells double in width from one to the next.
 */
public abstract class Chains extends Index {
    /** What follows the last link of a list, and the head of an empty one. */
    public static final int END = -1;

    /** Resetting this many heads in bulk costs about as much as finding the head of one entry. */
    static final int HEADS_PER_LOOKUP = 64;

    /** Any odd number of cells will do. It keeps the origins of the tiers apart in the table. */
    private static final int TIER_OFFSET = 0x2545F491;

    public final IdSet members;

    /** The first link of each bucket. */
    public final MemorySegment heads;

    /** The link after each link. */
    public final MemorySegment next;

    /** The owner of a link is {@code link >> linkBits}. */
    public final int linkBits;

    /** A bit for each tier that may have an entry. */
    public int tiersInUse;

    // Where the heads and the links begin in Entries.words.
    final long headAt;
    public final long nextAt;

    Chains(Slab slab, CellMap cellMap, int capacity, int linkBits) {
        super(cellMap);
        this.linkBits = linkBits;
        members = new IdSet(slab, capacity);
        heads = slab.take(capacity == 0 ? 0 : cellMap.buckets).fill((byte) END);
        next = slab.take((long) capacity << linkBits);
        headAt = slab.offsetOf(heads);
        nextAt = slab.offsetOf(next);
    }

    @Override
    public final int size() {
        return members.size();
    }

    /** A guess at how far apart its entries are: half a cell. */
    public final float spacing() {
        return (float) cellMap.x.width() / 2;
    }

    /** Removes a member, whose position must still be stored. */
    public abstract void remove(int id);

    /** The bucket of a cell of a tier. All tiers share one table. */
    public final int bucket(int tier, int cellX, int cellY, int cellZ) {
        return cellMap.bucket(cellX + tier * TIER_OFFSET, cellY, cellZ);
    }

    /** Finds the cells of a tier that hold some cells of tier 0. */
    public abstract void findCellsAt(int tier, CellBox finest, CellBox into);
}
