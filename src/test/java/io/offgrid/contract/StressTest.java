package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.NeighborSweep;
import io.offgrid.PairCursor;
import io.offgrid.WorkerPool;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.CursorChecks;
import io.offgrid.support.QueryChecks;
import io.offgrid.support.RandomGame;
import io.offgrid.support.Scale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Long and large runs against brute force. {@code -Pstress} runs them at full size, and {@code -Dseed} varies them. */
@Tag("any-kernel")
class StressTest {
    private static final int STEPS_PER_GAME = 500;

    @Test
    void randomOperationsMatchTheOracleAndKeepTheInvariants() {
        var seeds = new SplittableRandom(Scale.SEED);
        for (int done = 0; done < Scale.size(50_000, 10_000_000); done += 2 * STEPS_PER_GAME) {
            long seed = seeds.nextLong();
            try {
                play(seed);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("the game with seed " + seed + " failed", e);
            }
        }
        play(1900155545931489325L); // The edge of a box passes a cone's apex at the distance of the least float.
    }

    private static void play(long seed) {
        try (var game = new RandomGame(seed)) {
            var queries = new QueryChecks(game);
            for (int step = 1; step <= STEPS_PER_GAME; step++) {
                game.write();
                queries.checkOne();
                if (step % 50 == 0) {
                    Invariants.check(game.grid);
                }
            }
            var cursors = new CursorChecks(game);
            cursors.checkSweep();
            cursors.checkPairs();
        }
    }

    @Test
    void aHugeWorldIsExactInBothLayouts() {
        int count = Scale.size(200_000, 10_000_000);
        float side = (float) Math.sqrt(count);
        var random = new SplittableRandom(Scale.SEED);
        float[][] pool = new float[2][count];
        for (int i = 0; i < 2 * count; i++) {
            pool[i % 2][i / 2] = random.nextFloat(side);
        }
        try (var workers = new WorkerPool(3);
                var any = new AnyGrid(AnyGrid.builder(Axis.bounded(0, side), Axis.unbounded())
                        .capacity(count)
                        .cellSize(1)
                        .workers(workers)
                        .build())) {
            any.grid.rebuild(Columns.points(pool), count);
            checkWorld(any, pool, random);
            for (int id = 0; id < count; id += 3) {
                pool[0][id] = random.nextFloat(side);
                any.move(id, AnyGrid.at(pool[0][id], pool[1][id]));
            }
            checkWorld(any, pool, random);
        }
    }

    /** Samples go against brute force, and the sweep's total against the pairs'. */
    private static void checkWorld(AnyGrid any, float[][] pool, SplittableRandom random) {
        int count = pool[0].length;
        int[] hits = new int[256];
        long neighbors = 0;
        NeighborSweep sweep = any.grid.newNeighborSweep();
        for (sweep.start(1); sweep.next(); ) {
            int found = sweep.neighbors(hits);
            assertFalse(sweep.overflowed());
            neighbors += found;
            int id = sweep.id();
            if (id == count - 1 || random.nextInt(count / 20) == 0) {
                int[] expected = bruteForce(pool, id);
                assertArrayEquals(expected, any.idsWithin(any.position(id), 1));
                hits[found] = id;
                assertArrayEquals(expected, AnyGrid.sorted(hits, found + 1));
            }
        }
        PairCursor pairs = any.grid.newPairCursor();
        pairs.start(1);
        int[] partners = new int[256];
        for (int found; (found = pairs.next(hits, partners)) > 0; ) {
            neighbors -= 2L * found;
        }
        assertEquals(0, neighbors);
        Invariants.check(any.grid);
    }

    private static int[] bruteForce(float[][] pool, int id) {
        return IntStream.range(0, pool[0].length)
                .filter(other -> {
                    float dx = pool[0][other] - pool[0][id];
                    float dy = pool[1][other] - pool[1][id];
                    return dx * dx + dy * dy <= 1;
                })
                .toArray();
    }
}
