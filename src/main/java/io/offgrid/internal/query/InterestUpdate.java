package io.offgrid.internal.query;

import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Sorts;
import io.offgrid.internal.scan.Filters;
import io.offgrid.internal.scan.MatchCursor;
import io.offgrid.internal.scan.Target;
import io.offgrid.internal.scan.TopK;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * Works out who enters and leaves an {@link InterestState}, by one scan at the leave radius. Each member is flagged
 * before the scan, and a hit takes its flag away. So a hit without a flag is a newcomer, and a member that keeps its
 * flag has left. The scan never stops early, so a full set can delay an arrival but never cause a departure.
 */
public final class InterestUpdate {

    private final Store store;
    private final MatchCursor matches;
    private final Filters filters;
    private final Target enter;
    private final NearestFirstPolicy nearestFirst;
    private final int step = Loops.step();

    /** A byte per id, so that setting one needs no read. All are 0 between updates. */
    private final byte[] flags;

    /** How many flags are set. */
    private int flagged;

    /** How many newcomers are within the enter radius, whether they fit or not. */
    private int newcomers;

    public InterestUpdate(Store store, MatchCursor matches, TopK best) {
        this.store = store;
        this.matches = matches;
        filters = matches.filters;
        enter = new Target(store);
        nearestFirst = new NearestFirstPolicy(store, enter, best);
        flags = new byte[store.capacity];
    }

    public void run(InterestState set, double x, double y, double z, double enterRadius, double leaveRadius) {
        long changes = store.entries.generationChanges();
        boolean mayBeRecycled = set.checkedAt != changes || !set.lineage.isSameGrid(store.entries.lineage);
        set.lineage.follow(store.entries.lineage, set.size());
        set.checkedAt = InterestState.UNCHECKED; // It stays so if the update throws.
        enter.aroundPoint(x, y, z, enterRadius);
        matches.target.aroundPoint(x, y, z, leaveRadius);
        // A set that followed a larger grid may end with ids that this one does not have.
        int inGrid = set.size();
        while (inGrid > 0 && set.ids[inGrid - 1] >= store.capacity) {
            inGrid--;
        }
        int departures;
        try {
            flagMembers(set.ids, inGrid);
            boolean hasRecycled = mayBeRecycled && hasRecycled(set, inGrid);
            // A recycled id has no flag during the scan, so that its new owner is a newcomer. Its old owner leaves.
            if (hasRecycled) {
                setFlagsOfRecycled(set, inGrid, 0);
            }
            scan(set);
            if (hasRecycled) {
                setFlagsOfRecycled(set, inGrid, 1);
            }
            departures = listDepartures(set, inGrid);
        } catch (RuntimeException | Error failure) {
            clearFlags(set.ids, inGrid);
            throw failure;
        }

        if (set.isNearestFirst) {
            nearestFirst.finish(set, departures, newcomers, enterRadius, leaveRadius);
        } else {
            int arrivals = Math.min(newcomers, set.ids.length - (set.size() - departures));
            Sorts.sort(set.arriving, arrivals);
            set.commit(departures, arrivals, arrivals < newcomers, store.entries);
        }
        set.checkedAt = changes;
    }

    private void flagMembers(int[] ids, int count) {
        for (int i = 0; i < count; i++) {
            flags[ids[i]] = 1;
        }
        flagged = count;
    }

    /** Whether the id of any member has been removed since it entered. */
    private boolean hasRecycled(InterestState set, int count) {
        MemorySegment generations = Segments.checked(store.entries.generations);
        int differences = 0;
        for (int i = 0; i < count; i++) {
            differences |= Segments.getInt(generations, set.ids[i]) ^ set.generations[i];
        }
        return differences != 0;
    }

    private void setFlagsOfRecycled(InterestState set, int count, int flag) {
        for (int i = 0; i < count; i += step) {
            int id = set.ids[i];
            if (store.entries.generation(id) != set.generations[i]) {
                flagged += flag - flags[id];
                flags[id] = (byte) flag;
            }
        }
    }

    private void scan(InterestState set) {
        newcomers = 0;
        if (set.isNearestFirst) {
            nearestFirst.start(set);
        }
        int[] hits = matches.scratch;
        for (matches.open(); matches.next(); ) {
            int count = filters.dropExcluded(hits, 0, matches.target.confirm(hits, 0, matches.write(hits)));
            count = filters.predicate == null ? dropMembers(hits, count) : dropApprovedMembers(hits, count);
            count = enter.confirm(hits, 0, matches.idTests.keepMatching(enter.probe, hits, 0, count));
            for (int i = 0; i < count; i += step) {
                if (filters.approves(hits[i])) {
                    addNewcomer(set, hits[i]);
                }
            }
        }
    }

    /** Takes the flags of the members among some hits, keeps the other hits and returns their number. */
    private int dropMembers(int[] hits, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int id = hits[i];
            hits[kept] = id;
            kept += flags[id] ^ 1;
            flags[id] = 0;
        }
        flagged -= count - kept;
        return kept;
    }

    /** The same, but a member that the predicate rejects keeps its flag. */
    private int dropApprovedMembers(int[] hits, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int id = hits[i];
            if (flags[id] == 0) {
                hits[kept++] = id;
            } else if (filters.approves(id)) {
                flags[id] = 0;
                flagged--;
            }
        }
        return kept;
    }

    private void addNewcomer(InterestState set, int id) {
        if (set.isNearestFirst) {
            nearestFirst.addNewcomer(id);
        } else if (newcomers < set.arriving.length) {
            set.arriving[newcomers] = id;
        }
        newcomers++;
    }

    /** Lists the members that still have flags, which it clears, and those beyond the grid. Returns their number. */
    private int listDepartures(InterestState set, int inGrid) {
        int[] ids = set.ids;
        for (int count = 0, at = 0; count < flagged; count += step) {
            at = nextFlagged(ids, at, inGrid);
            set.departing[count] = ids[at];
            flags[ids[at]] = 0;
        }
        System.arraycopy(ids, inGrid, set.departing, flagged, set.size() - inGrid);
        return flagged + set.size() - inGrid;
    }

    /** The index of the first flagged id in a range. There must be one. */
    private int nextFlagged(int[] ids, int from, int end) {
        int at = from;
        while (at + 4 <= end && (flags[ids[at]] | flags[ids[at + 1]] | flags[ids[at + 2]] | flags[ids[at + 3]]) == 0) {
            at += 4 * step;
        }
        while (flags[ids[at]] == 0) {
            at += step;
        }
        return at;
    }

    private void clearFlags(int[] ids, int count) {
        for (int i = 0; i < count; i += step) {
            flags[ids[i]] = 0;
        }
    }
}
