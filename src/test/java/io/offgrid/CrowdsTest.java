package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Oracle.Thing;
import java.lang.foreign.Arena;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** More entries in one place than a reader's scratch arrays hold, and more cells than a hashed table has buckets. */
class CrowdsTest {
    private static final Axis[] ENDLESS = {Axis.unbounded(), Axis.unbounded()};

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyPointOfAHeapHasAllTheOthersAsNeighbors(boolean isSorted) {
        int count = 300;
        try (var grid = new SpatialGrid2D(10, 10, 1, count)) {
            IntStream.range(0, count).forEach(id -> grid.insert(id, 5, 5));
            if (isSorted) {
                grid.pack();
            }
            var sweep = grid.newNeighborSweep();
            int[] out = new int[2 * count];
            int total = 0;
            for (sweep.start(1); sweep.next(); ) {
                total += sweep.neighbors(out);
            }
            assertEquals(count * (count - 1), total);
        }
    }

    /** A share of a few entries stands for the five billion pairs of the whole. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHundredThousandCoincidentPointsGoThroughSmallArrays(boolean isSorted) {
        int count = 100_000;
        int subjects = 5;
        try (var grid = new SpatialGrid2D(10, 10, 1, count)) {
            IntStream.range(0, count).forEach(id -> grid.insert(id, 5, 5));
            if (isSorted) {
                grid.pack();
            }
            var sweep = grid.newNeighborSweep();
            var pairs = grid.newPairCursor();
            int[] first = new int[7];
            int[] second = new int[7];
            int[] all = new int[count - 1];
            float[][] offsets = new float[2][7];
            for (int share : new int[] {0, count / subjects / 2, count / subjects - 1}) {
                sweep.setPartition(share, count / subjects);
                long expectedPairs = 0;
                int visited = 0;
                for (sweep.start(1); sweep.next(); visited++) {
                    int id = sweep.id();
                    assertEquals(first.length, sweep.neighbors(first, offsets));
                    assertTrue(sweep.overflowed());
                    assertEquals(2, sweep.appendNeighbors(first, 5));
                    assertTrue(sweep.overflowed());
                    assertEquals(first.length, sweep.nearest(first, offsets[0], first.length));
                    assertArrayEquals(idsBut(id, first.length), first);
                    assertEquals(all.length, sweep.neighbors(all));
                    assertFalse(sweep.overflowed());
                    assertArrayEquals(idsBut(id, all.length), AnyGrid.sorted(all, all.length));
                    expectedPairs += count - 1 - id; // Within one cell, the lower id reports a pair.
                }
                assertEquals(subjects, visited);

                pairs.setPartition(share, count / subjects);
                pairs.start(1);
                long total = 0;
                for (int found; (found = pairs.next(first, second, offsets)) > 0; ) {
                    total += found;
                }
                assertEquals(expectedPairs, total);
            }
        }
    }

    private static int[] idsBut(int excluded, int count) {
        return IntStream.range(0, count).map(id -> id < excluded ? id : id + 1).toArray();
    }

    @Test
    void aSearchThatOverflowsInAHeapLeavesNothingForTheNextGroup() {
        int count = 400;
        try (var grid = SpatialGrid2D.builder(ENDLESS[0], ENDLESS[1])
                .capacity(count)
                .cellSize(1)
                .bodies()
                .build()) {
            IntStream.range(0, count).forEach(id -> grid.insertCircle(id, 5, 5, id < 2 ? 0 : 0.5f));
            grid.pack();
            var sweep = grid.newNeighborSweep();
            int[] out = new int[2 * count];
            for (int pass = 0; pass < 2; pass++) {
                for (sweep.start(1); sweep.next(); ) {
                    assertEquals(count - 1, sweep.neighbors(out));
                    assertEquals(3, sweep.neighbors(new int[3]));
                }
            }
        }
    }

    @Test
    void aCrowdThatLooksAcrossManyRowsGivesEveryPairAfterARestart() {
        int count = 2000;
        var random = new SplittableRandom(1);
        float[][] at = new float[3][count];
        for (int i = 0; i < 3 * count; i++) {
            at[i % 3][i / 3] = random.nextInt(1000) / 100f;
        }
        long expected = 0;
        for (int a = 0; a < count; a++) {
            for (int b = 0; b < a; b++) {
                float dx = at[0][a] - at[0][b];
                float dy = at[1][a] - at[1][b];
                float dz = at[2][a] - at[2][b];
                expected += dx * dx + dy * dy + dz * dz <= 16 ? (a + 1L) * (b + 1) : 0;
            }
        }
        try (var grid = new SpatialGrid3D(10, 10, 10, 1, count)) {
            grid.rebuild(Columns.points(at), count);
            var pairs = grid.newPairCursor();
            int[] first = new int[100];
            int[] second = new int[100];
            pairs.start(4);
            assertEquals(100, pairs.next(first, second));
            pairs.start(4);
            long sum = 0;
            for (int found; (found = pairs.next(first, second)) > 0; ) {
                for (int i = 0; i < found; i++) {
                    sum += (first[i] + 1L) * (second[i] + 1);
                }
            }
            assertEquals(expected, sum);
        }
    }

    @Test
    void chainedCellsThatShareBucketsGiveEachPointOnce() {
        int side = 60;
        var oracle = new Oracle(ENDLESS, side * side);
        try (var arena = Arena.ofConfined()) {
            var any = new AnyGrid(AnyGrid.withBuckets(503, ENDLESS, 1, side * side, false, new int[0], arena));
            for (int id = 0; id < side * side; id++) {
                float[] at = {id % side, Math.floorDiv(id, side)};
                oracle.put(id, Thing.ball(at, 0));
                any.insert(id, at);
            }
            int[] out = new int[side * side];
            for (int x = 1; x < side - 1; x++) {
                for (int y = 1; y < side - 1; y++) {
                    assertEquals(5, any.radius(AnyGrid.at(x, y), 1, out));
                }
            }
            float[] apex = {0, 0};
            float[] diagonal = {1, 1};
            int[] expected = oracle.ids(id -> oracle.inCone(apex, diagonal, 0.9995f, 100, id));
            assertTrue(expected.length > side);
            assertArrayEquals(expected, AnyGrid.sorted(out, any.cone(apex, diagonal, 0.9995f, 100, out)));
        }
    }
}
