package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.kernel.ShapeColumns;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * The <i>subjects</i> of a cursor, which are the entries that it visits, in the order in which they are stored. They
 * come in batches. A table's batches start at fixed slots, whatever the cursor's share, so a batch may also hold
 * subjects of other shares.
 */
final class SubjectOrder {
    private static final int MAX_BATCH = 256;

    /** The current batch. Unsorted subjects have only their ids. */
    final ShapeColumns subjects;

    /** How many subjects the batch has. */
    int count;

    // The subjects that are in the cursor's share, as indexes into the batch.
    int first;
    int end;

    /** The table of the batch, or null if its subjects are unsorted. */
    SortedTable table;

    private final Store store;
    private final SortedSlots sorted;
    private final CursorShare share;
    private int layerMask;

    /** The first position in the cell order that is still to be visited. For a sorted entry, that is its slot. */
    private int position;

    SubjectOrder(Store store, CursorShare share) {
        this.store = store;
        this.share = share;
        sorted = store.sorted;
        subjects = new ShapeColumns(store, Batches.sizeFor(store.capacity, MAX_BATCH), true);
    }

    /** Goes to before the first batch of the entries on some layers. */
    void start(int layerMask) {
        this.layerMask = layerMask;
        position = share.first;
        first = 0;
        end = 0;
    }

    /** Goes to the next batch that has a subject in the cursor's share, or returns false if there is none. */
    boolean nextBatch() {
        first = end;
        while (first >= end && position < share.end) {
            if (position < sorted.end()) {
                loadSorted(sorted.tables[sorted.tableNumberOf(position)]);
            } else {
                loadUnsorted();
            }
        }
        return first < end;
    }

    private void loadSorted(SortedTable table) {
        this.table = table;
        if ((table.bounds.layers & layerMask) == 0) {
            position = table.endSlot;
            return;
        }
        int firstSlot = position - (position - table.firstSlot) % subjects.ids.length;
        int slots = Math.min(subjects.ids.length, table.endSlot - firstSlot);
        subjects.setKind(table.kind);
        if (table.bounds.isAllOn(layerMask) && sorted.holes() == 0) {
            count = slots;
            subjects.numberFrom(firstSlot, slots);
            subjects.copy(table, firstSlot, slots, 0);
        } else {
            listSlotsOnMask(firstSlot, slots);
            subjects.gather(table, subjects.slots, count, 0);
        }
        first = countBelow(position);
        end = countBelow(share.end);
        position = firstSlot + slots;
    }

    /** Lists the slots whose entries are on the layer mask. A hole has no layers, so it is left out. */
    private void listSlotsOnMask(int firstSlot, int slots) {
        int kept = 0;
        for (int slot = firstSlot; slot < firstSlot + slots; slot++) {
            subjects.slots[kept] = slot;
            kept += Bits.oneUnlessZero(sorted.layersAt(slot) & layerMask);
        }
        count = kept;
    }

    /** How many subjects of the batch lie below a slot. */
    private int countBelow(int slot) {
        int index = Arrays.binarySearch(subjects.slots, 0, count, slot);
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
        first = 0;
        end = count;
    }
}
