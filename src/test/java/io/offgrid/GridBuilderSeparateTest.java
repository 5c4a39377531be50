package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Scale;
import io.offgrid.support.Scene;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to {@link GridBuilder#separate}. The random worlds check the answers of grids that use it. */
@ParameterizedClass
@CsvSource({"2, false", "2, true", "3, false", "3, true"})
class GridBuilderSeparateTest {
    private static final int MOVER = 1;
    private static final int WALL = 2;
    private static final int CRATE = 4;
    private static final int SIDE = 200;

    private final int dimensions;
    private final boolean hasBodies;
    private final Arena arena = Arena.ofShared();
    private final SplittableRandom random = new SplittableRandom(Scale.SEED);

    GridBuilderSeparateTest(int dimensions, boolean hasBodies) {
        this.dimensions = dimensions;
        this.hasBodies = hasBodies;
    }

    @AfterEach
    void close() {
        arena.close();
    }

    private GridBuilder<? extends SpatialGrid> builder(int capacity, int... groups) {
        var builder =
                AnyGrid.builder(dimensions, Axis.unbounded()).capacity(capacity).cellSize(2);
        Arrays.stream(groups).forEach(builder::separate);
        return hasBodies ? builder.bodies() : builder;
    }

    private AnyGrid grid(int capacity, int... groups) {
        return new AnyGrid(builder(capacity, groups).build(arena));
    }

    /** Random shapes for the first ids, each on the layers that it picks in turn. */
    private Columns rows(int count, int... layers) {
        float[][] values = new float[hasBodies ? 2 * dimensions : dimensions][count];
        for (int column = 0; column < values.length; column++) {
            for (int id = 0; id < count; id++) {
                values[column][id] = column < dimensions
                        ? random.nextFloat(SIDE)
                        : values[column - dimensions][id] + random.nextFloat(id % 97 == 0 ? 8 : 1);
            }
        }
        int[] byId =
                IntStream.range(0, count).map(id -> layers[id % layers.length]).toArray();
        return (hasBodies ? Columns.boxes(values) : Columns.points(values)).withLayers(byId);
    }

    /** The entries in the order in which a query meets them. */
    private static int[] order(AnyGrid any) {
        int[] ids = new int[any.grid.capacity()];
        return Arrays.copyOf(ids, any.radius(at(0), 10 * SIDE, ids));
    }

    private static void assertRefused(Executable call, String... words) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.contains("; ") && Arrays.stream(words).allMatch(message::contains), message);
    }

    @Test
    void aRefusedGroupNamesValueAndFixAndChangesNothing() {
        var builder = builder(10, 1, 6);
        assertRefused(() -> builder.separate(0), "0x0", "at least one layer");
        assertRefused(() -> builder.separate(12), "0xc", "leave out 0x4");
        builder.separate(8).separate(16).separate(32).separate(64).separate(128);
        assertRefused(() -> builder.separate(256), "0x100", "at most 7", "earlier call");
        builder.build(arena).copyFrom(grid(10, 1, 6, 8, 16, 32, 64, 128).grid);
    }

    @Test
    void copyFromRefusesOtherGroups() {
        AnyGrid any = grid(50, WALL, CRATE);
        any.grid.rebuild(rows(50, MOVER, WALL, CRATE), 50);
        int[] before = order(any);
        for (int[] groups : new int[][] {{}, {WALL}, {CRATE, WALL}, {WALL | CRATE}}) {
            SpatialGrid source = grid(50, groups).grid;
            assertRefused(() -> any.grid.copyFrom(source), "separate(0x2), separate(0x4)", "one builder");
            assertArrayEquals(before, order(any));
        }
    }

    @Test
    void requiredBytesIsExactAndGrowsByAtMostATenth() {
        int[] most = {1, 2, 4, 8, 16, 32, 64};
        for (int capacity : new int[] {64, 1000, 10_000, 100_000}) {
            var builder = builder(capacity, most);
            try (var grid = builder.build()) {
                assertEquals(builder.requiredBytes(), grid.byteSize());
            }
            double growth = (double) builder.requiredBytes() / builder(capacity).requiredBytes();
            assertTrue(capacity < 10_000 || growth <= 1.1, "memory grew by a factor of " + growth);
        }
    }

    @Test
    void parallelSortsEqualOneThreads() {
        int count = 6 * ParallelPasses.MIN_ITEMS_PER_TASK + 77;
        try (var workers = new WorkerPool(3)) {
            AnyGrid serial = grid(count, WALL, CRATE);
            var parallel =
                    new AnyGrid(builder(count, WALL, CRATE).workers(workers).build(arena));
            Columns all = rows(count, MOVER, WALL, CRATE);
            Columns later = rows(count, CRATE, 0, MOVER)
                    .withIds(IntStream.range(0, count)
                            .map(id -> id % 3 == 1 ? -1 : id)
                            .toArray());
            for (AnyGrid any : new AnyGrid[] {serial, parallel}) {
                any.grid.rebuild(all, count);
                any.grid.update(later, count);
                any.move(3, at(7, 7));
                any.grid.pack();
            }
            Invariants.check(parallel.grid);
            assertArrayEquals(order(serial), order(parallel));
        }
    }

    @Test
    void afterAPackOrderIsFreeOfHistoryInTheGridAndItsCopies() {
        int count = 300;
        int[] layers = {MOVER, WALL, CRATE, WALL | CRATE, CRATE | MOVER};
        AnyGrid any = grid(count, WALL, CRATE);
        AnyGrid copy = grid(count, WALL, CRATE);
        AnyGrid fresh = grid(count, WALL, CRATE);
        AnyGrid plain = grid(count);
        for (int round = 0; round < 200; round++) {
            if (round % 50 == 0) {
                any.grid.rebuild(rows(count, layers), count);
            }
            for (int writes = random.nextInt(4); writes > 0; writes--) {
                writeOne(any, random.nextInt(count), layers[random.nextInt(layers.length)]);
            }
            plain.grid.copyEntriesFrom(any.grid);
            fresh.grid.copyEntriesFrom(plain.grid);
            copy.grid.copyFrom(any.grid);
            assertArrayEquals(order(any), order(copy));
            assertEquals(any.grid.unsortedCount(), copy.grid.unsortedCount());
            for (AnyGrid each : new AnyGrid[] {any, copy}) {
                Invariants.check(each.grid);
                each.grid.pack();
                assertEquals(0, each.grid.unsortedCount());
                assertArrayEquals(order(fresh), order(each), "round " + round);
            }
        }
    }

    private void writeOne(AnyGrid any, int id, int layers) {
        float[] to = at(random.nextFloat(SIDE), random.nextFloat(SIDE));
        switch (any.grid.contains(id) ? random.nextInt(6) : 0) {
            case 0 -> {
                any.grid.remove(id);
                any.insert(id, to);
            }
            case 1 -> any.move(id, to);
            case 2 -> any.grid.remove(id);
            case 3 -> any.grid.setLayers(id, layers);
            case 4 -> any.grid.update(rows(1, 0).withIds(new int[] {id}), 1);
            default -> any.grid.update(rows(1, layers).withIds(new int[] {id}), 1);
        }
    }

    @Test
    void anEntryThatChangesGroupsWaitsUnsortedUntilItsGroupIsSorted() {
        AnyGrid any = grid(20, WALL);
        any.grid.rebuild(rows(20, MOVER, WALL), 20);
        any.grid.setLayers(1, WALL | CRATE);
        assertEquals(0, any.grid.unsortedCount());
        any.grid.setLayers(2, WALL);
        any.grid.setLayers(3, MOVER);
        assertEquals(2, any.grid.unsortedCount());
        any.grid.update(rows(1, MOVER), 1);
        assertEquals(1, any.grid.unsortedCount());
        any.reader.setLayerMask(WALL);
        int[] walls = {1, 2, 5, 7, 9, 11, 13, 15, 17, 19};
        assertArrayEquals(walls, any.idsWithin(at(0), 10 * SIDE));
        any.grid.pack();
        assertEquals(0, any.grid.unsortedCount());
        assertArrayEquals(walls, any.idsWithin(at(0), 10 * SIDE));
    }

    private void insertSmall(AnyGrid any, int id, float[] at, int layers) {
        if (hasBodies) {
            any.insertBall(id, at, 0.25f);
        } else {
            any.insert(id, at);
        }
        any.grid.setLayers(id, layers);
    }

    @Test
    void aMaskSkipsTheUnsortedCrowdOfAnotherGroup() {
        int crowd = 500;
        AnyGrid any = grid(crowd + 1, CRATE);
        insertSmall(any, crowd, at(5, 5), CRATE);
        for (int id = 0; id < crowd; id++) {
            insertSmall(any, id, at(5, 5), MOVER);
        }
        any.reader.setLayerMask(CRATE);
        assertSteps(
                40, "a query for the crate", () -> assertArrayEquals(new int[] {crowd}, any.idsWithin(at(5, 5), 0.5f)));
        any.grid.setLayers(7, CRATE | MOVER);
        assertArrayEquals(new int[] {7, crowd}, any.idsWithin(at(5, 5), 0.5f));
        any.reader.setLayerMask(MOVER);
        assertEquals(crowd, any.idsWithin(at(5, 5), 0.5f).length);
        Invariants.check(any.grid);
    }

    @Test
    void withoutGroupsAMaskSkipsACrowdThatItsLayerHasPassedThrough() {
        int crowd = 500;
        AnyGrid any = grid(crowd + 1);
        for (int id = 0; id < crowd; id++) {
            insertSmall(any, id, at(5, 5), MOVER);
        }
        for (int bit = 1; bit < Integer.SIZE; bit++) {
            insertSmall(any, crowd, at(5, 5), 1 << bit);
            any.reader.setLayerMask(1 << bit);
            assertSteps(
                    40,
                    "a query for the visitor",
                    () -> assertArrayEquals(new int[] {crowd}, any.idsWithin(at(5, 5), 0.5f)));
            any.move(crowd, at(5, 7));
            assertSteps(40, "a query after it has left", () -> assertEquals(0, any.idsWithin(at(5, 5), 0.5f).length));
        }
        Invariants.check(any.grid);
    }

    @Test
    void aTableThatMovesHaveMostlyEmptiedGivesUpTheRest() {
        int count = 400;
        AnyGrid any = grid(count, WALL);
        AnyGrid copy = grid(count, WALL);
        for (int id = 0; id < count; id++) {
            insertSmall(any, id, at(id % 20, Math.floorDiv(id, 20)), MOVER);
        }
        for (int round = 1; round <= 2; round++) {
            any.grid.pack();
            for (int moved = 0; moved < 320; moved++) {
                assertTrue(moved > 300 || any.grid.unsortedCount() == moved);
                copy.grid.copyFrom(any.grid);
                any.move(moved, at(moved % 20, Math.floorDiv(moved, 20) + 50f * round));
                copy.move(moved, at(moved % 20, Math.floorDiv(moved, 20) + 50f * round));
                assertEquals(any.grid.unsortedCount(), copy.grid.unsortedCount());
            }
            assertEquals(count, any.grid.unsortedCount());
            assertArrayEquals(IntStream.range(320, count).toArray(), any.idsInBox(at(0, 0), at(20, 20)));
            assertArrayEquals(order(any), order(copy));
            Invariants.check(any.grid);
        }
    }

    @Test
    void aFrameCostsByTheMovers() {
        int count = 20_000;
        int movers = 20;
        AnyGrid any = grid(count, WALL);
        any.grid.rebuild(rows(count, WALL), count);
        Columns moved = rows(movers, MOVER);
        any.grid.update(moved, movers);
        assertSteps(10 * movers, "update", () -> any.grid.update(moved, movers));
        any.move(0, at(5, 5));
        assertSteps(10 * movers, "pack", any.grid::pack);
        PairCursor pairs = any.grid.newPairCursor();
        for (int[] masks : new int[][] {{MOVER, WALL}, {WALL, MOVER}, {MOVER, -1}}) {
            pairs.setLayerMasks(masks[0], masks[1]);
            assertSteps(200 * movers, "pairs on " + Arrays.toString(masks), () -> {
                pairs.start(2);
                AnyGrid.drain(pairs, 100);
            });
        }
        any.move(count - 1, at(5, 5));
        assertTrue(Scene.steps(any.grid::pack) >= count, "a moved wall has the walls sorted");
    }

    @Test
    void sceneryOnTheLowestLayerIsNotSortedAgainWhenMoversComeAndGo() {
        int scenery = 1;
        int moving = 2;
        int count = 2000;
        int mover = count;
        AnyGrid any = grid(count + 2, scenery);
        any.grid.rebuild(rows(count, scenery), count);
        Runnable spawn = () -> {
            any.grid.remove(mover);
            if (hasBodies) {
                any.insertBall(mover, at(5, 5), 1);
            } else {
                any.insert(mover, at(5, 5));
            }
            any.move(mover, at(50, 5));
        };
        Columns withUnfilledRow = rows(2, moving, 0).withIds(new int[] {mover, 0});
        Columns despawning = rows(2, 0, moving).withIds(new int[] {mover, mover + 1});

        spawn.run();
        any.grid.setLayers(mover, moving);
        assertSteps(20, "a pack after a spawn", any.grid::pack);
        any.grid.setLayers(7, scenery);
        assertSteps(20, "a pack after setting the same layers", any.grid::pack);
        spawn.run();
        assertSteps(20, "an update that gives the layers", () -> any.grid.update(withUnfilledRow, 2));
        Invariants.check(any.grid);
        spawn.run();
        assertSteps(20, "an update that despawns", () -> any.grid.update(despawning, 2));
        assertSteps(20, "a pack after the updates", any.grid::pack);
        Invariants.check(any.grid);
        assertEquals(count + 1, any.grid.size());

        spawn.run();
        assertTrue(Scene.steps(any.grid::pack) >= count, "new scenery is sorted with the old");
        assertEquals(0, any.grid.unsortedCount());
    }

    private static void assertSteps(int limit, String what, Runnable work) {
        double steps = Scene.steps(work);
        assertTrue(steps > 0 && steps <= limit, what + " took " + steps + " steps, and the limit is " + limit);
    }

    @Test
    void anUpdateInAFullGridCanGiveTheIdsOfRemovedWallsToMovers() {
        int capacity = 200;
        var any = new AnyGrid(builder(capacity, WALL).build(arena));
        for (int id = 0; id < capacity; id++) {
            any.insert(id, at(id, 0));
            any.grid.setLayers(id, WALL);
        }
        any.grid.pack();
        any.move(capacity - 1, at(-9, 0)); // This wall is unsorted when the update runs.
        float[][] movers = new float[dimensions][capacity];
        Arrays.fill(movers[1], 50);
        for (int count = 30; count < capacity; count += 30) {
            IntStream.range(count - 30, count).forEach(any.grid::remove);
            any.grid.update(Columns.points(movers), count);
            Invariants.check(any.grid);
            assertArrayEquals(IntStream.range(0, count).toArray(), any.idsWithin(at(0, 50), 1));
            assertArrayEquals(IntStream.range(count, capacity).toArray(), any.idsInBox(at(-9, 0), at(capacity, 0)));
        }
    }
}
