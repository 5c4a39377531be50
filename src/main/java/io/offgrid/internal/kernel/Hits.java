package io.offgrid.internal.kernel;

import io.offgrid.internal.base.Batches;

/**
 * Where a cursor's hits go: arrays that are usually the caller's own, with a value per hit at the same index in each.
 */
public final class Hits {
    public int[] ids;

    /** For pairs, the subject of each hit. It is null for a sweep. */
    public int[] owners;

    // While hasOffsets is true, these get the offset from the subject to each hit. In 2D the third is the second again.
    public float[] offsetsX;
    public float[] offsetsY;
    public float[] offsetsZ;
    public boolean hasOffsets;

    /** Where the hits end. */
    public int count;

    /** The length of the shortest array. */
    public int room;

    /** Makes hits with arrays of their own. */
    public static Hits withArrays(int length, int dimensions, boolean hasOwners) {
        var hits = new Hits();
        hits.start(new int[length], 0, length);
        hits.owners = hasOwners ? new int[length] : null;
        hits.setOffsets(new float[dimensions][length], dimensions);
        return hits;
    }

    /** Begins to fill an array from an index on. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, so it is skipped where it can be.
    public void start(int[] ids, int from, int room) {
        if (this.ids != ids) {
            this.ids = ids;
        }
        this.room = room;
        count = from;
    }

    /** Takes an array per axis, or null for no offsets. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, so it is skipped where it can be.
    public void setOffsets(float[][] offsets, int dimensions) {
        hasOffsets = offsets != null;
        if (hasOffsets && (offsetsX != offsets[0] || offsetsY != offsets[1] || offsetsZ != offsets[dimensions - 1])) {
            offsetsX = offsets[0];
            offsetsY = offsets[1];
            offsetsZ = offsets[dimensions - 1];
        }
    }

    /** How many candidates a kernel may test. It writes each one, and up to a vector's length past the last. */
    public int freeForKernel() {
        return room - Batches.PADDING - count;
    }

    /** Copies a pair from one index to another. */
    public void movePair(int from, int to) {
        ids[to] = ids[from];
        owners[to] = owners[from];
        if (hasOffsets) {
            offsetsX[to] = offsetsX[from];
            offsetsY[to] = offsetsY[from];
            offsetsZ[to] = offsetsZ[from];
        }
    }

    /** Adds as many of some other hits as fit, from an index on, and returns their number. */
    public int addFrom(Hits other, int from) {
        int added = Math.min(other.count - from, room - count);
        System.arraycopy(other.ids, from, ids, count, added);
        if (owners != null) {
            System.arraycopy(other.owners, from, owners, count, added);
        }
        if (hasOffsets) {
            System.arraycopy(other.offsetsX, from, offsetsX, count, added);
            System.arraycopy(other.offsetsY, from, offsetsY, count, added);
            System.arraycopy(other.offsetsZ, from, offsetsZ, count, added);
        }
        count += added;
        return added;
    }
}
