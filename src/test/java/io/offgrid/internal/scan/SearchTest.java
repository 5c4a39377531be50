package io.offgrid.internal.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Internals;
import io.offgrid.SpatialGrid2D;
import io.offgrid.internal.base.Segments;
import java.lang.foreign.Arena;
import java.util.ConcurrentModificationException;
import org.junit.jupiter.api.Test;

class SearchTest {
    @Test
    void marksSurviveTheWrapOfTheEpoch() {
        try (var arena = Arena.ofConfined()) {
            var marks = new EpochMarks(arena.allocate(2 * Integer.BYTES));
            marks.forgetAll();
            assertEquals(1, marks.keepUnmarked(new int[] {0, 0}, 2, new int[2], 0)); // stamped with epoch 1
            marks.epoch = -1;
            marks.forgetAll();
            assertEquals(
                    2, marks.keepUnmarked(new int[] {0, 1, 0, 1}, 4, new int[4], 0)); // id 1 was never stamped, so 0
        }
    }

    @Test
    void aChainThatARaceBentIntoALoopEndsTheQuery() {
        try (var grid = new SpatialGrid2D(100, 100, 10, 10)) {
            grid.insert(0, 5, 5);
            var points = Internals.store(grid).points;
            Segments.setInt(points.next, 0, points.head(points.cellMap.bucketAt(5, 5, 0)));
            var reader = grid.newReader();
            reader.setFilter(id -> false); // or a full buffer would end it
            var thrown =
                    assertThrows(ConcurrentModificationException.class, () -> reader.queryRadius(5, 5, 1, new int[10]));
            assertTrue(thrown.getMessage().startsWith("the grid was written to during a read; "));
        }
    }
}
