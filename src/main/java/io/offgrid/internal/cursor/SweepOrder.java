package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Extremes;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.scan.ShapeColumns;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * The <i>subjects</i> of a cursor, which are the entries that it visits, in the order in which they are stored. They come
 * in <i>strips</i>: subjects that follow each other closely in one row of cells, and so can share a {@link RowBlock}.
 *
 * <p>Subjects are loaded in batches that start at fixed positions, and strips are cut from the start of a batch. So a
 * subject is in the same strip whatever the cursor's share, and its partners come in the same order.
 */
final class SweepOrder {
    private static final int MAX_BATCH = 256;

    /** Fewer subjects than this are served faster by a search each than by a block. */
    private static final int MIN_STRIP = 4;

    /** The widest mean gap between a strip's subjects, in cell heights. Farther apart, they share few candidates. */
    private static final int MAX_SPACING = 4;

    /** The current batch. Unsorted subjects have only their ids. */
    final ShapeColumns subjects;

    // The subjects of the current strip that are in the cursor's share, as indexes into the batch.
    int first;
    int end;

    /** The table of the current strip, or null if its subjects are unsorted. */
    SortedTable table;

    /** Whether the block has the candidates of the current strip. If not, each subject takes a search. */
    boolean hasBlock;

    private final Store store;
    private final SortedSlots sorted;
    private final CursorShare share;
    private final Box anchors = new Box();
    private final Extremes extremes = new Extremes();

    // The row of each subject, and in 3D its cell along z, which goes into that row.
    private final int[] rows;
    private final int[] planes;

    private int layerMask;

    /** The position at which the next batch starts, or in which it lies. */
    private int position;

    // These are indexes into the batch: its end, the end of the current strip, and the part in the cursor's share.
    private int count;
    private int stripEnd;
    private int shareFirst;
    private int shareEnd;

    SweepOrder(Store store, CursorShare share) {
        this.store = store;
        this.share = share;
        sorted = store.sorted;
        subjects = new ShapeColumns(store, Batches.sizeFor(store.capacity, MAX_BATCH));
        rows = new int[subjects.ids.length];
        planes = new int[sorted.is3D ? rows.length : 0];
    }

    /** Goes to before the first strip of the entries on some layers. */
    void start(int layerMask) {
        this.layerMask = layerMask;
        position = share.first;
        first = 0;
        end = 0;
        stripEnd = 0;
        shareEnd = 0;
    }

    /** Goes to the next strip and fills a block for it where that pays. Returns false after the last strip. */
    boolean nextStrip(RowBlock block) {
        do {
            if (stripEnd >= shareEnd && !nextBatch()) {
                first = end;
                return false;
            }
            int start = stripEnd;
            hasBlock = false;
            stripEnd = table == null ? count : cutStrip(start, block);
            first = Math.max(start, shareFirst);
            end = Math.min(stripEnd, shareEnd);
        } while (first >= end);
        return true;
    }

    /**
     * Returns the end of the strip that starts at an index. A strip that is too sparse, or that the block refuses, is
     * halved. If no length works, the rest of the row in this batch becomes a strip without a block.
     */
    private int cutStrip(int start, RowBlock block) {
        int longest = endOfRow(start);
        for (int length = longest - start; length >= MIN_STRIP; length /= 2) {
            surround(start, start + length);
            if (anchors.highX - anchors.lowX <= MAX_SPACING * length * table.cellMap.y.width()
                    && block.fill(table, anchors, start, start + length)) {
                hasBlock = true;
                return start + length;
            }
        }
        return longest;
    }

    private int endOfRow(int start) {
        // Comparing the rows with themselves one place on finds the last subject before the row changes.
        int last = Arrays.mismatch(rows, start, count - 1, rows, start + 1, count);
        return last < 0 ? count : start + last + 1;
    }

    /** Finds the row of each subject, in loops that the JIT vectorizes. */
    private void findRows() {
        CellMap cellMap = table.cellMap;
        cellMap.y.cells(subjects.ys, rows, count);
        if (sorted.is3D) {
            cellMap.z.cells(subjects.zs, planes, count);
            for (int i = 0; i < count; i++) {
                rows[i] = cellMap.row(rows[i], planes[i]);
            }
        }
    }

    /** Sets {@link #anchors} to the box around some subjects' anchors. */
    private void surround(int from, int to) {
        for (int axis = 0; axis < store.space.dimensions; axis++) {
            extremes.of(subjects.values[axis], from, to);
            anchors.setSide(axis, extremes.min, extremes.max);
        }
    }

    private boolean nextBatch() {
        stripEnd = 0;
        shareEnd = 0;
        while (position < share.end) {
            if (position < sorted.end()) {
                loadSorted(sorted.tables[sorted.tableNumberOf(position)]);
            } else {
                loadUnsorted();
            }
            if (shareFirst < shareEnd) {
                return true;
            }
        }
        shareEnd = 0;
        return false;
    }

    private void loadSorted(SortedTable table) {
        this.table = table;
        if ((table.bounds.layers & layerMask) == 0) {
            shareEnd = 0;
            position = table.endSlot;
            return;
        }
        int firstSlot = position - (position - table.firstSlot) % subjects.ids.length;
        int slots = Math.min(subjects.ids.length, table.endSlot - firstSlot);
        subjects.setKind(table.kind);
        if (table.bounds.isAllOn(layerMask) && sorted.holes() == 0) {
            count = slots;
            subjects.numberFrom(firstSlot, slots, 0);
            subjects.copy(table, firstSlot, slots, 0);
        } else {
            listSlotsOnMask(firstSlot, slots);
            subjects.gather(table, 0, count);
        }
        findRows();
        shareFirst = countBelow(position);
        shareEnd = countBelow(share.end);
        position = firstSlot + slots;
    }

    /** A hole has no layers, so it is left out too. */
    private void listSlotsOnMask(int firstSlot, int slots) {
        int kept = 0;
        for (int slot = firstSlot; slot < firstSlot + slots; slot++) {
            subjects.ranks[kept] = slot;
            kept += Bits.oneUnlessZero(sorted.layersAt(slot) & layerMask);
        }
        count = kept;
    }

    /** How many subjects of the batch lie below a slot. */
    private int countBelow(int slot) {
        int index = Arrays.binarySearch(subjects.ranks, 0, count, slot);
        return index < 0 ? ~index : index;
    }

    private void loadUnsorted() {
        table = null;
        count = 0;
        if (((store.points.bounds.layers | store.bodies.bounds.layers) & layerMask) == 0) {
            position = share.end;
        }
        for (; position < share.end && count < subjects.ids.length; position++) {
            int id = share.order.chainedAt(position);
            subjects.ids[count] = id;
            count += store.entries.onLayers(id, layerMask);
        }
        shareFirst = 0;
        shareEnd = count;
    }
}
