package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Remembers which bodies one search has met, so that a body in several cells is reported once. One per reader. */
public final class EpochMarks {
    /** An id is marked when its stamp equals this. A search never uses 0, the stamp of an id that was never met. */
    int epoch;

    private final MemorySegment stamps;
    private final boolean isOnHeap;
    private final int step = Loops.step();

    public EpochMarks(MemorySegment stamps) {
        this.stamps = stamps;
        isOnHeap = !stamps.isNative();
    }

    /** Makes the marks of a new reader. A grid of points needs none. */
    public static EpochMarks forNewReader(Store store) {
        return new EpochMarks(store.memory.allocateForReader(store.spec.allowsBodies() ? store.capacity : 0));
    }

    void forgetAll() {
        if (++epoch == 0) { // The counter has wrapped around, so old stamps could equal a new epoch.
            stamps.fill((byte) 0);
            epoch = 1;
        }
    }

    /** Marks some ids, writes those that were unmarked from an index on, and returns where they end. */
    int keepUnmarked(int[] ids, int count, int[] out, int end) {
        if (isOnHeap) {
            return keepUnmarkedOnHeap(ids, count, out, end);
        }
        for (int i = 0; i < count; i += step) {
            int id = ids[i];
            int age = getInt(stamps, id) ^ epoch;
            setInt(stamps, id, epoch);
            out[end] = id;
            end += Bits.oneUnlessZero(age);
        }
        return end;
    }

    /** The same loop again, because the JIT makes a loop fast only while it has seen one class of segment. */
    private int keepUnmarkedOnHeap(int[] ids, int count, int[] out, int end) {
        for (int i = 0; i < count; i += step) {
            int id = ids[i];
            int age = stamps.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, id) ^ epoch;
            stamps.setAtIndex(ValueLayout.JAVA_INT_UNALIGNED, id, epoch);
            out[end] = id;
            end += Bits.oneUnlessZero(age);
        }
        return end;
    }
}
