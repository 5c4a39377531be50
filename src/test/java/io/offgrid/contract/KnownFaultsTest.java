package io.offgrid.contract;

import static io.offgrid.support.AnyGrid.at;
import static java.lang.Float.NEGATIVE_INFINITY;
import static java.lang.Float.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.GridBuilder;
import io.offgrid.InterestSet;
import io.offgrid.Internals;
import io.offgrid.NeighborSweep;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid2D;
import io.offgrid.support.AnyGrid;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults that spatial indexes are known for, each in both dimensions and both layouts. */
@ParameterizedClass(name = "{0}D, packed: {1}")
@CsvSource({"2, false", "2, true", "3, false", "3, true"})
class KnownFaultsTest {
    private static final Axis ENDLESS = Axis.unbounded();

    private final int dimensions;
    private final boolean packed;
    private final int[] ids = new int[200];
    private final float[] keys = new float[200];

    @AutoClose
    @SuppressWarnings("MustBeClosedChecker")
    private final Arena arena = Arena.ofConfined();

    KnownFaultsTest(int dimensions, boolean packed) {
        this.dimensions = dimensions;
        this.packed = packed;
    }

    private GridBuilder<? extends SpatialGrid> builder(Axis x, Axis y, float cellSize) {
        return AnyGrid.builder(Arrays.copyOf(new Axis[] {x, y, y}, dimensions))
                .cellSize(cellSize)
                .capacity(10_000);
    }

    private AnyGrid points(Axis x, Axis y, float cellSize, float[]... positions) {
        return fill(builder(x, y, cellSize).build(arena), positions);
    }

    private AnyGrid points(float[]... positions) {
        return points(ENDLESS, ENDLESS, 10, positions);
    }

    private AnyGrid fill(SpatialGrid grid, float[]... positions) {
        var any = new AnyGrid(grid);
        for (int id = 0; id < positions.length; id++) {
            any.insert(id, positions[id]);
        }
        return settle(any);
    }

    /** Each ball is x, y and a radius. Far-off ballast keeps queries on the cells, as in a populated world. */
    private AnyGrid balls(float cellSize, float[]... balls) {
        var any = new AnyGrid(builder(ENDLESS, ENDLESS, cellSize).bodies().build(arena));
        for (int id = 0; id < 2000; id++) {
            float[] ball = id < balls.length ? balls[id] : new float[] {id, -9000, 1};
            any.insertBall(id, at(ball[0], ball[1]), ball[2]);
        }
        return settle(any);
    }

    private AnyGrid settle(AnyGrid any) {
        if (packed) {
            any.grid.pack();
        }
        return any;
    }

    private static void assertIds(int[] actual, int... expected) {
        assertArrayEquals(expected, actual);
    }

    @Test
    void negativeCoordinatesRoundDown() {
        var any = points(ENDLESS, ENDLESS, 1, at(-0.5f));
        assertIds(any.idsWithin(at(-0.6f), 0.2f), 0);
        assertEquals(-1, any.grid.cellX(-0.5f));
    }

    @Test
    void anEntryOutsideTheBoundsStaysFindable() {
        assertIds(
                points(Axis.bounded(0, 800), Axis.bounded(0, 600), 10, at(805)).idsWithin(at(799), 10), 0);
    }

    @Test
    void aPointThatPassesOnlyByRoundingIsFound() {
        assertIds(points(ENDLESS, ENDLESS, 16, at(15.999999f)).idsWithin(at(32), 16), 0);
    }

    @Test
    void theDistanceTestUsesNoFusedMultiplyAdd() {
        assertIds(points(at(0.3f, 0.4f)).idsWithin(at(0), 0.5f), 0);
    }

    @Test
    void anInfiniteQueryScansTheEntries() {
        var any = points(at(1), at(-1e9f, 1e9f));
        float[] min = {NEGATIVE_INFINITY, NEGATIVE_INFINITY, NEGATIVE_INFINITY};
        float[] max = {POSITIVE_INFINITY, POSITIVE_INFINITY, POSITIVE_INFINITY};
        assertIds(any.idsInBox(min, max), 0, 1);
        assertIds(any.idsWithin(at(0), POSITIVE_INFINITY), 0, 1);
    }

