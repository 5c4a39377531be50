package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.store.Entries;
import java.lang.foreign.MemorySegment;

/** One subject's partners, of which there may be any number, waiting to be handed out in order. */
final class Spill {
    int subject;

    /** A partner on these layers reports the pair itself, unless its id is the higher. */
    int rivalMask;

    private final Entries entries;
    private final MemorySegment partners;
    private int start;
    private int end;

    Spill(Entries entries, MemorySegment partners) {
        this.entries = entries;
        this.partners = partners;
    }

    void reset(int subject) {
        this.subject = subject;
        start = 0;
        end = 0;
    }

    boolean isEmpty() {
        return start == end;
    }

    void take(int[] ids, int count) {
        if (rivalMask != 0) {
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int id = ids[i];
                ids[kept] = id;
                kept += 1 - (entries.onLayers(id, rivalMask) & Bits.oneUnlessNegative(subject - id));
            }
            count = kept;
        }
        Segments.write(partners, end, ids, count);
        end += count;
    }

    /** Moves up to {@code limit} partners into an array, and returns their number. */
    int drain(int[] out, int at, int limit) {
        int count = Math.min(limit, end - start);
        Segments.read(partners, start, out, at, count);
        start += count;
        return count;
    }
}
