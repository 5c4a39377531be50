package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.internal.base.Rounds;
import io.offgrid.internal.store.Invariants;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The suite runs under both kernels, so each must reach the same hash. */
class DeterminismTest {
    /** Float sums make this depend on the order of every result. A deliberate change of order changes it. */
    private static final long GOLDEN = 5561508775660403230L;

    private static final int COUNT = 8 * Rounds.MIN_ITEMS_PER_TASK + 77;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 8})
    void aSimulationReplaysBitForBitOnAnyNumberOfThreads(int threads) {
        try (var workers = new WorkerPool(threads)) {
            long flat = simulate(workers, 120, Axis.wrapped(0, 120), Axis.unbounded());
            long solid = simulate(workers, 24, Axis.bounded(0, 24), Axis.bounded(0, 24), Axis.wrapped(0, 24));
            assertEquals(GOLDEN, 31 * flat + solid);
        }
    }

    private static long simulate(WorkerPool workers, float side, Axis... axes) {
        var random = new SplittableRandom(7);
        float[][] positions = new float[axes.length][COUNT];
        for (float[] column : positions) {
            IntStream.range(0, COUNT).forEach(id -> column[id] = (float) (random.nextDouble() * side));
        }
        long hash = 0;
        try (var any = new AnyGrid(AnyGrid.builder(axes)
                .capacity(COUNT)
                .cellSize(1)
                .workers(workers)
                .build())) {
            for (int frame = 0; frame < 4; frame++) {
                any.grid.rebuild(Columns.points(positions), COUNT);
                for (int id = frame; id < COUNT; id += 50) {
                    any.move(id, AnyGrid.at(positions[1][id], positions[0][id], 3));
                    any.grid.remove(id + 1);
                }
                if (frame % 2 == 0) {
                    any.grid.pack();
                }
                Invariants.check(any.grid);
                hash = 31 * hash + any.pairs(0.5f).hashCode();
                hash = 31 * hash + Arrays.deepHashCode(push(any.grid, workers, axes, positions));
                int[] out = new int[200];
                hash = 31 * hash + Arrays.hashCode(Arrays.copyOf(out, any.radius(any.position(25), 2, out)));
                hash = 31 * hash + Arrays.hashCode(Arrays.copyOf(out, any.box(AnyGrid.at(), AnyGrid.at(5, 5, 5), out)));
            }
        }
        return hash;
    }

    private static float[][] push(SpatialGrid grid, WorkerPool workers, Axis[] axes, float[][] positions) {
        float[][] before = Arrays.stream(positions).map(float[]::clone).toArray(float[][]::new);
        workers.run(workers.threads(), share -> {
            NeighborSweep sweep = grid.newNeighborSweep();
            int[] hits = new int[128];
            sweep.setPartition(share, workers.threads());
            for (sweep.start(1); sweep.next(); ) {
                int id = sweep.id();
                for (int i = sweep.neighbors(hits) - 1; i >= 0; i--) {
                    for (int d = 0; d < axes.length; d++) {
                        positions[d][id] += 0.01f * axes[d].delta(before[d][hits[i]], before[d][id]);
                    }
                }
            }
        });
        return positions;
    }
}
