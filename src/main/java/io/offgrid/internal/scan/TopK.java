package io.offgrid.internal.scan;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.Loops;

/**
 * The k best hits by key and then id. Keys are never negative, so a key's bits above an id make one long, the hit's
 * <i>rank</i>, that orders the same way.
 *
 * <p>For a small k the ranks are kept sorted, by an insertion without branches. For a larger k they are a binary heap
 * in the caller's arrays, with the worst on top. A grid in double always uses the heap, and where two float keys are
 * equal it compares their {@link Keys}.
 */
public final class TopK {
    /** The keys in double, of which the float keys are the roundings. */
    public interface Keys {
        double keyOf(int id);
    }

    private static final int MAX_SORTED = 16;

    /** Fills the elements that no hit has taken. It is above every rank. */
    private static final long VACANT = Long.MAX_VALUE;

    /** Of the hits of a batch, this many are put to the predicate best first, and the rest as they come. */
    private static final int MAX_PICKS = 4;

    private final Filters filters;
    private final long[] sortedRanks = new long[MAX_SORTED];
    private final int step = Loops.step();
    private int[] ids;
    private float[] keys;
    private int k;

    /** Null if the float keys decide. */
    private Keys exactKeys;

    private boolean usesHeap;
    private int size;

    /** The rank that a hit has to beat, which is {@link #VACANT} while there is room. */
    private long worst;

    public TopK(Filters filters) {
        this.filters = filters;
    }

    /** Checks the caller's arrays, which {@link #finish} fills, and forgets all hits. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a GC barrier, so it is skipped where it can be.
    public void start(int[] ids, String keysName, float[] keys, int k, Keys exactKeys) {
        int room = Math.min(Checks.notNull("out", ids).length, Checks.notNull(keysName, keys).length);
        if (k < 0 || k > room) {
            throw badK(k, room, keysName);
        }
        if (this.ids != ids || this.keys != keys || this.exactKeys != exactKeys) {
            this.exactKeys = exactKeys;
            this.ids = ids;
            this.keys = keys;
        }
        this.k = k;
        usesHeap = k > MAX_SORTED || exactKeys != null;
        size = 0;
        worst = k == 0 ? -1 : VACANT;
        for (int i = 0, end = Math.min(k, MAX_SORTED); i < end; i += step) {
            sortedRanks[i] = VACANT;
        }
    }

    private static IllegalArgumentException badK(int k, int room, String keysName) {
        return new IllegalArgumentException(
                "k is " + k + "; use 0 to " + room + ", or make out and " + keysName + " at least k long");
    }

    public int k() {
        return k;
    }

    public boolean isFull() {
        return worst != VACANT;
    }

    /** The key of the k-th hit. There must be k hits. */
    public float worstKey() {
        return keyOf(worst);
    }

    private static long rank(float key, int id) {
        return (long) Float.floatToRawIntBits(key) << Integer.SIZE | id;
    }

    private static float keyOf(long rank) {
        return Float.intBitsToFloat((int) (rank >>> Integer.SIZE));
    }

    private boolean precedes(long rank, long other) {
        if (exactKeys == null || (rank ^ other) >>> Integer.SIZE != 0) {
            return rank < other;
        }
        int order = Double.compare(exactKeys.keyOf((int) rank), exactKeys.keyOf((int) other));
        return order == 0 ? rank < other : order < 0;
    }

    /** Takes the hits of a batch that pass the filters, and may overwrite the batch. */
    public void offer(int[] hits, float[] hitKeys, int count) {
        if (filters.predicate != null) {
            offerBestFirst(hits, hitKeys, count);
            return;
        }
        // Whether an early hit beats the worst is a coin toss, and inserting it anyway costs less than a wrong guess.
        int early = usesHeap ? 0 : 4 * k;
        for (int i = 0; i < count; i += step) {
            long rank = rank(hitKeys[i], hits[i]);
            if ((i < early || precedes(rank, worst)) && hits[i] != filters.excluded) {
                insert(rank);
            }
        }
    }

    /** A predicate may be costly, and this order spares it the hits that a better one would push out. */
    private void offerBestFirst(int[] hits, float[] hitKeys, int count) {
        for (int picks = 0; count > 0; picks++) {
            int best = count - 1;
            for (int i = 0; i < count && picks < MAX_PICKS; i++) {
                best = rank(hitKeys[i], hits[i]) < rank(hitKeys[best], hits[best]) ? i : best;
            }
            long rank = rank(hitKeys[best], hits[best]);
            if (precedes(rank, worst) && filters.approves(hits[best])) {
                insert(rank);
            }
            count--;
            hitKeys[best] = hitKeys[count];
            hits[best] = hits[count];
        }
    }

    /** Takes one hit, whatever the filters say. */
    public void add(float key, int id) {
        long rank = rank(key, id);
        if (precedes(rank, worst)) {
            insert(rank);
        }
    }

    private void insert(long rank) {
        if (usesHeap) {
            insertIntoHeap(rank);
            return;
        }
        // Each element takes the median of three: the rank before it, the new rank and its own.
        long before = -1;
        size = Math.min(size + 1, k);
        for (int i = 0, end = size; i < end; i++) {
            long own = sortedRanks[i];
            sortedRanks[i] = Math.max(before, Math.min(own, rank));
            before = own;
        }
        worst = sortedRanks[k - 1];
    }

    private void insertIntoHeap(long rank) {
        if (size == k) {
            replaceTop(rank, k);
        } else {
            int index = size++;
            for (; index > 0 && precedes(rankAt((index - 1) >> 1), rank); index = (index - 1) >> 1) {
                put(index, rankAt((index - 1) >> 1));
            }
            put(index, rank);
        }
        worst = size == k ? rankAt(0) : VACANT;
    }

    private void replaceTop(long rank, int end) {
        int index = 0;
        for (int child = 1; child < end; child = 2 * index + 1) {
            if (child + 1 < end && precedes(rankAt(child), rankAt(child + 1))) {
                child++;
            }
            if (precedes(rankAt(child), rank)) {
                break;
            }
            put(index, rankAt(child));
            index = child;
        }
        put(index, rank);
    }

    private long rankAt(int index) {
        return rank(keys[index], ids[index]);
    }

    private void put(int index, long rank) {
        keys[index] = keyOf(rank);
        ids[index] = (int) rank;
    }

    /** Leaves the hits in the caller's arrays, best first, and returns their number. */
    public int finish() {
        if (usesHeap) {
            return sortHeap();
        }
        for (int i = 0; i < size; i += step) {
            put(i, sortedRanks[i]);
        }
        return size;
    }

    private int sortHeap() {
        for (int last = size - 1; last > 0; last--) {
            long displaced = rankAt(last);
            put(last, rankAt(0));
            replaceTop(displaced, last);
        }
        return size;
    }
}
