package io.offgrid.internal.query;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Images;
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

    /** A box that every match in the current index touches. */
    final Probe bounds;

    /**
     * The images of the entry being tested. Before it collects, a subclass sets the box that they have to reach into.
     */
    final Images images;

    /** The entry being tested. */
    final LoadedEntry entry;

    private final MatchCursor matches;
    private final Collector collector;
    private final EntryBounds chainBounds = new EntryBounds();

    RegionSearch(Store store, MatchCursor matches, Collector collector) {
        this.store = store;
        this.matches = matches;
        this.collector = collector;
        space = store.space;
        bounds = matches.probe;
        images = new Images(space);
        entry = new LoadedEntry(store);
    }

    /** Sets the edges of {@link #bounds} for the entries of an index. Returns false if none can be in the region. */
    abstract boolean fitBoundsTo(EntryBounds index);

    /** Keeps the slots whose entries are in the region, in order, and returns their number. */
    abstract int keepSlotsInside(SortedTable table, boolean isAtSeam, int[] slots, int count);

    /** Whether the loaded {@link #entry}, which has this id, touches the region. */
    abstract boolean touches(int id);

    /** Whether the current one of the {@link #images}, grown by a radius, touches the region. */
    abstract boolean touchesImage(double radius);

    final void collect(int[] out) {
        bounds.touchingBox(0, 0, 0, 0, 0, 0);
        for (int index = 0; index < store.sorted.tableCount; index++) {
            SortedTable table = store.sorted.tables[index];
            if (mayHaveMatches(table.bounds) && !collectSorted(table, out)) {
                return;
            }
        }
        if (store.chained() > 0) {
            store.findChainBounds(chainBounds);
            if (mayHaveMatches(chainBounds)) {
                collectUnsorted(out);
            }
        }
    }

    private boolean mayHaveMatches(EntryBounds index) {
        return (index.layers & matches.filters.layerMask) != 0 && fitBoundsTo(index);
    }

    /** Returns false at an overflow. */
    private boolean collectSorted(SortedTable table, int[] out) {
        RowCursor rows = matches.rows;
        int[] found = matches.scratch;
        for (boolean more = rows.first(table, bounds, this); more; more = rows.next()) {
            int count = rows.listSlots(found);
            count = rows.isInsideRegion() ? count : keepSlotsInside(table, rows.window.isAtSeam, found, count);
            Segments.gather(store.sorted.slots, found, found, count);
            if (!collector.add(found, count, out)) {
                return false;
            }
        }
        return true;
    }

    private void collectUnsorted(int[] out) {
        int[] found = matches.scratch;
        for (matches.open(0, MatchCursor.NO_TABLE, 0, true); matches.next(); ) {
            int kept = 0;
            for (int i = 0, count = matches.write(found); i < count; i++) {
                entry.load(found[i]);
                found[kept] = found[i];
                kept += touches(found[i]) ? 1 : 0;
            }
            if (!collector.add(found, kept, out)) {
                return;
            }
        }
    }

    /** Keeps the slots whose entries pass {@link #touches}, and returns their number. */
    final int keepTouching(SortedTable table, int[] slots, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            slots[kept] = slots[i];
            kept += touches(table, slots[i]) ? 1 : 0;
        }
        return kept;
    }

    final boolean touches(SortedTable table, int slot) {
        entry.load(table, slot);
        return touches(store.sorted.id(slot));
    }

    /** Tries every image of the core that {@link #images} was given. */
    final boolean touchesAnyImage(double radius) {
        for (boolean more = images.first(radius); more; more = images.next()) {
            if (touchesImage(radius)) {
                return true;
            }
        }
        return false;
    }
}
