package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.support.AnyGrid;
import io.offgrid.support.CursorChecks;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pairs in a crowd and across a seam. {@link CursorChecks} checks them in the random worlds. */
class PairCursorTest {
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

    /** Points take a block, and circles a list of ranges. Both add a shift to every offset near a seam. */
    @ParameterizedTest
    @ValueSource(floats = {0, 0.25f})
    void anOffsetOfZeroKeepsItsSignNearASeam(float radius) {
        Axis axis = Axis.wrapped(-50, 50);
        float[] x = {0f, -0f, 0f, -0f, 0f, -0f, 0f, -0f, 0f};
        try (var grid = SpatialGrid2D.builder(axis, axis)
                .capacity(64)
                .cellSize(4)
                .bodies()
                .build()) {
            for (int id = 0; id < x.length; id++) {
                grid.insertCircle(id, x[id], id < 8 ? -49.5f : 49.5f, radius);
            }
            grid.pack();
            var pairs = grid.newPairCursor();
            int[] first = new int[100];
            int[] second = new int[100];
            float[][] offsets = new float[2][100];
            pairs.start(2);
            assertEquals(36, pairs.next(first, second, offsets));
            for (int i = 0; i < 36; i++) {
                assertEquals(axis.delta(x[first[i]], x[second[i]]), offsets[0][i]);
            }
        }
    }

    @Test
    void sortedBoxesThatMissByOneFloatAcrossASeamAreNoPair() {
        try (var any = new AnyGrid(AnyGrid.builder(2, Axis.wrapped(0, 100))
                .capacity(2)
                .cellSize(4)
                .bodies()
                .build())) {
            any.insertBox(0, AnyGrid.at(98, 50), AnyGrid.at(99.5f, 51));
            any.insertBox(1, AnyGrid.at(0.5f, 50), AnyGrid.at(2, 51));
            any.grid.pack();
            assertEquals(1, any.pairs(1).size());
            assertEquals(0, any.pairs(Math.nextDown(1f)).size());
        }
    }

    @Test
    void aBallThatCoversManyCellsReachesUnsortedPointsByItsRadiusPlusTheDistance() {
        try (var any = new AnyGrid(AnyGrid.builder(2, Axis.unbounded())
                .capacity(3)
                .cellSize(1)
                .bodies()
                .build())) {
            any.insertBall(0, at(0, 0), 100);
            any.grid.pack();
            any.insert(1, at(0, 109));
            any.insert(2, at(111, 0));
            var sweep = any.grid.newNeighborSweep();
            int[] counts = new int[3];
            for (sweep.start(10); sweep.next(); ) {
                counts[sweep.id()] = sweep.neighbors(new int[3]);
            }
            assertArrayEquals(new int[] {1, 1, 0}, counts);
            assertEquals(1, any.pairs(10).size());
        }
    }

    @Test
    void sortedBoxesInAStackMeetOnlyTheirNeighborsAlongZ() {
        try (var any = new AnyGrid(AnyGrid.builder(3, Axis.bounded(0, 64))
                .capacity(40)
                .cellSize(16)
                .bodies()
                .build())) {
            for (int id = 0; id < 40; id++) {
                any.insertBox(id, at(1, 1, id), at(2, 2, id + 1));
            }
            any.grid.pack();
            var pairs = any.pairs(0);
            assertEquals(39, pairs.size());
            pairs.forEach(pair -> assertEquals(1, Math.abs(pair.get(0) - pair.get(1))));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void offsetsGoToTheArraysOfEachCall(int replacedAxis) {
        try (var any = new AnyGrid(
                AnyGrid.builder(3, Axis.unbounded()).capacity(2).cellSize(8).build())) {
            any.insert(0, at(0, 0, 0));
            any.insert(1, at(2, 2, 2));
            any.grid.pack();
            var pairs = any.grid.newPairCursor();
            float[][] offsets = new float[3][256];
            for (int pass = 0; pass < 2; pass++) {
                offsets[replacedAxis] = new float[256];
                pairs.start(8);
                assertEquals(1, pairs.next(new int[256], new int[256], offsets));
                assertEquals(2, Math.abs(offsets[replacedAxis][0]));
            }
        }
    }
}
