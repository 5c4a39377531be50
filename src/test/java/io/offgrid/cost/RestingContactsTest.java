package io.offgrid.cost;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.ContactSet;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid;
import io.offgrid.WorkerPool;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.ContactChecks;
import io.offgrid.support.Scene;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Contacts must cost what changed, in the steps that {@link CliffsTest} counts. */
@Tag("any-kernel")
class RestingContactsTest {
    private static final int COUNT = 8500;
    private static final float SIDE = 100;

    private final ContactSet set = new ContactSet(4 * COUNT);

    private static float[][] scatter(int dimensions) {
        var random = new SplittableRandom(1);
        float[][] pool = new float[dimensions][COUNT];
        for (float[] column : pool) {
            for (int id = 0; id < COUNT; id++) {
                column[id] = random.nextFloat(-SIDE / 4, SIDE);
            }
        }
        return pool;
    }

    private double steps(PairCursor pairs) {
        return Scene.steps(() -> pairs.updateContacts(set, 1));
    }

    /** With two threads, the tasks of an update share the log. Some rows lie a period away from their stored images. */
    @ParameterizedTest
    @CsvSource({"2, false, 1", "2, true, 2", "3, false, 2", "3, true, 1"})
    void aFewMoversCostAFewSearches(int dimensions, boolean hasBodies, int threads) {
        float[][] pool = scatter(dimensions);
        Columns columns = Columns.points(pool);
        var builder = AnyGrid.builder(dimensions, Axis.wrapped(0, SIDE))
                .capacity(COUNT)
                .cellSize(2);
        try (var workers = new WorkerPool(threads);
                var any = new AnyGrid((hasBodies ? builder.bodies() : builder)
                        .workers(workers)
                        .build())) {
            SpatialGrid grid = any.grid;
            PairCursor pairs = grid.newPairCursor();
            grid.rebuild(columns, COUNT);
            double whole = steps(pairs);
            grid.update(columns, COUNT);
            assertEquals(0, steps(pairs));

            // In all, these frames go around the log's ring.
            var twin = new ContactSet(4 * COUNT);
            for (int frame = 0; frame < 50; frame++) {
                for (int id = frame; id < COUNT; id += 170) {
                    pool[0][id] += 0.7f;
                    if (frame % 10 > 0) {
                        any.move(id, AnyGrid.at(pool[0][id], pool[1][id], pool[dimensions - 1][id]));
                    }
                }
                if (frame % 10 == 0) {
                    grid.update(columns, COUNT);
                }
                double steps = steps(pairs);
                assertTrue(steps > 0 && steps < whole / 8, steps + " steps, against " + whole + " for a whole pass");
            }
            pairs.updateContacts(twin, 1);
            assertEquals(twin.size(), set.size());
            assertTrue(ContactChecks.began(twin).stream().allMatch(pair -> set.contains(pair.get(0), pair.get(1))));

            Arrays.fill(pool[1], 0, COUNT / 2, 0);
            grid.update(columns, COUNT);
            assertTrue(steps(pairs) > whole / 2);
        }
    }

    @Test
    void aFewSubjectsDoNotPayForTheManyPartnersThatMoved() {
        float[][] pool = scatter(2);
        int[] layers = new int[COUNT];
        Arrays.setAll(layers, id -> id < 10 ? 2 : 1);
        Columns columns = Columns.points(pool).withLayers(layers);
        try (var grid =
                AnyGrid.builder(2, Axis.unbounded()).capacity(COUNT).cellSize(2).build()) {
            PairCursor pairs = grid.newPairCursor();
            pairs.setLayerMasks(1, 2);
            grid.rebuild(columns, COUNT);
            double whole = steps(pairs);
            for (int id = 10; id < COUNT; id += 10) {
                pool[0][id] += 0.1f;
            }
            grid.update(columns, COUNT);
            assertTrue(steps(pairs) < 2 * whole);
        }
    }
}
