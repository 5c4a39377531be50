package io.offgrid.internal.query;

import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.store.CellOrder;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * Lists ids by the cell of their center, in the grid's own cells, whatever cells and tables a sort chose. It has no
 * scratch of the capacity's size, so it sorts in place, by one digit of the bucket at a time.
 */
public final class CellOrderListing {
    private static final int DIGIT_BITS = 5;
    private static final int DIGITS = 1 << DIGIT_BITS;
    private static final int PLACES = 6;

    private final Store store;
    private final Entries entries;
    private final CellMap cellMap;
    private final CellOrder order;

    /** For each place of a digit, where the ids with each value end. */
    private final int[] ends;

    private final int[] heads = new int[DIGITS];

    public CellOrderListing(Store store) {
        this.store = store;
        entries = store.entries;
        cellMap = store.points.cellMap;
        order = new CellOrder(store);
        int highestBit = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(cellMap.buckets);
        ends = new int[Math.min(highestBit / DIGIT_BITS + 1, PLACES) * DIGITS];
    }

    /** Lists as many as fit, and returns their number. */
    public int list(int[] out) {
        int count = out.length < store.size() ? listFirst(out) : order.list(out);
        sort(out, 0, count, ends.length / DIGITS - 1);
        return count;
    }

    private int bucketOf(int id) {
        return cellMap.bucketAt(entries.x(id), entries.y(id), entries.z(id));
    }

    /** Finds, a digit at a time, the bucket in which the array ends, and lists the ids up to there. */
    private int listFirst(int[] out) {
        int last = 0;
        int roomInLast = out.length;
        for (int shift = (PLACES - 1) * DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
            Arrays.fill(heads, 0);
            for (int id = store.nextId(0); id != IdSet.NONE; id = store.nextId(id + 1)) {
                int prefix = bucketOf(id) >> shift;
                heads[prefix % DIGITS] += prefix >> DIGIT_BITS == last ? 1 : 0;
            }
            int digit = 0;
            for (; digit < DIGITS - 1 && heads[digit] <= roomInLast; digit++) {
                roomInLast -= heads[digit];
            }
            last = last << DIGIT_BITS | digit;
        }
        int count = 0;
        for (int id = store.nextId(0); id != IdSet.NONE && count < out.length; id = store.nextId(id + 1)) {
            int bucket = bucketOf(id);
            if (bucket < last || (bucket == last && roomInLast-- > 0)) {
                out[count++] = id;
            }
        }
        return count;
    }

    private void sort(int[] ids, int from, int to, int place) {
        if (place < 0 || isSorted(ids, from, to)) {
            return;
        }
        partition(ids, from, to, place);
        for (int digit = 0, start = from; digit < DIGITS; start = ends[place * DIGITS + digit++]) {
            sort(ids, start, ends[place * DIGITS + digit], place - 1);
        }
    }

    private boolean isSorted(int[] ids, int from, int to) {
        for (int i = from, before = 0; i < to && to - from > 1; i++) {
            int bucket = bucketOf(ids[i]);
            if (bucket < before) {
                return false;
            }
            before = bucket;
        }
        return true;
    }

    private int digitOf(int id, int place) {
        return (bucketOf(id) >> (place * DIGIT_BITS)) % DIGITS;
    }

    /** Swaps each id into the range of its digit, as in an American flag sort. */
    private void partition(int[] ids, int from, int to, int place) {
        int firstEnd = place * DIGITS;
        Arrays.fill(heads, 0);
        for (int i = from; i < to; i++) {
            heads[digitOf(ids[i], place)]++;
        }
        for (int digit = 0, end = from; digit < DIGITS; digit++) {
            int start = end;
            end += heads[digit];
            heads[digit] = start;
            ends[firstEnd + digit] = end;
        }
        for (int digit = 0; digit < DIGITS; digit++) {
            while (heads[digit] < ends[firstEnd + digit]) {
                int at = heads[digit];
                int id = ids[at];
                int home = heads[digitOf(id, place)]++;
                ids[at] = ids[home];
                ids[home] = id;
            }
        }
    }
}
