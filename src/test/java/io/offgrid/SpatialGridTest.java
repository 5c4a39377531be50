package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.ContactChecks;
import io.offgrid.support.Dice;
import io.offgrid.support.Oracle;
import io.offgrid.support.Oracle.Thing;
import io.offgrid.support.RandomGame;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@link RandomGame} does not reach of edits, bulk writes, and reading shapes and cells back. */
public class SpatialGridTest {
    private static float[] bounds(FloatGrid grid, int id) {
        float[] bounds = new float[grid instanceof SpatialGrid3D ? 6 : 4];
        grid.bounds(id, bounds);
        return bounds;
    }

    @Test
    void boundsLieAroundTheCenterAndCarryOverToOtherAxes() {
        Axis ring = Axis.wrapped(0, 800);
        try (var arena = Arena.ofConfined()) {
            var grid = SpatialGrid2D.builder(ring, Axis.bounded(0, 9))
                    .capacity(4)
                    .cellSize(10)
                    .bodies()
                    .build(arena);
            grid.insertBox(0, 790, 1, 804, 2);
            grid.insertBox(1, 790, 1, 830, 2);
            grid.insertCircle(2, 801, 5, 3);
            grid.insertBox(3, 100, 1, 900, 2);
            var flat = SpatialGrid2D.builder(Axis.unbounded(), ring)
                    .capacity(9)
                    .cellSize(1)
                    .bodies()
                    .build(arena);
            flat.copyEntriesFrom(grid);
            for (FloatGrid each : List.of(grid, flat)) {
                assertArrayEquals(new float[] {790, 1, 804, 2}, bounds(each, 0));
                assertArrayEquals(new float[] {-10, 1, 30, 2}, bounds(each, 1));
                assertArrayEquals(new float[] {-2, 2, 4, 8}, bounds(each, 2));
            }
            assertArrayEquals(new float[] {0, 1, 800, 2}, bounds(grid, 3));
            assertArrayEquals(new float[] {100, 1, 900, 2}, bounds(flat, 3));
            flat.move(1, 100, 100);
            assertArrayEquals(new float[] {80, 99.5f, 120, 100.5f}, bounds(flat, 1));
        }
    }

    @Test
    void aGridGivesItsAxesBack() {
        List<Axis> axes = List.of(Axis.wrapped(-1, 8), Axis.unbounded(), Axis.bounded(2, 3));
        try (var grid = SpatialGrid3D.builder(axes.get(0), axes.get(1), axes.get(2))
                .capacity(1)
                .cellSize(1)
                .build()) {
            assertEquals(axes, List.of(grid.axisX(), grid.axisY(), grid.axisZ()));
        }
    }

    @Test
    void pointsMoveBetweenGridsWithAndWithoutBodies() {
        var builder = AnyGrid.builder(2, Axis.unbounded()).capacity(4).cellSize(1);
        try (var points = new AnyGrid(builder.build());
                var bodies = new AnyGrid(builder.bodies().build())) {
            points.insert(1, at(3, 4));
            bodies.insertBall(1, at(0, 0), 9);
            bodies.grid.copyEntriesFrom(points.grid);
            bodies.grid.copyEntriesFrom(bodies.grid);
            points.move(1, at(7, 7));
            points.grid.copyEntriesFrom(bodies.grid);
            assertArrayEquals(new float[] {3, 4, 3, 4}, bounds(bodies.grid, 1));
            assertArrayEquals(new float[] {3, 4, 3, 4}, bounds(points.grid, 1));
        }
    }

    @Property(tries = 200, seed = "7", shrinking = ShrinkingMode.OFF)
    public void entriesCopiedOntoOtherAxesMatchBruteForce(@ForAll long seed) {
        try (var game = new RandomGame(seed);
                var arena = Arena.ofConfined()) {
            IntStream.range(0, 30).forEach(step -> game.write());
            Dice dice = game.dice;
            List<Axis> kinds =
                    List.of(Axis.unbounded(), Axis.bounded(0, dice.cellSize), Axis.wrapped(0, 20_000 * dice.cellSize));
            Axis[] axes = new Axis[dice.axes.length];
            Arrays.setAll(axes, d -> kinds.get(dice.random.nextInt(3)));
            var copy = new AnyGrid(AnyGrid.builder(axes)
                    .capacity(game.grid.capacity() + 70)
                    .cellSize(dice.cellSize * 25)
                    .bodies()
                    .build(arena));
            copy.grid.copyEntriesFrom(game.grid);
            Invariants.check(copy.grid);

            var oracle = new Oracle(axes, game.grid.capacity());
            for (int id : game.oracle.ids(each -> true)) {
                oracle.put(id, asReadBack(game, id));
                assertEquals(game.oracle.layers[id], copy.grid.layers(id));
            }
            for (int query = 0; query < 20; query++) {
                float distance = dice.distance();
                float[] at = game.probe(distance);
                assertArrayEquals(
                        oracle.ids(id -> game.oracle.layers[id] != 0 && oracle.within(Thing.ball(at, 0), distance, id)),
                        copy.idsWithin(at, distance));
            }
        }
    }

    private static Thing asReadBack(RandomGame game, int id) {
        float[] center = game.any.position(id);
        if (game.grid.radius(id) > 0) {
            return Thing.ball(center, game.grid.radius(id));
        }
        float[] bounds = bounds(game.grid, id);
        float[] min = Arrays.copyOf(bounds, center.length);
        float[] max = Arrays.copyOfRange(bounds, center.length, bounds.length);
        for (int d = 0; d < center.length; d++) {
            var ruler = game.dice.axes[d].metric;
            if (ruler.wraps && min[d] == ruler.min && max[d] == ruler.max) {
                min[d] = center[d] - game.oracle.things[id].halfSize[d];
                max[d] = center[d] + game.oracle.things[id].halfSize[d];
            }
        }
        return Thing.box(min, max);
    }

    @Test
    void updatesCopiesAndContactsAreAlikeOnAnyNumberOfThreads() {
        assertEquals(play(1), play(3));
    }

    private static List<List<List<Integer>>> play(int threads) {
        int count = 3 * ParallelPasses.MIN_ITEMS_PER_TASK + 77;
        var random = new SplittableRandom(1);
        float[][] pool = new float[3][count];
        int[] layers = random.ints(count, 0, 3).toArray();
        IntStream.range(0, 3 * count).forEach(i -> pool[i % 3][i / 3] = random.nextFloat(i % 3 == 2 ? 1 : 200));
        try (var workers = new WorkerPool(threads);
                var arena = Arena.ofShared()) {
            var builder = AnyGrid.builder(2, Axis.wrapped(0, 200))
                    .capacity(count + 1)
                    .cellSize(2)
                    .bodies()
                    .workers(workers);
            var any = new AnyGrid(builder.build(arena));
            var copy = new AnyGrid(builder.cellSize(3).build(arena));
            var set = new ContactSet(1000);
            any.insertBox(count, at(190, 0), at(220, 50));
            any.grid.update(Columns.circles(pool).withLayers(layers), count);
            any.grid.update(Columns.points(pool[1], pool[0]), 100);
            copy.grid.copyEntriesFrom(any.grid);
            Invariants.check(any.grid);
            Invariants.check(copy.grid);
            copy.grid.newPairCursor().updateContacts(set, 0);
            return List.of(any.pairs(0), copy.pairs(0), ContactChecks.began(set));
        }
    }

    @Test
    void aCircleThatShrinksInItsSlotIsFoundAtItsNewSize() {
        try (var grid = AnyGrid.smallWorld(2).build()) {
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
}
