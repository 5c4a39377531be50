package io.offgrid.internal.cursor;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.getInt;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.kernel.Hits;
import io.offgrid.internal.kernel.Kernel;
import io.offgrid.internal.kernel.KernelChoice;
import io.offgrid.internal.kernel.ShapeColumns;
import io.offgrid.internal.kernel.SubjectRanges;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * Has a kernel test a list of ranges, and turns its notes into hits. Ids, layers and offsets are read for hits alone.
 */
final class RangeScan {
    /** The widest gap whose square is 0 in float. Shapes that far apart pass the distance test at distance 0. */
    private static final float VANISHING_GAP = 0x1p-75f;

    /** How many notes wait for {@link #fetch}. */
    int noteCount;

    private final Store store;
    private final SortedSlots sorted;
    private final ShapeColumns subjects;
    private final SubjectRanges list;
    private final CenterOffsets offsets;

    /** Whether both the subjects and the candidates of the notes are points or balls. */
    private boolean areRound;

    RangeScan(Store store, SubjectRanges list, CenterOffsets offsets) {
        this.store = store;
        this.list = list;
        this.offsets = offsets;
        sorted = store.sorted;
        subjects = list.subjects;
    }

    /** Tests some more ranges of the list, by the cheapest kernel that agrees with the contract's test. */
    void test(ShapeKind subjectKind, float distance) {
        areRound = list.kind != ShapeKind.BOXES && subjectKind != ShapeKind.BOXES;
        list.distance = distance;
        int head = list.head;
        Kernel kernel = KernelChoice.of(sorted);
        if (areRound) {
            noteCount = kernel.scanBalls(sorted, list);
        } else if (distance == 0 && list.kind != ShapeKind.BALLS && subjectKind != ShapeKind.BALLS) {
            list.distance = VANISHING_GAP;
            noteCount = kernel.scanEdges(sorted, list);
        } else {
            noteCount = kernel.scanGaps(sorted, list);
        }
        if (noteCount == 0 && list.head == head) { // Only a racing writer can make a range too long for the notes.
            throw Store.raced();
        }
    }

    /** Keeps the notes whose candidate is on a layer mask and is not the subject itself. A hole has no layers. */
    void keepOthersOn(int layerMask) {
        MemorySegment words = Segments.checked(sorted.slots);
        int kept = 0;
        for (int note = 0; note < noteCount; note++) {
            int subject = list.noteSubjects[note];
            int slot = list.noteSlots[note];
            list.noteSubjects[kept] = subject;
            list.noteSlots[kept] = slot;
            kept += Bits.oneUnlessZero(getInt(words, sorted.layers + slot) & layerMask)
                    & Bits.oneUnlessZero(slot - subjects.slots[subject]);
        }
        noteCount = kept;
    }

    /** Adds a hit for each note. Hits without owners must all have one subject. */
    void fetch(Hits hits) {
        MemorySegment words = Segments.checked(sorted.slots);
        int first = hits.count;
        for (int note = 0; note < noteCount; note++) {
            hits.ids[first + note] = getInt(words, list.noteSlots[note]);
            if (hits.owners != null) {
                hits.owners[first + note] = subjects.ids[list.noteSubjects[note]];
            }
        }
        hits.count += noteCount;
        if (!areRound) { // The slots do not hold the centers of boxes.
            offsets.write(subjects.ids[list.noteSubjects[0]], hits, first);
        } else if (hits.hasOffsets) {
            fetchOffsets(0, hits.offsetsX, first);
            fetchOffsets(1, hits.offsetsY, first);
            if (sorted.is3D) {
                fetchOffsets(2, hits.offsetsZ, first);
            }
        }
        noteCount = 0;
    }

    private void fetchOffsets(int axis, float[] into, int first) {
        MemorySegment words = Segments.checked(sorted.slots);
        long column = sorted.low(axis);
        float[] centers = subjects.values[axis];
        AxisMetric metric = store.space.metric(axis);
        boolean mayCrossSeam = list.hasShifts && metric.wraps;
        for (int note = 0; note < noteCount; note++) {
            float from = centers[list.noteSubjects[note]];
            float to = getFloat(words, column + list.noteSlots[note]);
            into[first + note] = mayCrossSeam ? metric.offset(from, to) : to - from;
        }
    }
}