    @Test
    void aMoveToNaNThrowsAndChangesNothing() {
        var any = points(at(5));
        assertThrows(IllegalArgumentException.class, () -> any.move(0, at(Float.NaN)));
        assertEquals(5, any.grid.x(0));
        assertIds(any.idsWithin(at(5), 0), 0);
    }

    @Test
    void aRadiusQueryDoesNotReturnWholeCells() {
        assertIds(points(at(9, 9), at(6, 8)).idsWithin(at(0), 10), 1);
    }

    @Test
    void farApartCouplesAreSharedOutEvenly() {
        try (var grid = new SpatialGrid2D(1000, 1000, 1, 40)) {
            for (int couple = 0; couple < 20; couple++) {
                grid.insert(2 * couple, 50 * couple + 0.25f, 50 * couple + 0.5f);
                grid.insert(2 * couple + 1, 50 * couple + 0.75f, 50 * couple + 0.5f);
            }
            grid.pack();
            var pairs = grid.newPairCursor();
            for (int share = 0; share < 4; share++) {
                pairs.setPartition(share, 4);
                pairs.start(1);
                assertEquals(5, AnyGrid.drain(pairs, 100).size());
            }
        }
    }

    @Test
    void aCoincidentEntryIsANeighbor() {
        NeighborSweep sweep = points(at(0.5f, 0.5f), at(0.5f, 0.5f)).grid.newNeighborSweep();
        sweep.start(0);
        assertTrue(sweep.next());
        assertIds(AnyGrid.sorted(ids, sweep.neighbors(ids)), 1 - sweep.id());
    }

    @Test
    void insertingAPresentIdMovesIt() {
        var any = points();
        for (float x : new float[] {5, 5, 95}) {
            any.insert(1, at(x));
            settle(any);
        }
        assertEquals(1, any.grid.size());
        assertIds(any.idsWithin(at(95), 1), 1);
        assertIds(any.idsWithin(at(5), 1));
    }

    @Test
    void aFarMoveIsFoundWhereItEnds() {
        var any = points(at(0, 0));
        any.move(0, at(1e7f, 1e7f));
        assertIds(any.idsWithin(at(1e7f, 1e7f), 1), 0);
    }

    @Test
    void aMoveIsSeenWithoutARebuild() {
        var any = points(at(5));
        any.move(0, at(500));
        assertIds(any.idsWithin(at(500), 1), 0);
        assertIds(any.idsWithin(at(5), 1));
    }

    @Test
    void cellsThatShareABucketGiveEachIdOnce() {
        Axis[] axes = Arrays.copyOf(new Axis[] {ENDLESS, ENDLESS, ENDLESS}, dimensions);
        var any = fill(AnyGrid.withBuckets(1, axes, 10, 3, false, new int[0], arena), at(-5, -5), at(5, 5), at(5, 12));
        assertIds(any.idsWithin(at(0), 15), 0, 1, 2);
        assertEquals(3, any.pairs(30).size());
    }

    @Test
    void aCellHoldsAnyNumberOfPoints() {
        var any = points(new float[101][3]);
        assertEquals(101, any.idsWithin(at(0), 0).length);
        assertEquals(5050, any.pairs(0).size());
    }

    @Test
    void cursorsServeACellLargerThanTheirBlock() {
        int crowd = 2348;
        var any = points(new float[crowd][3]);
        NeighborSweep sweep = any.grid.newNeighborSweep();
        int[] out = new int[crowd];
        for (sweep.start(1); sweep.next(); ) {
            assertEquals(crowd - 1, sweep.neighbors(out));
        }
        PairCursor pairs = any.grid.newPairCursor();
        int[] degrees = new int[crowd];
        pairs.start(1);
        for (int count = pairs.next(ids, out); count > 0; count = pairs.next(ids, out)) {
            for (int i = 0; i < count; i++) {
                degrees[ids[i]]++;
                degrees[out[i]]++;
            }
        }
        assertIds(Arrays.stream(degrees).distinct().toArray(), crowd - 1);
    }

    @Test
    void aBodyIsFoundByItsEdge() {
        assertIds(balls(10, at(50, 0, 45)).idsWithin(at(0), 6), 0);
    }

