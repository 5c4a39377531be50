package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How bulk writes read the rows of their columns. */
class ColumnsTest {
    @Test
    void aDeadRowMayHoldAnyIdAndALiveRowWins() {
        try (var grid = new SpatialGrid2D(100, 100, 10, 5)) {
            IntStream.range(0, 5).forEach(id -> grid.insert(id, 50, 50));
            float[] x = {Float.NaN, 1, 2, 3, 4, 5, 6};
            Columns columns = Columns.points(x, x)
                    .withIds(new int[] {1, 1, 1, -1, 5, 3, 3})
                    .withLayers(new int[] {0, 4, 0, 0, 0, 0, 0});
            grid.update(columns, 7);
            assertEquals(
                    List.of(0, 1, 2, 4),
                    IntStream.range(0, 5).filter(grid::contains).boxed().toList());
            assertEquals(List.of(1f, 4, 50f), List.of(grid.x(1), grid.layers(1), grid.x(2)));

            grid.update(Columns.points(x, x).withLayers(new int[] {0, 0, 2, 0, 0, 0, 0}), 7);
            assertEquals(List.of(1, 2f), List.of(grid.size(), grid.x(2)));
            Invariants.check(grid);
        }
    }

    @Test
    void aDeadRowTakesOutIdZeroAndIgnoresTheCapacity() {
        try (var grid = AnyGrid.smallWorld(64).build()) {
            grid.insert(0, 5, 5);
            grid.insert(1, 5, 5);
            Columns dead = Columns.points(new float[2], new float[2])
                    .withIds(new int[] {0, 64})
                    .withLayers(new int[2]);
            grid.update(dead, 2);
            assertEquals(1, grid.size());
            Invariants.check(grid);
        }
    }

    @Test
    void aReversedBoxInAColumnIsRefused() {
        try (var grid = AnyGrid.smallWorld(1).build()) {
            float[] five = {5};
            Columns reversed = Columns.boxes(five, five, new float[] {4}, five);
            assertThrows(IllegalArgumentException.class, () -> grid.rebuild(reversed, 1));
            assertEquals(0, grid.size());
        }
    }
}
