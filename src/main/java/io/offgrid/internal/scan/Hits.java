package io.offgrid.internal.scan;

import io.offgrid.internal.base.Batches;

/** Where a kernel writes: arrays that are usually the caller's own, with a value per hit at the same index in each. */
public class Hits {
    public int[] ids;

    /** Gets the id of each hit's probe, unless it is null. */
    public int[] owners;

    // They get the offset from the probe to each hit, while hasOffsets is true.
    public float[] offsetsX;
    public float[] offsetsY;
    public float[] offsetsZ;
    public boolean hasOffsets;

    public int count;

    /** The length of the shortest array. */
    public int room;

    /** Storing a reference costs a GC barrier, so these methods skip it when nothing changes. */
    @SuppressWarnings("ReferenceEquality")
    public final void start(int[] ids, int room) {
        if (this.ids != ids) {
            this.ids = ids;
        }
        this.room = room;
        count = 0;
    }

    /** Takes an array per axis, or null for no offsets. */
    @SuppressWarnings("ReferenceEquality")
    public final void setOffsets(float[][] offsets, boolean is3D) {
        hasOffsets = offsets != null;
        if (hasOffsets && (offsetsX != offsets[0] || offsetsY != offsets[1] || (is3D && offsetsZ != offsets[2]))) {
            offsetsX = offsets[0];
            offsetsY = offsets[1];
            offsetsZ = is3D ? offsets[2] : null;
        }
    }

    /** Whether a kernel can go on here. Each stops short of the last slots, which its vectors may overwrite. */
    public final boolean hasRoom() {
        return room - count >= Batches.PADDING;
    }
}
