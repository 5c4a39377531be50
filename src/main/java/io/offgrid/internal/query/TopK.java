package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.scan.Filters;
import io.offgrid.internal.scan.Search;

/** The k best hits by (key, id), kept in the caller's arrays as a heap with the worst on top until it is sorted. */
final class TopK {
    /** After picking the best of a batch this often, the rest are taken as they come. */
    private static final int MAX_PICKS = 4;

    /** The keys of a batch, for {@link #offer}. */
    final float[] offered;

    private final Filters filters;
    private int[] ids;
    private float[] keys;
    private int k;
    private int size;

    TopK(Search search) {
        filters = search.filters;
        offered = search.keys;
    }

    @SuppressWarnings("ReferenceEquality") // storing a reference costs a GC barrier
    void start(int[] ids, String keysName, float[] keys, int k) {
        int room = Math.min(Checks.notNull("out", ids).length, Checks.notNull(keysName, keys).length);
        if (k < 0 || k > room) {
            throw new IllegalArgumentException(
                    "k is " + k + "; use 0 to " + room + ", or make out and " + keysName + " at least k long");
        }
        if (this.ids != ids || this.keys != keys) {
            this.ids = ids;
            this.keys = keys;
        }
        this.k = k;
        size = 0;
    }

    boolean isFull() {
        return size == k;
    }

    float worstKey() {
        return keys[0];
    }

    /** Keys are never negative, so they order like their bits. */
    private static long rank(float key, int id) {
        return (long) Float.floatToRawIntBits(key) << 32 | id;
    }

    private long rankAt(int index) {
        return rank(keys[index], ids[index]);
    }

    private void put(int index, long rank) {
        keys[index] = Float.intBitsToFloat((int) (rank >>> 32));
        ids[index] = (int) rank;
    }

    /** Takes the hits of a batch whose keys lie in (after, upTo], and that the predicate approves. */
    void offer(int[] hits, int count, double after, double upTo) {
        int wanted = 0;
        for (int i = 0; i < count; i++) {
            float key = offered[i];
            if (key <= upTo && key > after && wants(key, hits[i])) {
                if (filters.predicate == null) {
                    add(key, hits[i]);
                } else {
                    offered[wanted] = key;
                    hits[wanted++] = hits[i];
                }
            }
        }
        askBestFirst(hits, wanted);
    }

    /** A predicate may be costly, and this spares it the hits that a better one would push out. */
    private void askBestFirst(int[] hits, int count) {
        for (int tries = 0; count > 0; tries++) {
            int best = count - 1;
            for (int i = 0; i < count && tries < MAX_PICKS; i++) {
                best = rank(offered[i], hits[i]) < rank(offered[best], hits[best]) ? i : best;
            }
            if (wants(offered[best], hits[best]) && filters.approves(hits[best])) {
                add(offered[best], hits[best]);
            }
            count--;
            offered[best] = offered[count];
            hits[best] = hits[count];
        }
    }

    boolean wants(float key, int id) {
        return size < k || rank(key, id) < rankAt(0);
    }

    /** Adds a hit that the ranking {@link #wants}. */
    void add(float key, int id) {
        long rank = rank(key, id);
        if (size == k) {
            replaceTop(rank, size);
            return;
        }
        int index = size++;
        for (; index > 0 && rankAt((index - 1) >> 1) < rank; index = (index - 1) >> 1) {
            put(index, rankAt((index - 1) >> 1));
        }
        put(index, rank);
    }

    private void replaceTop(long rank, int heapSize) {
        int index = 0;
        for (int child = 1; child < heapSize; child = 2 * index + 1) {
            if (child + 1 < heapSize && rankAt(child + 1) > rankAt(child)) {
                child++;
            }
            if (rankAt(child) < rank) {
                break;
            }
            put(index, rankAt(child));
            index = child;
        }
        put(index, rank);
    }

    /** Sorts the hits, best first, and returns their number. */
    int finish() {
        for (int last = size - 1; last > 0; last--) {
            long displaced = rankAt(last);
            put(last, rankAt(0));
            replaceTop(displaced, last);
        }
        return size;
    }
}
