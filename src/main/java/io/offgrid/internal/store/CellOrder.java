package io.offgrid.internal.store;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.StepCounter;

/**
 * The order in which cursors visit entries: the sorted slots, holes included, then the points on chains, then the
 * bodies on chains. A <i>position</i> counts from 0 in this order.
 */
public final class CellOrder {
    /**
     * With more lists per point than this, chained points are listed by id. Walking the mostly empty lists would be
     * slow, and such sparse points gain little from cell order.
     */
    private static final int MAX_LISTS_PER_POINT = 64;

    private final SortedSlots sorted;
    private final PointChains points;
    private final IdSet bodies;

    /** How many chained entries have been read. */
    private int chained;

    private int list;
    private int lastId;

    public CellOrder(Store store) {
        sorted = store.sorted;
        points = store.points;
        bodies = store.bodies.members;
    }

    public int firstChainedBody() {
        return sorted.end() + points.members.size();
    }

    public int end() {
        return firstChainedBody() + bodies.size();
    }

    /** Lists as many ids as fit, and returns their number. */
    public int list(int[] out) {
        rewind();
        int count = 0;
        for (int slot = 0, end = sorted.end(); slot < end && count < out.length; slot++) {
            out[count] = sorted.id(slot);
            count += Bits.oneUnlessNegative(out[count]);
        }
        for (int position = sorted.end(), end = end(); position < end && count < out.length; position++) {
            out[count++] = chainedAt(position);
        }
        return count;
    }

    /** Call it before the first read of a pass. */
    public void rewind() {
        chained = 0;
        list = -1;
        lastId = PointChains.END;
    }

    /** Reads the ids at consecutive positions. Reads of one pass must ascend. */
    public void read(int position, int[] out, int count) {
        int inSlots = Math.clamp(sorted.end() - position, 0, count);
        if (inSlots > 0) {
            Segments.read(sorted.slots, position, out, 0, inSlots);
        }
        for (int i = inSlots; i < count; i++) {
            out[i] = chainedAt(position + i);
        }
    }

    /** The id at a position past the sorted slots. Reads of one pass must ascend. */
    public int chainedAt(int position) {
        int wanted = position - sorted.end();
        for (; chained <= wanted; chained++) {
            int pointCount = points.members.size();
            if (chained >= pointCount) {
                lastId = bodies.next(chained == pointCount ? 0 : lastId + 1);
            } else if (pointCount < points.lists / MAX_LISTS_PER_POINT) {
                lastId = points.members.next(lastId + 1);
            } else {
                lastId = nextOnChains();
            }
            if (lastId < 0) {
                throw Store.raced();
            }
        }
        return lastId;
    }

    private int nextOnChains() {
        int id = lastId == PointChains.END ? lastId : points.next(lastId);
        while (id == PointChains.END && ++list < points.lists) {
            assert StepCounter.add(1);
            id = points.linkOf(points.head(list));
        }
        return id;
    }
}
