package io.offgrid.internal.query;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.scan.Collector;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.scan.Region;
import io.offgrid.internal.scan.RowCursor;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * A query for a region that fills little of its bounding box. In a table, the pyramid leaves out the cells outside the
 * region, and entries in cells wholly inside it need no test. Unsorted entries are tested throughout the box.
 */
public abstract class RegionSearch implements Region {
    final Store store;
    final Space space;

    /** The box around the region. A subclass sets it before it collects. */
    final Probe bounds;

    private final MatchCursor matches;
    private final Collector collector;

    RegionSearch(Store store, MatchCursor matches, Collector collector) {
        this.store = store;
        this.matches = matches;
        this.collector = collector;
        space = store.space;
        bounds = matches.probe;
    }

    /** Keeps the slots whose entries are in the region, in order, and returns their number. */
    abstract int keepSlotsInside(SortedTable table, int[] slots, int count);

    /** Returns 1 if an entry is in the region, and otherwise 0. */
    abstract int oneIfInside(int id);

    /** Lets a subclass forget what it learned from the boxes of the table before. */
    void startTable() {}

    final void collect(int[] out) {
        RowCursor rows = matches.rows;
        int[] found = matches.scratch;
        for (int index = 0; index < store.sorted.tableCount; index++) {
            SortedTable table = store.sorted.tables[index];
            startTable();
            for (boolean more = rows.first(table, bounds, this); more; more = rows.next()) {
                int count = rows.listSlots(found);
                count = rows.isInsideRegion() ? count : keepSlotsInside(table, found, count);
                Segments.gather(store.sorted.slots, found, found, count);
                if (!collector.add(found, count, out)) {
                    return;
                }
            }
        }
        for (matches.open(0, MatchCursor.NO_TABLE, 0, true); matches.next(); ) {
            int kept = 0;
            for (int i = 0, count = matches.write(found); i < count; i++) {
                found[kept] = found[i];
                kept += oneIfInside(found[i]);
            }
            if (!collector.add(found, kept, out)) {
                return;
            }
        }
    }

    /** Tests slots by their ids, for entries whose slots do not hold all that the test needs. */
    final int keepInsideByIds(int[] slots, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int slot = slots[i];
            slots[kept] = slot;
            kept += oneIfInside(store.sorted.id(slot));
        }
        return kept;
    }
}
