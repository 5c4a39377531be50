package io.offgrid.internal.search;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.Lattice;
import io.offgrid.internal.kernel.Ranges;
import io.offgrid.internal.store.Runs;
import io.offgrid.internal.store.Table;
import java.lang.foreign.MemorySegment;

/** Turns a box of a table's cells into ranges of slots, a row at a time. No slot comes twice. */
public final class Cover {
    private final Runs runs;

    // The next row.
    private int y;
    private int z;

    private boolean hasMore;

    /** Whether one range of the whole table stands for the rows. */
    private boolean takesAll;

    public Cover(Runs runs) {
        this.runs = runs;
    }

    /** Whether walking some cells of a hashed lattice meets each entry once, and beats looking at this many entries. */
    static boolean isWalkable(Lattice lattice, CellBox cells, int entries) {
        return lattice.isSmall(cells) || (cells.cells() <= entries && lattice.separatesRows(cells));
    }

    /** Goes to before the first row. The calls that follow must pass the same table and cells. */
    public void start(Table table, CellBox cells) {
        takesAll = table.lattice.isHashed && !isWalkable(table.lattice, cells, table.scanLength());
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
    public boolean hasRanges(Table table, CellBox cells, int firstSlot, Ranges ranges) {
        while (ranges.isEmpty() && hasMore) {
            ranges.clear();
            addRows(table, cells, firstSlot, 0, ranges);
        }
        return !ranges.isEmpty();
    }

    /** The rows and slots in some cells of a direct table. */
    long candidates(Table table, CellBox cells) {
        long total = cells.rows();
        for (int cellZ = cells.firstZ; cellZ <= cells.lastZ; cellZ++) {
            for (int cellY = cells.firstY; cellY <= cells.lastY; cellY++) {
                int row = table.firstBucket + table.lattice.row(cellY, cellZ);
                total += runs.start(row + cells.lastX + 1) - runs.start(row + cells.firstX);
            }
        }
        return total;
    }

    /** Adds the next rows while they fit, without the slots below {@code firstSlot}. There must be room for two ranges. */
    public void addRows(Table table, CellBox cells, int firstSlot, int probe, Ranges ranges) {
        if (takesAll) {
            ranges.add(Math.max(table.firstSlot, firstSlot), table.endSlot, probe);
            hasMore = false;
            return;
        }
        Lattice lattice = table.lattice;
        MemorySegment starts = Segments.checked(runs.starts);
        int y = this.y;
        int z = this.z;
        do {
            int row = lattice.row(y, z);
            int first = lattice.bucket(cells.firstX, row);
            int last = lattice.bucket(cells.lastX, row);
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
