package io.offgrid.internal.sort;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.CellAxis;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.Tables;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The first attempt of a plan, in a grid whose cells are one unit wide. */
class TablePlanTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void theCellsCoverTheAnchorsAndTheirNumberFollowsTheEntries(int dimensions) {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 1000; trial++) {
            var anchors = new Box();
            for (int axis = 0; axis < dimensions; axis++) {
                float low = random.nextFloat(-100, 100);
                anchors.setSide(axis, low, low + random.nextFloat(1, 2 << random.nextInt(14)));
            }
            int entries = random.nextInt(1, 2 << random.nextInt(20));
            CellMap map = plan(dimensions, anchors, entries, 0).table.cellMap;
            assertTrue(map.buckets <= SortedSlots.maxBuckets(entries), "too many buckets in trial " + trial);
            assertTrue(map.buckets >= entries / 64, "too few buckets in trial " + trial);
            for (int axis = 0; axis < dimensions; axis++) {
                CellAxis cells = map.along(axis);
                assertEquals(
                        (anchors.high(axis) - anchors.low(axis)) / cells.width() + 1,
                        cells.count(),
                        1.1,
                        "trial " + trial);
            }
        }
    }

    @Test
    void spareBucketsNarrowTheCellsAlongXAlone() {
        TablePlan plan = planSquare(60_000, 0);
        assertEquals(0.25, plan.table.cellMap.x.width());
        assertEquals(1, plan.table.cellMap.y.width());
        assertFalse(plan.isTentative);
    }

    @Test
    void rowsAreHalfAsHighAsLargeBodies() {
        assertEquals(4, planSquare(10_000, 8).table.cellMap.y.width());
    }

    @Test
    void crowdedEntriesGetLowerRows() {
        assertEquals(1, planSquare(640_000, 0).table.cellMap.y.width());
        assertEquals(0.5, planSquare(640_001, 0).table.cellMap.y.width());
    }

    @Test
    void sparseEntriesGetLargerCellsOnTrial() {
        TablePlan plan = planSquare(100, 0);
        assertTrue(plan.table.cellMap.y.width() > 1);
        assertTrue(plan.isTentative);
    }

    /** Plans for anchors that span 100 by 100 cells. */
    private static TablePlan planSquare(int entries, double extent) {
        var anchors = new Box();
        anchors.setEdges(0, 0, 0, 99.5f, 99.5f, 0);
        return plan(2, anchors, entries, extent);
    }

    private static TablePlan plan(int dimensions, Box anchors, int entries, double extent) {
        AxisMetric endless = AxisMetric.UNBOUNDED;
        var plan =
                new TablePlan(new Space(dimensions, endless, endless, dimensions == 3 ? endless : AxisMetric.FLAT, 1));
        plan.table = Tables.empty(dimensions == 3, 0);
        plan.entries = entries;
        Arrays.fill(plan.extents, extent);
        plan.start(anchors);
        return plan;
    }
}
