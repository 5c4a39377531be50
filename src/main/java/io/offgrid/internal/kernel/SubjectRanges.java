package io.offgrid.internal.kernel;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Window;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * What the cursors give a kernel: some subjects, and for each of them in turn the ranges of slots to test. The kernel
 * <i>notes</i> its hits here, and leaves their ids, layers and offsets to its caller.
 */
public final class SubjectRanges {
    /** The values per range, in {@link #ranges} and in {@link #shifts}. */
    public static final int STRIDE = 3;

    private static final int MAX_RANGES = 512;

    public final ShapeColumns subjects;

    /** The most ranges in the list. An empty list has room for any batch of the row cursor. */
    public final int maxRanges;

    /**
     * For each range the index of its subject, its first slot and its end. Each has from 1 to {@link #enoughNotes}
     * slots.
     */
    public final int[] ranges;

    /**
     * For each range and axis, what to add to a direct offset so that it leads across the seam: 0, or a period of
     * either sign. Only round shapes are listed across a seam.
     */
    public final float[] shifts;

    /** Whether any of the shifts is not 0. */
    public boolean hasShifts;

    // The ranges that are left, as indexes into the array. A kernel advances the head. If it stops within a range, it
    // advances that range's first slot too.
    public int head;
    public int tail;

    /** The kind of the entries in all ranges. */
    public ShapeKind kind = ShapeKind.POINTS;

    /** How far apart a match may be: the two shapes, or for {@link Kernel#scanEdges} each pair of edges. */
    public float distance;

    // The notes: for each hit the index of its subject, and its slot.
    public final int[] noteSubjects;
    public final int[] noteSlots;

    /**
     * A kernel stops at about this many notes. No range is longer, so a call can always finish its first range. It
     * equals {@code RowCursor.maxSlots}, which keeps the row cursor's ranges that short.
     */
    public final int enoughNotes;

    public SubjectRanges(Store store, ShapeColumns subjects) {
        this.subjects = subjects;
        maxRanges = Math.clamp(store.capacity / 4, SlotRanges.MAX_RANGES, MAX_RANGES);
        ranges = new int[STRIDE * (maxRanges + 1)]; // A kernel reads the start of the range after the last.
        shifts = new float[ranges.length];
        Arrays.fill(shifts, Window.NO_SHIFT);
        enoughNotes = Batches.sizeFor(store.capacity, Batches.SIZE);
        noteSubjects = new int[enoughNotes + Batches.PADDING];
        noteSlots = new int[noteSubjects.length];
    }

    public boolean isEmpty() {
        return head == tail;
    }

    /** How many more ranges fit. */
    public int room() {
        return maxRanges - tail / STRIDE;
    }

    public void add(int subject, int from, int to) {
        ranges[tail] = subject;
        ranges[tail + 1] = from;
        ranges[tail + 2] = to;
        tail += STRIDE;
    }

    /** Records where a kernel stopped. */
    void stopAt(int range, int slot) {
        head = range;
        ranges[range + 1] = slot;
    }

    public void clear() {
        if (hasShifts) {
            Arrays.fill(shifts, 0, tail, Window.NO_SHIFT);
        }
        hasShifts = false;
        head = 0;
        tail = 0;
    }
}
