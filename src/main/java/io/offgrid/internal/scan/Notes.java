package io.offgrid.internal.scan;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.getInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.store.SortedSlots;
import java.lang.foreign.MemorySegment;

/**
 * A kernel notes a hit in one int, as its probe's index above its slot. This class turns notes into hits, in place, so
 * that ids, layers and offsets are read for the hits alone.
 */
public final class Notes {
    static final int SLOT_BITS = 27;

    private static final int SLOT_MASK = (1 << SLOT_BITS) - 1;

    /** See {@link Loops}. It is not final, so that the JIT cannot take it for a constant. */
    @SuppressWarnings("FieldCanBeFinal")
    private static int step = Loops.step();

    private Notes() {}

    /** Makes hits of the notes in {@code hits.ids} from the count up to an end. Offsets are right for round shapes. */
    public static void fetch(
            SortedSlots sorted, Probes probes, Hits hits, int end, boolean withOffsets, boolean mayHaveHoles) {
        int from = hits.count;
        end = keepAllowed(sorted, probes, hits.ids, from, end, mayHaveHoles);
        if (withOffsets) {
            fetchOffsets(
                    sorted.slots,
                    sorted.lowX,
                    probes.values,
                    Probes.LOW_X,
                    probes.shiftX,
                    hits.ids,
                    hits.offsetsX,
                    from,
                    end);
            fetchOffsets(
                    sorted.slots,
                    sorted.lowY,
                    probes.values,
                    Probes.LOW_Y,
                    probes.shiftY,
                    hits.ids,
                    hits.offsetsY,
                    from,
                    end);
            if (sorted.is3D) {
                fetchOffsets(
                        sorted.slots,
                        sorted.lowZ,
                        probes.values,
                        Probes.LOW_Z,
                        probes.shiftZ,
                        hits.ids,
                        hits.offsetsZ,
                        from,
                        end);
            }
        }
        if (hits.owners == null) {
            fetchIds(sorted.slots, hits.ids, from, end);
        } else {
            fetchPairs(sorted.slots, probes.ids, hits.owners, hits.ids, from, end);
        }
        hits.count = end;
    }

    /** Drops the notes of masked and excluded entries, and of holes, which have no layers. Returns the new end. */
    public static int keepAllowed(
            SortedSlots sorted, Probes probes, int[] notes, int from, int end, boolean mayHaveHoles) {
        if (!probes.isFiltered && !(sorted.holes() > 0 && mayHaveHoles)) {
            return end;
        }
        MemorySegment slots = Segments.checked(sorted.slots);
        int kept = from;
        for (int i = from; i < end; i += step) {
            int note = notes[i];
            notes[kept] = note;
            kept += Bits.oneUnlessZero(getInt(slots, sorted.layers + (note & SLOT_MASK)) & probes.layerMask)
                    & Bits.oneUnlessZero(getInt(slots, note & SLOT_MASK) ^ probes.excluded);
        }
        return kept;
    }

    private static void fetchIds(MemorySegment slots, int[] notes, int from, int end) {
        Segments.checked(slots);
        for (int i = from; i < end; i += step) {
            notes[i] = getInt(slots, notes[i] & SLOT_MASK);
        }
    }

    private static void fetchPairs(MemorySegment slots, int[] probeIds, int[] owners, int[] notes, int from, int end) {
        for (int i = from; i < end; i++) {
            int note = notes[i];
            owners[i] = probeIds[note >>> SLOT_BITS];
            notes[i] = getInt(slots, note & SLOT_MASK);
        }
    }

    private static void fetchOffsets(
            MemorySegment slots,
            long column,
            float[] probes,
            int probeColumn,
            float shift,
            int[] notes,
            float[] out,
            int from,
            int end) {
        for (int i = from; i < end; i++) {
            int note = notes[i];
            out[i] = getFloat(slots, column + (note & SLOT_MASK)) - probes[probeColumn + (note >>> SLOT_BITS)] + shift;
        }
    }
}
