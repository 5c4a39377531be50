package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.scan.Ranges;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import java.lang.foreign.MemorySegment;

/** Turns a box of a table's cells into ranges of slots, a row at a time. No slot comes twice. */
public final class Cover {
    private final SortedSlots sorted;

    // The next row.
    private int y;
    private int z;

    private boolean hasMore;

    /** Whether one range of the whole table stands for the rows. */
    private boolean takesAll;

    public Cover(SortedSlots sorted) {
        this.sorted = sorted;
    }

    /** Goes to before the first row. The calls that follow must pass the same table and cells. */
    public void start(SortedTable table, CellBox cells) {
        takesAll = table.cellMap.isHashed && !table.cellMap.isWalkable(cells, table.size());
        y = cells.firstY;
        z = cells.firstZ;
        hasMore = true;
    }

    /** Drops the rows that are left. */
    public void finish() {
        hasMore = false;
    }

    public boolean hasMore() {
        return hasMore;
    }

    /** Refills the ranges if they are used up, and returns whether there are any. */
    public boolean hasRanges(SortedTable table, CellBox cells, int firstSlot, Ranges ranges) {
        while (ranges.isEmpty() && hasMore) {
            ranges.clear();
            addRows(table, cells, firstSlot, 0, ranges);
        }
        return !ranges.isEmpty();
    }

    /** Adds the next rows while they fit, without the slots below {@code firstSlot}. There must be room for two ranges. */
    public void addRows(SortedTable table, CellBox cells, int firstSlot, int probe, Ranges ranges) {
        if (takesAll) {
            ranges.add(Math.max(table.firstSlot, firstSlot), table.endSlot, probe);
            hasMore = false;
            return;
        }
        CellMap cellMap = table.cellMap;
        MemorySegment starts = Segments.checked(sorted.starts);
        int y = this.y;
        int z = this.z;
        do {
            int row = cellMap.row(y, z);
            int first = cellMap.bucket(cells.firstX, row);
            int last = cellMap.bucket(cells.lastX, row);
            int start = Segments.getInt(starts, table.firstBucket + first);
            int end = Segments.getInt(starts, table.firstBucket + last + 1);
            if (last < first) { // the row runs off the end of a hashed table, and on from its start
                ranges.add(Math.max(start, firstSlot), table.endSlot, probe);
                start = table.firstSlot;
            }
            ranges.add(Math.max(start, firstSlot), end, probe);
            if (y++ == cells.lastY) {
                y = cells.firstY;
                if (z++ == cells.lastZ) {
                    hasMore = false;
                    return;
                }
            }
        } while (ranges.hasRoomFor(2));
        this.y = y;
        this.z = z;
    }
}
