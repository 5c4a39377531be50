package io.offgrid.examples.recipes;

import io.offgrid.NeighborSweep;
import java.util.Arrays;

/** Every entry's neighbors in one array, for a solver that goes over them several times in a step. */
public final class NeighborLists {
    private final int[] from;
    private final int[] to;
    private int[] lists = new int[256];

    public NeighborLists(int capacity) {
        from = new int[capacity];
        to = new int[capacity];
    }

    /** Sweeps once. The array grows until everything fits, and is kept for the next frame. */
    public void fill(NeighborSweep sweep, float radius) {
        // An id that the sweep does not visit gets an empty list.
        Arrays.fill(from, 0);
        Arrays.fill(to, 0);
        int end = 0;
        for (sweep.start(radius); sweep.next(); ) {
            int found = sweep.appendNeighbors(lists, end);
            while (sweep.overflowed()) {
                lists = Arrays.copyOf(lists, 2 * lists.length);
                found = sweep.appendNeighbors(lists, end);
            }
            from[sweep.id()] = end;
            end += found;
            to[sweep.id()] = end;
        }
    }

    public int count(int id) {
        return to[id] - from[id];
    }

    public int neighbor(int id, int index) {
        return lists[from[id] + index];
    }
}
