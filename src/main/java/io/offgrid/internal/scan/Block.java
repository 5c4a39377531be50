package io.offgrid.internal.scan;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/** The points that may be near any member of a group, copied side by side so that each member scans them at once. */
public final class Block {
    private static final int MAX_CAPACITY = 2048;

    public final int capacity;
    public int count;

    final boolean is3D;
    final int[] ids;
    final float[] xs;
    final float[] ys;
    final float[] zs;

    /** Scratch for scans in two passes. */
    final float[] squares;

    /** Where the last subject stood; the next member of its group usually follows. */
    int lastSelf;

    final int step = Loops.step();

    public Block(Store store) {

        is3D = store.space.is3D;
        capacity = Batches.sizeFor(store.capacity, MAX_CAPACITY);
        int length = capacity + 2 * Batches.PADDING;
        ids = new int[length];
        xs = new float[length];
        ys = new float[length];
        zs = is3D ? new float[length] : ys;
        squares = new float[length];
    }

    public boolean isOverfull() {
        return count > capacity;
    }

    public void clear() {
        count = 0;
        lastSelf = -1;
    }

    /** Makes the lanes past the end fail every test, so that a scan needs no mask for them. */
    public void seal() {
        Arrays.fill(xs, count, count + Batches.PADDING, Float.NaN);
    }
}