    @Test
    void onlyAnUnsortedBodyBeyondEveryLevelIsOversized() {
        var any = balls(10, at(0, 0, 8000), at(0, 0, 1e7f));
        assertEquals(packed ? 0 : 1, any.grid.newOccupancy().oversizedBodies());
        assertIds(any.idsWithin(at(5000, 5000), 0), 0, 1);
    }

    @Test
    void aShortCellBeforeTheSeamMakesNoBodyOversized() {
        for (float period : new float[] {4096, 4100, 4160, 6200, 3000}) {
            Axis ring = Axis.wrapped(0, period);
            var any = new AnyGrid(builder(ring, ring, 64).bodies().build(arena));
            for (int id = 0; id < 1000; id++) {
                any.insertBall(id, at(id / 10f - 50, id * 7), id % 2 == 0 ? 6 : 31 * 32);
            }
            assertEquals(0, settle(any).grid.newOccupancy().oversizedBodies(), "period " + period);
        }
    }

    @Test
    void aBoxThatSlidesAlongAnotherGoesOnTouchingIt() {
        for (Axis axis : List.of(ENDLESS, Axis.wrapped(-50, 50))) {
            for (int along = 0; along < dimensions; along++) {
                var any = new AnyGrid(builder(axis, axis, 10).bodies().build(arena));
                any.insertBox(0, at(-1, -1, -1), at(0.1f, 0.1f, 0.1f));
                any.insertBox(1, at(0.1f, 0.1f, 0.1f), at(0.7f, 0.7f, 0.7f));
                float[] to = settle(any).position(1);
                to[along] -= 0.5f;
                any.move(1, to);
                assertEquals(1, any.pairs(0).size());
            }
        }
    }

    @Test
    void aBodyMovedWithinItsCellsKeepsItsPlaceInTheirLists() {
        var any = balls(10, at(11, 11, 3), at(11, 11, 3), at(11, 11, 3));
        int[] before = Arrays.copyOf(ids, any.radius(at(10, 10), 1, ids));
        any.moveBall(1, at(10.5f, 10.5f), 3);
        assertArrayEquals(before, Arrays.copyOf(ids, any.radius(at(10, 10), 1, ids)));
        assertEquals(packed, isPacked(any));
    }

    @Test
    void nearestEndsWhenThereAreFewerThanK() {
        var any = points(at(1e15f));
        assertEquals(1, any.nearest(at(0), POSITIVE_INFINITY, ids, keys, 5));
        any.reader.setLayerMask(2);
        assertEquals(0, any.nearest(at(0), POSITIVE_INFINITY, ids, keys, 5));
    }

    @Test
    void aFruitlessNearestLooksAtEachEntryOnlyAFewTimes() {
        float[][] lattice = IntStream.range(0, 2500)
                .mapToObj(i -> at(i % 50, Math.floorDiv(i, 50)))
                .toArray(float[][]::new);
        for (Axis axis : List.of(ENDLESS, Axis.bounded(0, 50), Axis.wrapped(0, 50))) {
            var any = points(axis, axis, 10, lattice);
            int[] asked = {0};
            any.reader.setFilter(id -> ++asked[0] < 0);
            assertEquals(0, any.nearest(at(0), POSITIVE_INFINITY, ids, keys, 1));
            assertTrue(asked[0] <= 5 * lattice.length, asked[0] + " looked at on " + axis);
        }
    }

    @Test
    void aRayThroughCellCornersEnds() {
        assertEquals(1, balls(100, at(250, 150, 1)).ray(at(200, 200), at(300, 100), 0, ids, keys, 10));
    }

    @Test
    void rayHitsComeOnceAndInOrder() {
        var any = balls(10, at(40, 35, 32), at(20, 5, 1));
        assertIds(Arrays.copyOf(ids, any.ray(at(0, 5), at(100, 5), 0, ids, keys, 10)), 1, 0);
        assertEquals(19, keys[0] * 100, 1e-4);
        assertEquals(28.86, keys[1] * 100, 0.005);
    }

    @Test
    void aRayStopsWalkingAtItsFirstHit() {
        var any = points(
                IntStream.range(0, 5000).mapToObj(i -> at(i * 10, i * 10)).toArray(float[][]::new));
        int[] asked = {0};
        any.reader.setFilter(id -> ++asked[0] > 0);
        assertEquals(1, any.ray(at(49_995, 49_995), at(0, 0), 1, ids, keys, 1));
        assertEquals(4999, ids[0]);
        assertTrue(asked[0] <= 3, asked[0] + " hits looked at");
    }

