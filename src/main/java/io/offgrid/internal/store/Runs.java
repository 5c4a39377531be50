package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setFloat;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.Space;
import java.lang.foreign.MemorySegment;

/**
 * The layout that a sort writes: ids and positions in bucket order, so that a row of cells is one range of slots. An
 * entry that leaves its bucket leaves a hole, with id {@link #HOLE} and x NaN, until the next sort.
 */
public final class Runs {
    static final int HOLE = -1;

    public final boolean is3D;
    /**
     * The first slot of each bucket, then the end of the last, then one word for the sort. Stale while the runs are
     * empty.
     */
    public final MemorySegment starts;
    /** The id, x, y and z columns in one segment, so that a scan checks one lifetime. Ids come first. */
    public final MemorySegment slots;

    public final long columnX;
    public final long columnY;
    public final long columnZ;

    private int end;
    private int size;

    Runs(Slab slab, Space space, int bucketCount, int capacity) {
        is3D = space.is3D;
        // A vector load that starts at the last slot reads on into the padding.
        long columnLength = (long) capacity + Batches.PADDING;
        columnX = columnLength;
        columnY = 2 * columnLength;
        columnZ = 3 * columnLength;
        starts = slab.take(bucketCount + 2L);
        slots = slab.take((1 + space.dimensions) * columnLength);
    }

    /** Slots in use, holes included. */
    public int end() {
        return end;
    }

    public int size() {
        return size;
    }

    public int start(int bucket) {
        return getInt(starts, bucket);
    }

    public int id(int slot) {
        return getInt(slots, slot);
    }

    public boolean isIn(int slot, int bucket) {
        return start(bucket) <= slot && slot < start(bucket + 1);
    }

    public void setPosition(int slot, float x, float y, float z) {
        setFloat(slots, columnX + slot, x);
        setFloat(slots, columnY + slot, y);
        if (is3D) {
            setFloat(slots, columnZ + slot, z);
        }
    }

    public void writePositions(int firstSlot, float[][] positions, int count) {
        Segments.write(slots, columnX + firstSlot, positions[0], count);
        Segments.write(slots, columnY + firstSlot, positions[1], count);
        if (is3D) {
            Segments.write(slots, columnZ + firstSlot, positions[2], count);
        }
    }

    public void vacate(int slot) {
        setInt(slots, slot, HOLE);
        setFloat(slots, columnX + slot, Float.NaN);
        size--;
    }

    /** Declares this many slots sorted and free of holes. */
    public void reset(int count) {
        end = count;
        size = count;
    }

    void copyCounts(Runs other) {
        end = other.end;
        size = other.size;
    }
}
