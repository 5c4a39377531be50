package io.offgrid.internal.cursor;

import static io.offgrid.internal.scan.VectorSupport.KERNEL;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.scan.Block;
import io.offgrid.internal.scan.Hits;
import io.offgrid.internal.scan.Probes;
import io.offgrid.internal.scan.Ranges;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Finds the pairs of crowded points in their own table, without those across seams. A group of consecutive probes that
 * lie close together shares one block of candidates, as in a sweep, and so spares each its own rows.
 */
final class PairGroups {
    /** A smaller grid gains too little for the memory of a block. */
    static final int MIN_CAPACITY = 256;

    private static final int MEMBERS = 8;

    /** The longest group that repays its block, in distances, by dimension. In 2D a probe has few rows to spare. */
    private static final float[] MAX_LENGTH = {0, 0, 0.5f, 4};

    private static final int MAX_RANGES = 32;

    /** A bit for each probe of the batch that has been in a group. */
    int taken;

    private final Space space;
    private final int dimensions;
    private final SortedSlots sorted;
    private final Probes probes;
    private final Block block;
    private final Cover cover;
    private final Probe group;
    private final Box reach = new Box();
    private final CellBox cells = new CellBox();
    private final Ranges ranges = new Ranges(MAX_RANGES);

    private int table;
    private int firstSlot;
    private float maxLength;

    // The probes that have not been tried yet.
    private int next;
    private int end;

    // Indexes into the block, which begins with the members: the one being served, and its next candidate.
    private int member = MEMBERS;
    private int candidate;

    PairGroups(Store store, Probes probes) {
        this.probes = probes;
        dimensions = store.space.dimensions;
        sorted = store.sorted;
        block = new Block(store);
        cover = new Cover(sorted);
        group = new Probe(store.space);
        space = store.space;
    }

    /** Probe i is the point in slot {@code firstSlot + i}. With a count of 0 there is nothing to do. */
    void start(int table, float distance, int count, int firstSlot) {
        this.table = table;
        this.firstSlot = firstSlot;
        group.within(distance);
        maxLength = MAX_LENGTH[dimensions] * distance;
        next = 0;
        end = count;
        member = MEMBERS;
        taken = 0;
    }

    /** Moves on to the next group if this one is done, and returns whether there is one. */
    boolean hasMembers() {
        for (; member == MEMBERS && next + MEMBERS <= end; next += MEMBERS) {
            if (surround(sorted.tables[table]) && gather(sorted.tables[table])) {
                taken |= ((1 << MEMBERS) - 1) << next;
                member = 0;
                candidate = 1;
            }
        }
        return member < MEMBERS;
    }

    /** Sets the group's box, and returns whether it is short and one row high. With a hole or masked probe it is not. */
    private boolean surround(SortedTable points) {
        float[] values = probes.values;
        float length = values[Probes.LOW_X + next + MEMBERS - 1] - values[Probes.LOW_X + next];
        if (!(Math.abs(length) <= maxLength)) { // most sparse groups end here
            return false;
        }
        boolean isCompact = true;
        for (int axis = 0; axis < dimensions; axis++) {
            int min = Integer.MAX_VALUE;
            int max = Integer.MIN_VALUE;
            for (int i = 0; i < MEMBERS; i++) {
                int value = Bits.ordered(values[Probes.low(axis) + next + i]);
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
            group.setSide(axis, Bits.fromOrdered(min), Bits.fromOrdered(max));
            double most = points.cellMap.along(axis).width() + (axis == 0 ? maxLength : 0);
            isCompact &= group.high(axis) - group.low(axis) <= most;
        }
        return isCompact;
    }

    /** Fills the block with the members and the later slots near them, and returns whether they fit. */
    private boolean gather(SortedTable points) {
        int mask = points.bounds.isAllOn(probes.layerMask) ? 0 : probes.layerMask;
        int laterSlot = firstSlot + next + MEMBERS;
        float margin = space.reach(group.distance);
        for (int axis = 0; axis < dimensions; axis++) {
            reach.setSide(axis, group.low(axis) - margin, group.high(axis) + margin);
        }
        points.cellMap.cellsUnder(reach, cells);
        block.clear();
        ranges.clear();
        ranges.add(laterSlot - MEMBERS, laterSlot, 0);
        cover.start(points, cells);
        cover.addRows(points, cells, laterSlot, 0, ranges);
        do {
            KERNEL.gather(sorted, ranges, group, mask, block);
            ranges.clear();
        } while (!block.isOverfull() && cover.hasRanges(points, cells, laterSlot, ranges));
        if (block.isOverfull()) {
            return false;
        }
        block.seal();
        return true;
    }

    /** Writes the pairs of the members until the hits have no room for a kernel. */
    void scan(Hits hits) {
        while (member < MEMBERS && hits.hasRoom()) {
            int stop = Math.min(block.count, candidate + ((hits.room - hits.count) & -Batches.PADDING));
            assert StepCounter.add(stop - candidate);
            if (candidate < stop) {
                KERNEL.pairsInBlock(block, member, candidate, stop, group.distance, hits);
            }
            candidate = stop < block.count ? stop : ++member + 1;
        }
    }
}
