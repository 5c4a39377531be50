package io.offgrid.internal.scan;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/** Fills the caller's array with ids that pass the filters, and stops at the first that does not fit. */
public final class Collector {
    /** Where the ids in the caller's array end. */
    public int count;

    public boolean overflowed;

    private final Store store;
    private final SortedSlots sorted;
    private final MatchCursor matches;
    private final RowCursor rows;
    private final Probe probe;
    private final Filters filters;
    private int room;

    public Collector(Store store, MatchCursor matches) {
        this.store = store;
        sorted = store.sorted;
        rows = matches.rows;
        probe = matches.probe;
        this.matches = matches;
        filters = matches.filters;
    }

    /** Begins to fill an array from one index up to another. The calls that follow must pass that array. */
    public void start(int from, int end) {
        count = from;
        room = end;
        overflowed = false;
    }

    /** Adds every entry that matches the target. */
    public void addMatches(int[] out) {
        for (int index = 0; index < sorted.tableCount; index++) {
            SortedTable table = sorted.tables[index];
            if ((table.bounds.layers & filters.layerMask) != 0 && !addMatches(table, out)) {
                return;
            }
        }
        if (((store.points.bounds.layers | store.bodies.bounds.layers) & filters.layerMask) != 0) {
            addChainedMatches(out);
        }
    }

    /** Adds the matches in one table. Returns false at an overflow. */
    public boolean addMatches(SortedTable table, int[] out) {
        for (boolean more = rows.first(table, probe); more; more = rows.next()) {
            if (takesDirectly(rows.slotCount + Batches.PADDING)) {
                addInPlace(out, matches.matchRows(table, out, count));
            } else if (!addScratch(matches.matchRows(table, matches.scratch, 0), out)) {
                return false;
            }
        }
        return true;
    }

    /** Adds the matches among the unsorted entries. */
    public void addChainedMatches(int[] out) {
        ChainWalker chains = matches.chains;
        for (chains.open(probe); chains.next(probe); ) {
            if (takesDirectly(ChainWalker.MIN_ROOM)) {
                addInPlace(out, chains.match(probe, out, count, room));
            } else if (!addScratch(chains.match(probe, matches.scratch, 0, rows.maxSlots), out)) {
                return;
            }
        }
    }

    /** Takes the matches of the probe that a scan wrote after the ids so far. */
    private void addInPlace(int[] out, int end) {
        count = filters.dropExcluded(out, count, matches.target.confirm(out, count, end));
    }

    /** Takes the matches of the probe that a scan wrote into the scratch. Returns false at an overflow. */
    private boolean addScratch(int found, int[] out) {
        return add(matches.scratch, matches.target.confirm(matches.scratch, 0, found), out);
    }

    /** Whether a scan that needs this much room may write straight into the caller's array. */
    private boolean takesDirectly(int roomNeeded) {
        return filters.predicate == null && roomNeeded <= room - count;
    }

    /** Adds some ids that are on the layer mask, and may overwrite them. Returns false at an overflow. */
    public boolean add(int[] found, int foundCount, int[] out) {
        if (filters.predicate != null) {
            return addApproved(found, foundCount, out);
        }
        foundCount = filters.dropExcluded(found, 0, foundCount);
        int fitting = Math.min(foundCount, room - count);
        System.arraycopy(found, 0, out, count, fitting);
        count += fitting;
        overflowed = fitting < foundCount;
        return !overflowed;
    }

    private boolean addApproved(int[] found, int foundCount, int[] out) {
        for (int i = 0; i < foundCount; i++) {
            if (filters.approves(found[i])) {
                if (count == room) {
                    overflowed = true;
                    return false;
                }
                out[count++] = found[i];
            }
        }
        return true;
    }
}
