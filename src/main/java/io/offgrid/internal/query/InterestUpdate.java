package io.offgrid.internal.query;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Loops;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.base.Sorts;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.scan.Collector;
import io.offgrid.internal.scan.Filters;
import io.offgrid.internal.scan.Search;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Works out who enters and leaves a set of {@link InterestState}. Members are tested by id, not found by a query, so a full set
 * can delay an arrival but never cause a departure.
 */
public final class InterestUpdate implements Sink {
    private static final int MAX_STAMPS = 4096;
    private static final int MAX_HITS = 2048;

    private final Store store;
    private final Entries entries;
    private final Search search;
    private final Filters filters;
    private final Collector collector;
    private final Collector hits;
    private final Probe probe;
    private final NearestFirstPolicy budget;
    private final int[] batch;

    /**
     * Spares most hits a search of the set. The slot of a staying member's low bits gets its high bits plus the epoch,
     * unless another member takes the slot.
     */
    private final int[] stamps;

    /** Fills the low bits of a stamp, and is never 0. */
    private int epoch;

    private final int step = Loops.step();
    private InterestState set;
    private int departures;

    public InterestUpdate(Store store, Search search, Collector collector) {
        this.store = store;
        this.search = search;
        this.collector = collector;
        entries = store.entries;
        filters = search.filters;
        probe = new Probe(store.space);
        budget = new NearestFirstPolicy(store, search, probe);
        hits = new Collector(filters);
        batch = new int[Batches.sizeFor(store.capacity, MAX_HITS) + Batches.PADDING];
        stamps = new int[Integer.highestOneBit(2 * Batches.sizeFor(store.capacity, MAX_STAMPS) - 1)];
    }

    public void run(InterestState set, float x, float y, float z, float enterRadius, float leaveRadius) {
        this.set = set;
        if (++epoch == stamps.length) {
            Arrays.fill(stamps, 0);
            epoch = 1;
        }
        probe.aroundPoint(x, y, z, leaveRadius);
        findDepartures();
        probe.within(enterRadius);
        if (set.isNearestFirst) {
            budget.run(set, departures, leaveRadius, this);
            return;
        }
        collector.collectInto(set.arriving, set.arriving.length - (set.size() - departures));
        findArrivals();
        Sorts.sort(set.arriving, collector.count);
        set.commit(departures, collector.count, collector.overflowed, entries);
    }

    /** Most views fit one buffer, which a kernel fills fastest. Any other is sifted as it comes, and can stop early. */
    private void findArrivals() {
        hits.collectInto(batch, batch.length);
        if (filters.predicate == null && set.size() < batch.length / 2 && search.findAroundPoint(probe, hits)) {
            take(batch, hits.count);
        } else {
            search.find(probe, this);
        }
    }

    private void findDepartures() {
        departures = 0;
        int inGrid = set.size();
        while (inGrid > 0 && set.ids[inGrid - 1] >= store.capacity) {
            inGrid--;
        }
        for (int first = 0; first < inGrid; first += search.batchLength) {
            int count = Math.min(search.batchLength, inGrid - first);
            System.arraycopy(set.ids, first, batch, 0, count);
            search.byId.flagMatching(probe, !entries.hasBodies, batch, count);
            if (!store.isAllOn(filters.layerMask)) {
                dropMasked(count, search.byId.flags);
            }
            sortOut(first, count, search.byId.flags);
        }
        System.arraycopy(set.ids, inGrid, set.departing, departures, set.size() - inGrid);
        departures += set.size() - inGrid;
    }

    private void dropMasked(int count, int[] stays) {
        for (int i = 0; i < count; i++) {
            stays[i] &= entries.onLayers(batch[i], filters.layerMask);
        }
    }

    /** Stamps the members that stay, and lists the others. */
    private void sortOut(int first, int count, int[] isNear) {
        MemorySegment words = Segments.checked(entries.words);
        int[] generations = set.generations;
        int low = stamps.length - 1;
        for (int i = 0; i < count; i += step) {
            int id = batch[i];
            if (Segments.getInt(words, entries.generationAt + id) == generations[first + i]
                    && isNear[i] != 0
                    && entries.present.contains(id)
                    && id != filters.excluded
                    && filters.approves(id)) {
                stamps[id & low] = (id & ~low) | epoch;
            } else {
                set.departing[departures++] = id;
            }
        }
    }

    @Override
    public boolean take(int[] ids, int count) {
        int low = stamps.length - 1;
        int unknown = 0;
        for (int i = 0; i < count; i++) {
            int id = ids[i];
            ids[unknown] = id;
            unknown += Bits.oneUnlessZero(stamps[id & low] ^ ((id & ~low) | epoch));
        }
        int newcomers = 0;
        for (int i = 0; i < unknown; i++) {
            int id = ids[i];
            // A slot without this epoch was taken by no staying member.
            if ((stamps[id & low] & low) != epoch || !isStaying(id)) {
                ids[newcomers++] = id;
            }
        }
        return set.isNearestFirst ? budget.take(ids, newcomers) : collector.take(ids, newcomers);
    }

    private boolean isStaying(int id) {
        assert StepCounter.add(1);
        return set.contains(id) && Arrays.binarySearch(set.departing, 0, departures, id) < 0;
    }
}
