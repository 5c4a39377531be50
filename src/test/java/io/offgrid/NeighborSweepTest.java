package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.AnyGrid;
import java.util.ConcurrentModificationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** More entries in one place than a sweep's scratch arrays hold, and writes during a pass. */
class NeighborSweepTest {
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
    void anUpdateOrAClearEndsACursorsPass() {
        try (var grid = AnyGrid.smallWorld(2).build()) {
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
}
