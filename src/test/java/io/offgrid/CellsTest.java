package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Axes, the cells that users see, and the statistics over them. */
class CellsTest {
    @Test
    void aWrappedAxisTakesTheShorterWay() {
        Axis axis = Axis.wrapped(0, 800);
        assertEquals(20, axis.delta(790, 10));
        assertEquals(-20, axis.delta(10, 790 + 1600));
        assertEquals(400, axis.delta(100, 500));
        assertEquals(-780, Axis.bounded(0, 800).delta(790, 10));
        assertEquals(0, axis.wrap(-1e-6f));
        assertEquals(0, axis.wrap(800));
        assertEquals(795, axis.wrap(-805));
        assertEquals(4, Axis.wrapped(-5, 5).wrap(-16));
    }

    @Test
    void axesAreValues() {
        assertEquals(Axis.bounded(-0f, 1), Axis.bounded(0, 1));
        assertEquals(Axis.bounded(-0f, 1).hashCode(), Axis.bounded(0, 1).hashCode());
        assertEquals(
                4,
                new HashSet<>(List.of(Axis.bounded(0, 1), Axis.wrapped(0, 1), Axis.bounded(0, 2), Axis.bounded(1, 2)))
                        .size());
    }

    @ParameterizedTest
    @ValueSource(floats = {0.7f, 7, 41, 0.1f})
    void aMultipleOfTheCellSizeStartsItsCell(float cellSize) {
        try (var grid = SpatialGrid2D.builder(Axis.unbounded(), Axis.bounded(-1000, 1000))
                .capacity(1)
                .cellSize(cellSize)
                .build()) {
            for (int cell = -3000; cell <= 3000; cell++) {
                assertEquals(cell, grid.cellX(cell * cellSize));
                assertEquals(cell - 1, grid.cellX(Math.nextDown(cell * cellSize)));
                assertEquals(cell, grid.cellY(-1000 + cell * cellSize));
            }
        }
    }

    /** On half units, where the arithmetic of this test is exact. */
    @Property(tries = 500, seed = "6", shrinking = ShrinkingMode.OFF)
    void theCellsUnderAShapeAreThoseItReaches(@ForAll long seed) {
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
            assertArrayEquals(new int[] {0, -2, 1, -2, 0}, out);
            assertTrue(reader.overflowed());
            assertEquals(0, reader.cellsUnderCircle(-2e9f, 0, 1e9f, out));
            assertFalse(reader.overflowed());
        }
    }

    @Test
    void cellOrderGoesRowByRowThroughBothLayouts() {
        try (var grid = new SpatialGrid2D(30, 30, 10, 4)) {
            grid.insert(0, 25, 25);
            grid.insert(1, 15, 5);
            grid.pack();
            grid.insert(2, 5, 15);
            grid.insert(3, 5, 5);
            var reader = grid.newReader();
            int[] out = new int[3];
            assertEquals(3, reader.idsInCellOrder(out));
            assertArrayEquals(new int[] {3, 1, 2}, out);
            assertTrue(reader.overflowed());
            assertEquals(4, reader.idsInCellOrder(new int[4]));
            assertFalse(reader.overflowed());
            assertEquals(
                    "4 entries in 4 cells, at most 1 in one; 0 outside the bounds; 0 oversized",
                    grid.newOccupancy().toString());
        }
    }

    @Property(tries = 200, seed = "7", shrinking = ShrinkingMode.OFF)
    void occupancyMatchesAPlainCount(@ForAll long seed) {
        try (var game = new RandomGame(seed)) {
            Occupancy occupancy = game.grid.newOccupancy();
            IntStream.range(0, 30).forEach(step -> game.write());
            Map<List<Integer>, Integer> loads = new HashMap<>();
            int outside = 0;
            for (int id : game.oracle.ids(id -> true)) {
                float[] at = game.any.position(id);
                float[] clamped = at.clone();
                boolean isOutside = false;
                for (int d = 0; d < at.length; d++) {
                    Axis axis = game.dice.axes[d];
                    clamped[d] = Math.clamp(at[d], axis.metric.min, Math.nextDown(axis.metric.max));
                    isOutside |= at[d] < axis.metric.min || at[d] > axis.metric.max;
                }
                loads.merge(Arrays.stream(game.any.cellOf(clamped)).boxed().toList(), 1, Integer::sum);
                outside += isOutside ? 1 : 0;
            }
            assertEquals(loads.size(), occupancy.measure().occupiedCells());
            assertEquals(loads.values().stream().mapToInt(load -> load).max().orElse(0), occupancy.maxLoad());
            assertEquals(
                    loads.values().stream().mapToInt(load -> load).average().orElse(0), occupancy.meanLoad());
            assertEquals(outside, occupancy.outsideBounds());
        }
    }
}