    @Test
    void eachAxisWrapsByItsOwnPeriod() {
        assertEquals(
                1,
                points(Axis.wrapped(0, 100), Axis.wrapped(0, 20), 10, at(5, 1), at(5, 19))
                        .pairs(3)
                        .size());
    }

    @Test
    void aWorldTwoCellsWideGivesAPairOnce() {
        assertEquals(
                1,
                points(Axis.wrapped(0, 20), Axis.wrapped(0, 20), 10, at(9), at(11))
                        .pairs(5)
                        .size());
    }

    @Test
    void aPartialLastCellDoesNotHideTheSeam() {
        assertEquals(
                1,
                points(Axis.wrapped(0, 10), Axis.wrapped(0, 10), 3, at(8.9f), at(0.1f))
                        .pairs(1.5f)
                        .size());
    }

    @Test
    void aRestartedCursorForgetsOldPairs() {
        var any = points(at(0), at(0.05f));
        PairCursor pairs = any.grid.newPairCursor();
        pairs.start(0.1f);
        assertEquals(1, AnyGrid.drain(pairs, 8).size());
        any.move(1, at(0.2f));
        pairs.start(0.1f);
        assertEquals(0, AnyGrid.drain(pairs, 8).size());
    }

    @Test
    void packErasesTheOrderOfInsertion() {
        for (int[] order : new int[][] {{1, 2, 3}, {3, 1, 2}}) {
            var any = points();
            for (int id : order) {
                any.insert(id, at(5));
                settle(any);
            }
            any.grid.pack();
            assertIds(Arrays.copyOf(ids, any.radius(at(5), 1, ids)), 1, 2, 3);
        }
    }

    @Test
    void aHighIdThatCameAndWentDoesNotSteerTheOrder() {
        for (float radius : new float[] {0, 1}) {
            List<List<Integer>> orders = new ArrayList<>();
            for (int visitor : new int[] {40, 9999}) {
                var any = new AnyGrid(builder(ENDLESS, ENDLESS, 10).bodies().build(arena));
                for (int id = 0; id < 40; id++) {
                    any.insertBall(id, at(id * 7 % 40, id * 11 % 40), radius);
                }
                any.insertBall(visitor, at(0), radius);
                settle(any).grid.remove(visitor);
                any.grid.pack();
                int count = any.box(at(-20, -20), at(60, 60), ids);
                orders.add(Arrays.stream(ids, 0, count).boxed().toList());
            }
            assertEquals(orders.getFirst(), orders.getLast());
        }
    }

    @Test
    void theOrderOfRowsDoesNotSteerTheOrderOfBodies() {
        float[][] pool = new float[dimensions + 1][200];
        Arrays.fill(pool[dimensions], 1);
        Columns columns = dimensions == 2 ? Columns.circles(pool) : Columns.spheres(pool);
        var any = balls(10);
        any.grid.rebuild(columns, 200);
        int[] expected = Arrays.copyOf(ids, any.radius(at(0), 0, ids));
        any.grid.rebuild(
                columns.withIds(IntStream.range(0, 200).map(row -> 199 - row).toArray()), 200);
        assertArrayEquals(expected, Arrays.copyOf(ids, any.radius(at(0), 0, ids)));
    }

    @Test
    void aPointMovedWithinItsCellKeepsItsPlace() {
        var any = points(at(1), at(2), at(3));
        int[] before = Arrays.copyOf(ids, any.radius(at(0), 9, ids));
        any.move(1, at(1.5f));
        assertArrayEquals(before, Arrays.copyOf(ids, any.radius(at(0), 9, ids)));
        assertEquals(packed, isPacked(any));
    }

    @Test
    void aFullBufferEndsTheSearchAtOnce() {
        for (float bodyRadius : new float[] {0, 1}) {
            Axis axis = Axis.bounded(0, 1000);
            var any = new AnyGrid(builder(axis, axis, 10).bodies().build(arena));
            for (int id = 0; id < 10_000; id++) {
                any.insertBall(
                        id, at(id % 100 * 10 + 5, Math.floorDiv(id, 100) * 10 + 5, 5), id < 5000 ? bodyRadius : 1);
            }
            int[] asked = {0};
            settle(any).reader.setFilter(id -> ++asked[0] > 0);
            for (float far : new float[] {400, POSITIVE_INFINITY}) {
                asked[0] = 0;
                assertEquals(3, any.box(at(0, 300, 0), at(far, 300 + far, 9), new int[3]));
                assertTrue(any.reader.overflowed());
                assertEquals(4, asked[0]);
            }
        }
    }

