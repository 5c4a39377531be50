package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/** Remembers which bodies one search has met, so that a body in several cells is reported once. One per reader. */
public final class EpochMarks {
    /** An id is marked when its stamp equals this. A search never uses 0, the stamp of an id that was never met. */
    int epoch;

    private final MemorySegment stamps;
    private final int step = Loops.step();

    public EpochMarks(MemorySegment stamps) {
        this.stamps = stamps;
    }

    /** How many ints a reader of this grid needs for marks. */
    public static int lengthFor(Store store) {
        return store.spec.allowsBodies() ? store.capacity : 0;
    }

    /** Counts one more reader of the grid, and gives it its marks. */
    public static EpochMarks forNewReader(Store store) {
        return new EpochMarks(store.memory.admitReader(lengthFor(store)));
    }

    void forgetAll() {
        if (++epoch == 0) { // The counter has wrapped around, so old stamps could equal a new epoch.
            stamps.fill((byte) 0);
            epoch = 1;
        }
    }

    /** Marks some ids, writes those that were unmarked from an index on, and returns where they end. */
    int keepUnmarked(int[] ids, int count, int[] out, int end) {
        for (int i = 0; i < count; i += step) {
            int id = ids[i];
            int age = getInt(stamps, id) ^ epoch;
            setInt(stamps, id, epoch);
            out[end] = id;
            end += Bits.oneUnlessZero(age);
        }
        return end;
    }
}
