package io.offgrid;

import static io.offgrid.Segments.getInt;
import static io.offgrid.Segments.setInt;

import java.lang.foreign.MemorySegment;

/** Remembers which bodies one search has met, so that a body in several cells is reported once. One per reader. */
final class Marks {
    /** An id is marked when its stamp equals this. Never 0, the stamp of an id that was never met. */
    int epoch;

    private final MemorySegment stamps;

    Marks(MemorySegment stamps) {
        this.stamps = stamps;
    }

    /** How many ints a reader of this grid needs for marks. */
    static int lengthFor(Store store) {
        return store.spec.allowsBodies() ? store.capacity : 0;
    }

    /** Counts one more reader of the grid, and gives it its marks. */
    static Marks forNewReader(Store store) {
        return new Marks(store.memory.admitReader(lengthFor(store)));
    }

    void forgetAll() {
        if (++epoch == 0) { // stamps from the last lap would look fresh
            stamps.fill((byte) 0);
            epoch = 1;
        }
    }

    /** Marks the ids, keeps those that were unmarked and returns their number. */
    int keepUnmarked(int[] ids, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int id = ids[i];
            int age = getInt(stamps, id) ^ epoch;
            setInt(stamps, id, epoch);
            ids[kept] = id;
            kept += (age | -age) >>> 31;
        }
        return kept;
    }
}
