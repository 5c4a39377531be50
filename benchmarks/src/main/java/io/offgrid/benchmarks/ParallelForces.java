package io.offgrid.benchmarks;

import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid;
import io.offgrid.WorkerPool;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** The force frame in 2D on several threads. Each sums its pushes as integers, as docs/threading.md advises. */
final class ParallelForces implements Frame {
    /** A push of 1, in the integers that are summed. */
    private static final float UNIT = 1 << 16;

    private final World world;
    private final WorkerPool pool;
    private final SpatialGrid grid;
    private final Share[] shares;
    private final Forces forces;
    private final IntConsumer pushApart;
    private final IntConsumer addUp = this::addUp;

    ParallelForces(World world, int threads) {
        this.world = world;
        pool = new WorkerPool(threads);
        grid = world.gridBuilder().workers(pool).build();
        shares = new Share[threads];
        Arrays.setAll(shares, index -> new Share(grid, index, threads));
        forces = new Forces(world);
        pushApart = index -> shares[index].run();
    }

    @Override
    public double run() {
        grid.rebuild(world.bound, world.count);
        pool.run(shares.length, pushApart);
        pool.run(shares.length, addUp);
        return forces.checksum();
    }

    /** Turns the sums of all shares into forces, for one part of the ids. */
    private void addUp(int part) {
        int from = world.count * part / shares.length, to = world.count * (part + 1) / shares.length;
        int[] total = shares[0].sums;
        for (int index = 1; index < shares.length; index++) {
            int[] other = shares[index].sums;
            for (int i = 2 * from; i < 2 * to; i++) total[i] += other[i];
        }
        for (int id = from; id < to; id++) {
            forces.x[id] = total[2 * id] / UNIT;
            forces.y[id] = total[2 * id + 1] / UNIT;
        }
    }

    /** One thread's cursor, buffers and sums. */
    private static final class Share {
        /** An id's x and y lie side by side, so that a push misses the cache once. */
        final int[] sums;

        private final PairCursor cursor;
        private final Pairs pairs = new Pairs(Pairs.BATCH);

        Share(SpatialGrid grid, int index, int count) {
            sums = new int[2 * grid.capacity()];
            cursor = grid.newPairCursor();
            cursor.setPartition(index, count);
        }

        void run() {
            Arrays.fill(sums, 0);
            cursor.start(1);
            for (int found; (found = cursor.next(pairs.first, pairs.second, pairs.offsets)) > 0; ) {
                weigh(pairs.dx, pairs.dy, found);
                add(found);
            }
        }

        /** Turns offsets into pushes. In a loop of its own, this is vectorized by the JIT. */
        private static void weigh(float[] dx, float[] dy, int count) {
            for (int i = 0; i < count; i++) {
                float a = dx[i], b = dy[i], weight = UNIT * Forces.weight(a * a + b * b);
                dx[i] = a * weight;
                dy[i] = b * weight;
            }
        }

        private void add(int count) {
            for (int i = 0; i < count; i++) {
                int a = pairs.first[i], b = pairs.second[i];
                int pushX = (int) pairs.dx[i], pushY = (int) pairs.dy[i];
                sums[2 * a] -= pushX;
                sums[2 * a + 1] -= pushY;
                sums[2 * b] += pushX;
                sums[2 * b + 1] += pushY;
            }
        }
    }
}
