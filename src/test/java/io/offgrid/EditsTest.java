package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.store.Invariants;
import java.util.ConcurrentModificationException;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What must follow a write: the copies of an entry in the runs, the bounds of its layers, and what readers remember. */
class EditsTest {
    private static GridBuilder<SpatialGrid2D> builder(int capacity) {
        return SpatialGrid2D.builder(Axis.bounded(0, 100), Axis.bounded(0, 100))
                .capacity(capacity)
                .cellSize(10)
                .bodies();
    }

    @Test
    void aCircleThatShrinksInItsSlotIsFoundAtItsNewSize() {
        try (var grid = builder(2).build()) {
            grid.insertCircle(0, 15, 15, 4);
            grid.pack();
            grid.moveCircle(0, 15, 15, 3);
            assertEquals(0, grid.store.chained());
            var reader = grid.newReader();
            assertEquals(0, reader.queryRadius(19, 15, 0, new int[1]));
            assertEquals(1, reader.queryRadius(18, 15, 0, new int[1]));
        }
    }

    @Test
    void theBoundsOfEachLayerFollowParallelSortsEditsAndCopies() {
        int count = 2 * ParallelPasses.MIN_ITEMS_PER_TASK;
        var random = new SplittableRandom(1);
        float[][] at = new float[3][count];
        int[] layers = new int[count];
        for (int id = 0; id < count; id++) {
            for (float[] column : at) {
                column[id] = random.nextInt(100);
            }
            layers[id] = id < count / 2 ? 1 : at[0][id] < 50 ? 2 : 4; // the first task sees one layer
        }
        try (var workers = new WorkerPool(2)) {
            Axis axis = Axis.bounded(0, 100);
            var builder =
                    SpatialGrid3D.builder(axis, axis, axis).capacity(count).cellSize(10);
            try (var copy = builder.build();
                    var grid = builder.workers(workers).build()) {
                int last = count - 1;
                at[0][last] = 48.5f;
                layers[last] = 8;
                grid.rebuild(Columns.points(at).withLayers(layers), count);
                Invariants.check(grid);
                grid.move(last, 48.75f, at[1][last], at[2][last]);
                grid.setLayers(1, 16);
                assertEquals(0, grid.store.chained());
                copy.copyFrom(grid);
                Invariants.check(copy);
            }
        }
    }

    @Test
    void anUpdateOrAClearEndsACursorsPass() {
        try (var grid = builder(2).build()) {
            grid.insert(1, 5, 5);
            var sweep = grid.newNeighborSweep();
            sweep.start(1);
            grid.update(Columns.points(new float[] {1}, new float[] {1}), 1);
            assertThrows(ConcurrentModificationException.class, sweep::next);
            sweep.start(1);
            grid.clear();
            assertThrows(ConcurrentModificationException.class, sweep::next);
        }
    }

    @Test
    void aReversedBoxInAColumnIsRefused() {
        try (var grid = builder(1).build()) {
            float[] five = {5};
            Columns reversed = Columns.boxes(five, five, new float[] {4}, five);
            assertThrows(IllegalArgumentException.class, () -> grid.rebuild(reversed, 1));
            assertEquals(0, grid.size());
        }
    }

    @Test
    void aDeadRowTakesOutIdZeroAndIgnoresTheCapacity() {
        try (var grid = builder(64).build()) {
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
    void anIdThatIsRecycledInACopyLeavesAndEnters() {
        try (var grid = builder(1).build();
                var copy = builder(1).build()) {
            grid.remove(0);
            grid.insert(0, 5, 5);
            var set = new InterestSet(1);
            grid.newReader().updateInterest(set, 5, 5, 1, 1);
            copy.copyFrom(grid);
            copy.remove(0);
            copy.insert(0, 5, 5);
            copy.newReader().updateInterest(set, 5, 5, 1, 1);
            assertArrayEquals(new int[] {1, 1}, new int[] {set.leftCount(), set.enteredCount()});
        }
    }

    /** A reader stamps the members that it has met, and its stamps come around again. */
    @Test
    void anEntryEntersAgainAfterAnyNumberOfUpdates() {
        try (var grid = builder(2).build()) {
            grid.insert(0, 5, 5);
            var reader = grid.newReader();
            var set = new InterestSet(2);
            for (int away = 1; away < 140; away++) {
                reader.updateInterest(set, 5, 5, 1, 1);
                assertEquals(1, set.enteredCount(), "after " + away + " updates");
                reader.updateInterest(set, 5, 5, 1, 1);
                assertEquals(0, set.enteredCount());
                IntStream.range(0, away).forEach(update -> reader.updateInterest(set, 50, 50, 1, 1));
            }
        }
    }
}
