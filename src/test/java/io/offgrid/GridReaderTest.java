package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Oracle;
import io.offgrid.support.Oracle.Thing;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cells that a reader lists, and its queries where cells share buckets or end on a seam. */
public class GridReaderTest {
    private static final Axis[] ENDLESS = {Axis.unbounded(), Axis.unbounded()};

    /** On half units, where the arithmetic of this test is exact. */
    @Property(tries = 500, seed = "6", shrinking = ShrinkingMode.OFF)
    public void theCellsUnderAShapeAreThoseItReaches(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        int dimensions = random.nextInt(2, 4);
        Axis axis = List.of(Axis.unbounded(), Axis.bounded(0, 11), Axis.wrapped(0, 11))
                .get(random.nextInt(3));
        boolean isBall = random.nextBoolean();
        float radius = isBall ? random.nextInt(14) / 2f + 0.125f : 0;
        float[] min = new float[3];
        float[] max = new float[3];
        for (int d = 0; d < dimensions; d++) {
            min[d] = random.nextInt(-10, 26) / 2f;
            max[d] = min[d] + (isBall ? 0 : random.nextInt(26) / 2f);
        }
        Set<List<Integer>> expected = new HashSet<>();
        int first = axis.metric.isUnbounded() ? -7 : 0;
        int span = axis.metric.isUnbounded() ? 21 : 6;
        for (int index = 0; index < Math.pow(span, dimensions); index++) {
            List<Integer> cell = new ArrayList<>();
            double squared = 0;
            for (int d = 0, rest = index; d < dimensions; d++, rest /= span) {
                cell.add(first + rest % span);
                squared += Math.pow(gap(axis, cell.getLast(), min[d], max[d]), 2);
            }
            if (squared <= radius * radius) {
                expected.add(cell);
            }
        }
        try (var arena = Arena.ofConfined()) {
            var any = new AnyGrid(
                    AnyGrid.builder(dimensions, axis).capacity(1).cellSize(2).build(arena));
            int[] out = new int[dimensions * expected.size()];
            int count = isBall ? any.cellsUnderBall(min, radius, out) : any.cellsUnderBox(min, max, out);
            assertFalse(any.reader.overflowed());
            assertEquals(
                    expected,
                    Set.copyOf(IntStream.range(0, count)
                            .mapToObj(i -> Arrays.stream(out, i * dimensions, (i + 1) * dimensions)
                                    .boxed()
                                    .toList())
                            .toList()));
        }
    }

    private static double gap(Axis axis, int cell, float min, float max) {
        double low = 2 * cell;
        double high = (axis.metric.wraps ? Math.min(low + 2, 11) : low + 2) - 1e-6;
        double gap = Double.POSITIVE_INFINITY;
        for (int shift : axis.metric.wraps ? new int[] {-11, 0, 11, 22} : new int[] {0}) {
            gap = Math.min(gap, Math.max(0, Math.max(low + shift - max, min - high - shift)));
        }
        return gap;
    }

    @Test
    void listingCellsStopsWhenTheBufferIsFull() {
        try (var grid = SpatialGrid2D.builder(Axis.bounded(0, 10), Axis.unbounded())
                .capacity(1)
                .cellSize(1)
                .build()) {
            var reader = grid.newReader();
            int[] out = new int[5];
            assertEquals(2, reader.cellsUnderBox(-3, -1.5f, Float.POSITIVE_INFINITY, Float.POSITIVE_INFINITY, out));
            for (int i = 0; i < 4; i += 2) {
                assertTrue(out[i] >= 0 && out[i] <= grid.cellX(10) && out[i + 1] >= -2, Arrays.toString(out));
            }
            assertFalse(out[0] == out[2] && out[1] == out[3], "each cell is listed once");
            assertEquals(0, out[4], "half a cell is not written");
            assertTrue(reader.overflowed());
            assertEquals(0, reader.cellsUnderCircle(-2e9f, 0, 1e9f, out));
            assertFalse(reader.overflowed());
        }
    }

