package io.offgrid.internal.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.Internals;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import java.lang.foreign.Arena;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aSmallQueryOfALatticeExaminesFewCandidates(int dimensions) {
        for (Axis axis : List.of(Axis.unbounded(), Axis.bounded(0, 1000))) {
            var builder = dimensions == 2 ? SpatialGrid2D.builder(axis, axis) : SpatialGrid3D.builder(axis, axis, axis);
            try (var grid = builder.capacity(10_000).cellSize(10).build()) {
                Store store = Internals.store(grid);
                var cover = new Cover(store);
                var center = new Shape(store.space);
                center.setPoint(500, 500, 0);
                assertTrue(cover.start(center, store.space.reach(5)));
                cover.nextBuckets();
                int[] bounds = cover.rows.bounds;
                long candidates = IntStream.range(0, 10_000)
                        .map(i -> store.bucketAt(i % 100 * 10, Math.floorDiv(i, 100) * 10, 0))
                        .filter(bucket -> IntStream.range(0, cover.rows.length / 2)
                                .anyMatch(row -> bounds[2 * row] <= bucket && bucket < bounds[2 * row + 1]))
                        .count();
                assertTrue(candidates >= 1 && candidates < 50, candidates + " candidates");
            }
        }
    }

    @Test
    void marksSurviveTheWrapOfTheEpoch() {
        try (var arena = Arena.ofConfined()) {
            var marks = new Marks(arena.allocate(2 * Integer.BYTES));
            marks.forgetAll();
            assertEquals(1, marks.keepUnmarked(new int[] {0, 0}, 2)); // stamped with epoch 1
            marks.epoch = -1;
            marks.forgetAll();
            assertEquals(2, marks.keepUnmarked(new int[] {0, 1, 0, 1}, 4)); // id 1 was never stamped, so 0
        }
    }

    @Test
    void aChainThatARaceBentIntoALoopEndsTheQuery() {
        try (var grid = new SpatialGrid2D(100, 100, 10, 10)) {
            grid.insert(0, 5, 5);
            Segments.setInt(Internals.store(grid).entries.nodes, Entries.NEXT, 0);
            var reader = grid.newReader();
            reader.setLayerMask(0); // or a full buffer would end it
            var thrown =
                    assertThrows(ConcurrentModificationException.class, () -> reader.queryRadius(5, 5, 1, new int[10]));
            assertTrue(thrown.getMessage().startsWith("the grid was written to during a read; "));
        }
    }
}