    /** Moves entry 0 through some distances from the observer, and writes down the events of each step. */
    private String events(AnyGrid any, InterestSet set, float... distances) {
        var log = new StringBuilder();
        for (float distance : distances) {
            any.insert(0, at(distance));
            settle(any).interest(set, at(0), 10, 12);
            log.append("-".repeat(set.leftCount()))
                    .append("+".repeat(set.enteredCount()))
                    .append('.');
        }
        return log.toString();
    }

    @Test
    void visibilityDoesNotFlap() {
        assertEquals("+...-.", events(points(), new InterestSet(4), 9, 11, 9, 13));
    }

    @Test
    void aTeleportEnters() {
        assertEquals(".+.", events(points(), new InterestSet(4), 1000, 5));
    }

    @Test
    void anIdRecycledAgainAfterARollbackIsANewEntity() {
        var any = points();
        SpatialGrid saved = points().grid;
        var set = new InterestSet(1);
        assertEquals("+.", events(any, set, 5));
        saved.copyFrom(any.grid);
        any.grid.remove(0);
        assertEquals("-+.", events(any, set, 5));
        any.grid.copyFrom(saved);
        any.grid.remove(0);
        assertEquals("-+.", events(any, set, 5));

        // The copy takes over as the grid that is written.
        saved.copyFrom(any.grid);
        saved.remove(0);
        assertEquals("-+.", events(new AnyGrid(saved), set, 5));
        saved.remove(0);
        assertEquals("-+.", events(new AnyGrid(saved), set, 5));
    }

    @Test
    void anIdBeyondTheCapacityOfASmallerGridLeaves() {
        var set = new InterestSet(1);
        var any = points();
        any.insert(64, at(0));
        any.interest(set, at(0), 1, 1);
        any.grid.remove(64);
        var smaller = new AnyGrid(builder(ENDLESS, ENDLESS, 10).capacity(64).build(arena));
        smaller.grid.copyEntriesFrom(any.grid);
        smaller.interest(set, at(0), 1, 1);
        assertEquals(64, set.left(0));
    }

    @Test
    void aSetRollsBackWithItsGrid() {
        var any = points(at(0), at(500), at(500));
        var set = new InterestSet(1);
        any.interest(set, at(0), 10, 12);
        any.grid.remove(1);
        any.grid.remove(2);
        any.insert(1, at(500));
        any.insert(2, at(500));
        any.interest(set, at(500), 10, 12);
        var saved = new InterestSet(1);
        saved.copyFrom(set);
        assertEquals(
                List.of(1, 1, 1, set.id(0), set.id(0), 0, true),
                List.of(
                        saved.size(),
                        saved.enteredCount(),
                        saved.leftCount(),
                        saved.id(0),
                        saved.entered(0),
                        saved.left(0),
                        saved.overflowed()));
        any.interest(saved, at(500), 10, 12);
        assertEquals(0, saved.enteredCount() + saved.leftCount());
    }

    @Test
    void aRecycledIdLeavesAndEntersButARefilledGridIsQuiet() {
        var any = points();
        var set = new InterestSet(1);
        assertEquals("+.", events(any, set, 5));
        any.grid.clear();
        assertEquals(".", events(any, set, 5));
        any.grid.rebuild(Columns.points(new float[dimensions][1]), 1);
        assertEquals(".", events(any, set, 5));
        any.grid.remove(0);
        assertEquals("-+.", events(any, set, 5));
        any.grid.clear();
        any.grid.remove(0);
        assertEquals("-+.", events(any, set, 5));
        set.clear();
        assertEquals("+.", events(any, set, 5));
    }

    /** Whether the runs hold every entry, without holes. */
    private static boolean isPacked(AnyGrid any) {
        return Internals.store(any.grid).chained() == 0
                && Internals.store(any.grid).sorted.holes() == 0;
    }
}