    @Test
    void cellOrderListsTheIdsOfBothLayoutsAsFarAsTheyFit() {
        try (var grid = new SpatialGrid2D(30, 30, 10, 4)) {
            grid.insert(0, 25, 25);
            grid.insert(1, 15, 5);
            grid.pack();
            grid.insert(2, 5, 15);
            grid.insert(3, 5, 5);
            var reader = grid.newReader();
            int[] out = new int[3];
            assertEquals(3, reader.idsInCellOrder(out));
            assertEquals(3, Arrays.stream(out).distinct().count());
            assertTrue(reader.overflowed());
            int[] all = new int[4];
            assertEquals(4, reader.idsInCellOrder(all));
            assertArrayEquals(new int[] {0, 1, 2, 3}, AnyGrid.sorted(all, 4));
            assertFalse(reader.overflowed());
            assertEquals(
                    "4 entries in 4 cells, at most 1 in one; 0 outside the bounds; 0 oversized",
                    grid.newOccupancy().toString());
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

    /** With an axis that ends near 0, the period rounds by many ulps of that end. */
    @ParameterizedTest
    @ValueSource(floats = {0.1f, 0.2f, 0.3f, 0.7f, 0.001f})
    void aBoxThatEndsOnTheSeamHoldsTheLastPositionBeforeIt(float max) {
        float last = Math.nextDown(max);
        try (var any = new AnyGrid(AnyGrid.builder(Axis.wrapped(-1000, max), Axis.unbounded())
                .capacity(3)
                .cellSize(10)
                .bodies()
                .build())) {
            any.insertBox(0, at(-5, 0), at(max, 1));
            any.insertBox(1, at(last, 0), at(max, 0));
            any.insert(2, at(last, 0));
            any.grid.pack();
            assertArrayEquals(new int[] {0, 1, 2}, any.idsWithin(at(last, 0), 0));
            assertArrayEquals(new int[] {0, 1, 2}, any.idsInBox(at(-1, 0), at(max, 0)));
            Invariants.check(any.grid);
        }
    }

    @Test
    void unsortedPointsThatShareBucketsAroundASeamComeOnce() {
        var random = new SplittableRandom(1);
        for (int period = 1000; period < 1040; period++) {
            try (var any = new AnyGrid(AnyGrid.builder(2, Axis.wrapped(0, period))
                    .capacity(40)
                    .cellSize(1)
                    .build())) {
                for (int id = 0; id < 40; id++) {
                    any.insert(id, at(random.nextFloat(-1, 1), random.nextFloat(-1, 1)));
                }
                int[] out = new int[200];
                int found = any.radius(at(0, 0), 1.5f, out);
                assertArrayEquals(IntStream.range(0, 40).toArray(), AnyGrid.sorted(out, found), "period " + period);
            }
        }
    }

    @Test
    void anUnsortedBoxMissesByGapsWhoseSquaresAreZeroInFloat() {
        try (var any = new AnyGrid(AnyGrid.builder(3, Axis.unbounded())
                .capacity(3)
                .cellSize(1)
                .bodies()
                .build())) {
            any.insertBox(0, at(1e-30f, 1e-30f, 0), at(1, 1, 1));
            any.insertBox(1, at(0, 1e-30f, 1e-30f), at(1, 1, 1));
            any.insertBall(2, at(0, 0, 0), 1); // With a ball in the grid, edges alone do not decide.
            assertArrayEquals(new int[] {2}, any.idsInBox(at(-1, -1, -1), at(0, 0, 0)));
        }
    }

    @Test
    void sortedRowsThatRunOffTheLastBucketRespectAShortBuffer() {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 100; trial++) {
            try (var any = new AnyGrid(AnyGrid.builder(2, Axis.unbounded())
                    .capacity(2000)
                    .cellSize(1)
                    .build())) {
                float[][] islands = new float[10][];
                Arrays.setAll(islands, island -> at(random.nextInt(100_000), random.nextInt(100_000)));
                for (int id = 0; id < 2000; id++) {
                    any.insert(id, at(islands[id % 10][0] + random.nextFloat(-10, 10), islands[id % 10][1]));
                }
                any.grid.pack();
                for (float[] island : islands) {
                    assertEquals(150, any.radius(island, 11, new int[150]));
                    assertTrue(any.reader.overflowed());
                }
            }
        }
    }
}
