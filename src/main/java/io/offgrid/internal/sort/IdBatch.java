package io.offgrid.internal.sort;

import io.offgrid.internal.base.Extremes;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * One task's scratch for a sort: a few hundred ids, and heap columns for their values. Bulk copies in and out cost less
 * than a checked segment access per value, and the JIT vectorizes the loops in between.
 */
public final class IdBatch {
    public static final int MAX_SIZE = 512;

    public final int size;
    public final int[] ids;

    // Scratch, by axis. In 2D the z columns stay 0.
    public final float[][] floats;
    public final int[][] ints;

    // More scratch.
    public final float[] spareFloats;
    public final int[] spareInts;

    public final Extremes extremes = new Extremes();

    public int count;

    private IdSet members;
    private boolean isConsecutive;
    private int nextId;
    private int endId;

    public IdBatch(Store store) {
        size = Math.min(MAX_SIZE, Math.ceilDiv(store.capacity, Long.SIZE) * Long.SIZE);
        ids = new int[size];
        floats = new float[3][size];
        ints = new int[3][size];
        spareFloats = new float[size];
        spareInts = new int[size];
    }

    /** Prepares {@link #next} to list the members of a range, which must start on a multiple of 64. */
    void start(IdSet members, int firstId, int endId) {
        this.members = members;
        nextId = firstId;
        this.endId = endId;
    }

    /** Takes the next members, or returns false if there are none. */
    boolean next() {
        int span = Math.min(size, endId - nextId);
        if (span <= 0) {
            return false;
        }
        if (members.containsAll(nextId, span)) {
            setConsecutive(nextId, span);
            nextId += span;
            return true;
        }
        int listed = members.list(nextId, ids, size);
        nextId = listed < size ? endId : Math.min(endId, (ids[listed - 1] + 1) / Long.SIZE * Long.SIZE);
        while (listed > 0 && ids[listed - 1] >= nextId) {
            listed--;
        }
        setListed(listed);
        return listed > 0;
    }

    /** Takes a range of ids, of which {@link #ids} holds only the first. */
    public void setConsecutive(int firstId, int count) {
        ids[0] = firstId;
        this.count = count;
        isConsecutive = true;
    }

    /** Takes the first {@code count} values of {@link #ids} as the batch. */
    public void setListed(int count) {
        this.count = count;
        isConsecutive = false;
    }

    /** Writes each id of the batch to a column, at the matching one of some offsets. */
    void writeIds(MemorySegment column, int[] offsets) {
        for (int i = 1, first = ids[0]; isConsecutive && i < count; i++) {
            ids[i] = first + i;
        }
        Segments.scatter(column, offsets, ids, count);
    }

    public int id(int index) {
        return isConsecutive ? ids[0] + index : ids[index];
    }

    public void read(MemorySegment column, float[] into) {
        if (isConsecutive) {
            Segments.read(column, ids[0], into, 0, count);
        } else {
            Segments.gather(column, ids, into, count);
        }
    }

    public void read(MemorySegment column, int[] into) {
        if (isConsecutive) {
            Segments.read(column, ids[0], into, 0, count);
        } else {
            Segments.gather(column, ids, into, count);
        }
    }

    public void write(MemorySegment column, float[] from) {
        if (isConsecutive) {
            Segments.write(column, ids[0], from, count);
        } else {
            Segments.scatter(column, ids, from, count);
        }
    }

    public void write(MemorySegment column, int[] from) {
        if (isConsecutive) {
            Segments.write(column, ids[0], from, count);
        } else {
            Segments.scatter(column, ids, from, count);
        }
    }
}
