package io.offgrid.examples.swarm;

import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid;

/**
 * One thread's part of the pushes between close entries. It sums them as integers, whose total does not depend on who
 * added what or in which order, so the outcome is the same on any number of threads.
 */
final class Separation {
    /** A push of 1, in the integers that are summed. */
    static final float UNIT = 1 << 16;

    /** Each thread takes shares from all over the world, which evens out crowded regions. */
    private static final int SHARES_PER_THREAD = 4;

    private static final int BATCH = 1024;

    final int[] pushX;
    final int[] pushY;

    // The time that the last run took in all, and inside OffGrid.
    long nanos;
    long gridNanos;

    private final PairCursor pairs;
    private final float spacing;
    private final int[] first = new int[BATCH];
    private final int[] second = new int[BATCH];
    private final float[] dx = new float[BATCH];
    private final float[] dy = new float[BATCH];
    private final float[][] offsets = {dx, dy};

    Separation(SpatialGrid grid, float spacing) {
        this.spacing = spacing;
        pairs = grid.newPairCursor();
        pushX = new int[grid.capacity()];
        pushY = new int[grid.capacity()];
    }

    void run(int thread, int threads) {
        long start = System.nanoTime();
        long gameNanos = 0;
        int shares = SHARES_PER_THREAD * threads;
        for (int share = thread; share < shares; share += threads) {
            pairs.setPartition(share, shares);
            pairs.start(spacing);
            for (int count; (count = pairs.next(first, second, offsets)) > 0; ) {
                long found = System.nanoTime();
                weigh(count);
                pushApart(count);
                gameNanos += System.nanoTime() - found;
            }
        }
        nanos = System.nanoTime() - start;
        gridNanos = nanos - gameNanos;
    }

    /** Turns offsets into pushes. In a loop of its own, this is vectorized by the JIT. */
    private void weigh(int count) {
        for (int i = 0; i < count; i++) {
            float x = dx[i];
            float y = dy[i];
            float distance = (float) Math.sqrt(x * x + y * y);
            float weight = UNIT / spacing * (spacing - distance) / (distance + 0.01f);
            dx[i] = x * weight;
            dy[i] = y * weight;
        }
    }

    private void pushApart(int count) {
        for (int i = 0; i < count; i++) {
            int x = (int) dx[i];
            int y = (int) dy[i];
            pushX[first[i]] -= x;
            pushY[first[i]] -= y;
            pushX[second[i]] += x;
            pushY[second[i]] += y;
        }
    }
}
