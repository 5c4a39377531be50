package io.offgrid.internal.cursor;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.kernel.SubjectRanges.STRIDE;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.kernel.ShapeColumns;
import io.offgrid.internal.kernel.SubjectRanges;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Lists the rows that subjects search in their own table, which is where most partners are. It finds the windows of a
 * whole batch at once, in loops that the JIT vectorizes. The other cases are left to the row cursor: a hashed table, a
 * rare layer mask, and a window that meets a seam, or whose rows are too many or too long for the list.
 */
final class OwnRows {
    /** A subject's radius counts as this much longer, as it would within {@link Space#reach}. */
    private static final float RADIUS_ROUNDING = 1 + 0x1p-19f;

    /** Stands for the rows of a window that is left to the row cursor, so that no list has room for them. */
    private static final int NOT_SERVED = Integer.MAX_VALUE;

    private final Space space;
    private final SortedSlots sorted;
    private final ShapeColumns subjects;
    private final int step = Loops.step();

    // By axis and subject: the first cell of the window, and how many more it has.
    private final int[][] firstCells;
    private final int[][] moreCells;

    // By subject: the bucket of the window's first cell, and how many rows the window has.
    private final int[] firstBuckets;
    private final int[] rowCounts;

    /** The coordinate that each subject reaches, along one axis and to one side. */
    private final float[] reached;

    private SortedTable table;
    private boolean looksForward;

    OwnRows(Store store, ShapeColumns subjects) {
        this.subjects = subjects;
        space = store.space;
        sorted = store.sorted;
        int length = subjects.ids.length;
        firstCells = new int[space.dimensions][length];
        moreCells = new int[space.dimensions][length];
        firstBuckets = new int[length];
        rowCounts = new int[length];
        reached = new float[length];
    }

    /**
     * Finds the windows of the batch's {@code count} subjects. Looking forward, each takes only the slots after its
     * own.
     */
    void findWindows(SortedTable table, int count, MatchCursor matches, boolean looksForward) {
        this.table = table;
        this.looksForward = looksForward;
        int layerMask = matches.filters.layerMask;
        if (table.cellMap.isHashed || (!table.bounds.isAllOn(layerMask) && table.pyramid.isRare(layerMask))) {
            Arrays.fill(rowCounts, 0, count, NOT_SERVED);
            return;
        }
        float margin = space.reach(matches.probe.distance + table.bounds.radius);
        Arrays.fill(rowCounts, 0, count, 1);
        for (int axis = 0; axis < space.dimensions; axis++) {
            float[] lows = subjects.values[axis];
            // The later slots lie in the subject's own cell along the last axis, or beyond it.
            boolean startsAtSubject = looksForward && axis == space.dimensions - 1;
            findReached(lows, -1, margin + table.bounds.size(axis), count);
            leaveOutWindowsAtSeam(space.metric(axis), count);
            table.cellMap.along(axis).cells(startsAtSubject ? lows : reached, firstCells[axis], count);
            findReached(subjects.highs(axis), 1, margin, count);
            leaveOutWindowsAtSeam(space.metric(axis), count);
            table.cellMap.along(axis).cells(reached, moreCells[axis], count);
            subtract(moreCells[axis], firstCells[axis], count);
        }
        findBucketsAndRows(count);
    }

    /** Fills {@link #reached} with some edges, moved by a margin and each subject's radius to one side: -1 or 1. */
    private void findReached(float[] edges, int side, float margin, int count) {
        float perRadius = side * RADIUS_ROUNDING;
        float beyond = side * margin;
        for (int i = 0; i < count; i++) {
            reached[i] = edges[i] + (beyond + subjects.radii[i] * perRadius);
        }
    }

    private void leaveOutWindowsAtSeam(AxisMetric metric, int count) {
        for (int i = 0; metric.wraps && i < count; i++) {
            if (reached[i] <= metric.min || reached[i] >= metric.max) {
                rowCounts[i] = NOT_SERVED;
            }
        }
    }

    private static void subtract(int[] values, int[] amounts, int count) {
        for (int i = 0; i < count; i++) {
            values[i] -= amounts[i];
        }
    }

    private void findBucketsAndRows(int count) {
        CellMap cellMap = table.cellMap;
        int[] firstXs = firstCells[0];
        int[] firstYs = firstCells[1];
        int[] firstZs = firstCells[space.dimensions - 1];
        int[] moreYs = moreCells[1];
        int[] moreZs = moreCells[space.dimensions - 1];
        int onesIn3D = space.is3D ? -1 : 0;
        for (int i = 0; i < count; i++) {
            firstBuckets[i] = table.firstBucket + cellMap.row(firstYs[i], firstZs[i] & onesIn3D) + firstXs[i];
        }
        for (int i = 0; i < count; i++) {
            rowCounts[i] = Math.max(rowCounts[i], (moreYs[i] + 1) * ((moreZs[i] & onesIn3D) + 1));
        }
    }

    /**
     * Whether it can list a subject's window in at most {@code maxRows} ranges. This turns false once {@link #list}
     * meets a row of that window that is too long.
     */
    boolean serves(int subject, int maxRows) {
        return rowCounts[subject] <= maxRows;
    }

    /**
     * Lists the rows of the subjects between two indexes. Returns the first subject that it does not serve or that the
     * list has no room for, or else the end.
     */
    int list(int subject, int end, SubjectRanges list) {
        MemorySegment starts = Segments.checked(sorted.starts);
        int[] ranges = list.ranges;
        int[] moreXs = moreCells[0];
        int[] moreYs = moreCells[1];
        int[] moreZs = moreCells[space.dimensions - 1];
        int rowStride = table.cellMap.row(1, 0);
        int planeStride = table.cellMap.row(0, 1);
        int limit = STRIDE * list.maxRanges;
        int length = list.tail;
        for (; subject < end && (long) STRIDE * rowCounts[subject] <= limit - length; subject += step) {
            int firstSlot = looksForward ? subjects.slots[subject] + 1 : 0;
            int width = moreXs[subject] + 1;
            int plane = firstBuckets[subject];
            int planesLeft = space.is3D ? moreZs[subject] : 0;
            int lengthBefore = length;
            int hasLongRow = 0; // This is a verdict.
            do {
                int bucket = plane;
                int rowsLeft = moreYs[subject];
                do {
                    int from = Math.max(getInt(starts, bucket), firstSlot);
                    int to = getInt(starts, bucket + width);
                    assert StepCounter.add(1 + Math.clamp(to - from, 0, list.enoughNotes));
                    ranges[length] = subject;
                    ranges[length + 1] = from;
                    ranges[length + 2] = to;
                    length += STRIDE & Bits.onesIfNegative(from - to); // An empty row is dropped without a branch.
                    hasLongRow |= list.enoughNotes - (to - from);
                    bucket += rowStride;
                    rowsLeft -= step;
                } while (rowsLeft >= 0);
                plane += planeStride;
                planesLeft -= step;
            } while (planesLeft >= 0);
            if (hasLongRow < 0) {
                rowCounts[subject] = NOT_SERVED;
                length = lengthBefore;
                break;
            }
        }
        list.tail = length;
        return subject;
    }
}
