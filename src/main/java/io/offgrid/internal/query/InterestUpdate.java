package io.offgrid.internal.query;

import io.offgrid.internal.base.Sink;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.search.Collector;
import io.offgrid.internal.search.Search;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * Works out who enters and leaves a set of {@link Members}. Members are tested by id, not found by a query, so a full set
 * can delay an arrival but never cause a departure.
 */
public final class InterestUpdate implements Sink {
    private final Store store;
    private final Search search;
    private final Collector collector;
    private final Shape member;
    private Members set;
    private int departures;

    public InterestUpdate(Store store, Search search, Collector collector) {
        this.store = store;
        this.search = search;
        this.collector = collector;
        member = new Shape(store.space);
    }

    public void run(Members set, Shape observer, float enterRadius, float leaveRadius) {
        this.set = set;
        departures = 0;
        for (int index = 0; index < set.size(); index++) {
            if (!stays(index, observer, leaveRadius)) {
                set.departing[departures++] = set.id(index);
            }
        }
        collector.start(set.arriving, set.arriving.length - (set.size() - departures));
        search.within(observer, enterRadius, this);
        heapSort(set.arriving, collector.count);
        set.commit(departures, collector.count, collector.overflowed, store.entries);
    }

    private boolean stays(int index, Shape observer, float leaveRadius) {
        int id = set.id(index);
        if (id >= store.capacity || !store.contains(id) || store.entries.generation(id) != set.generation(index)) {
            return false;
        }
        store.loadShape(id, member);
        return observer.isWithin(leaveRadius, member) && search.filters.accepts(id);
    }

    @Override
    public boolean take(int[] ids, int count) {
        int newcomers = 0;
        for (int i = 0; i < count; i++) {
            int id = ids[i];
            if (!set.contains(id) || Arrays.binarySearch(set.departing, 0, departures, id) >= 0) {
                ids[newcomers++] = id;
            }
        }
        return collector.take(ids, newcomers);
    }

    /** {@code Arrays.sort} allocates when its input has long sorted stretches, as ids in cell order do. */
    private static void heapSort(int[] values, int count) {
        for (int root = count / 2 - 1; root >= 0; root--) {
            siftDown(values, root, values[root], count);
        }
        for (int last = count - 1; last > 0; last--) {
            int displaced = values[last];
            values[last] = values[0];
            siftDown(values, 0, displaced, last);
        }
    }

    private static void siftDown(int[] heap, int index, int value, int size) {
        for (int child = 2 * index + 1; child < size; child = 2 * index + 1) {
            if (child + 1 < size && heap[child + 1] > heap[child]) {
                child++;
            }
            if (heap[child] < value) {
                break;
            }
            heap[index] = heap[child];
            index = child;
        }
        heap[index] = value;
    }
}
