package io.offgrid.internal.kernel;

import io.offgrid.internal.base.Batches;
import java.util.Arrays;

/** A short list of half-open ranges, of buckets or of slots. */
public final class Ranges {
    public static final int CAPACITY = 32;

    /** The start and end of each range in turn. */
    public final int[] bounds = new int[2 * CAPACITY + 1];
    /** How much of {@link #bounds} is in use: twice the number of ranges, of which there is at least one. */
    public int length;
    /** The sum of the ranges' sizes. */
    public int total;

    private final int[] jumps = new int[Batches.MAX_CANDIDATES + 1];

    public void setTo(int start, int end) {
        bounds[0] = start;
        bounds[1] = end;
        length = 2;
        total = end - start;
    }

    /**
     * Returns how far to skip ahead before each of the {@link #total} steps, starting from 0. One loop can then cover
     * all the ranges with one mispredicted exit. The scan may overwrite each jump once it has read it.
     */
    int[] jumps() {
        Arrays.fill(jumps, 0, total + 1, 0);
        int step = 0;
        int position = 0;
        for (int i = 0; i != length; i += 2) {
            jumps[step] += bounds[i] - position;
            position = bounds[i + 1];
            step += position - bounds[i];
        }
        return jumps;
    }
}
