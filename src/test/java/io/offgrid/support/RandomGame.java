package io.offgrid.support;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.FloatGrid;
import io.offgrid.GridBuilder;
import io.offgrid.Internals;
import io.offgrid.SpatialGrid;
import io.offgrid.support.Oracle.Thing;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A seeded random grid and its oracle, written to in step. */
public final class RandomGame implements AutoCloseable {
    /** The arguments of {@link GridBuilder#separate}, of which a layered game takes one row. */
    private static final int[][] GROUPS = {{}, {}, {1}, {2}, {4, 2}, {6, 1}, {8, 2, Integer.MIN_VALUE, 16, 4, 32, 1}};

    public final Dice dice;
    public final Oracle oracle;
    public final AnyGrid any;
    public final FloatGrid grid;

    private final Arena arena;
    private final int capacity;

    /**
     * Growth frees memory, so it is left out where other threads read. The ids in use stay below the first capacity.
     */
    private final boolean grows;

    private final boolean bodies;
    private final boolean layered;
    private final int buckets;
    private final int[] separate;

    public RandomGame(long seed) {
        this(seed, false, false);
    }

    /** A game that other threads may read. */
    public static RandomGame shared(long seed) {
        return new RandomGame(seed, true, false);
    }

    /** A sorted game of points in a few dense islands, most of them on one layer. */
    public static RandomGame crowded(long seed) {
        var game = new RandomGame(seed, false, true);
        Dice dice = game.dice;
        float[][] islands = new float[dice.pickInt(1, 1, 3)][];
        Arrays.setAll(islands, island -> dice.position());
        float spread = dice.cellSize * dice.pick(0.3f, 1, 1, 2);
        for (int id = 0; id < game.capacity; id++) {
            if (game.oracle.things[id] == null || !dice.oneIn(10)) {
                float[] at = dice.near(dice.near(islands[id % islands.length], spread), spread / 2);
                game.any.insert(id, at);
                game.oracle.put(id, Thing.ball(at, 0));
                game.oracle.layers[id] = dice.oneIn(20) ? game.anyLayers() : 1;
                game.grid.setLayers(id, game.oracle.layers[id]);
            }
        }
        game.grid.pack();
        return game;
    }

    /**
     * A sorted game in one dense patch, which often lies across a seam. Its bodies come in a few kinds and sizes, and
     * its layers overlap in part.
     */
    public static RandomGame mixedCrowd(long seed) {
        var game = new RandomGame(seed, false, true);
        Dice dice = game.dice;
        float[] center = dice.position();
        for (int d = 0; d < center.length; d++) {
            center[d] = dice.oneIn(4) ? center[d] : dice.edge(d, 0);
        }
        float spread = dice.cellSize * dice.pick(1, 2, 3);
        int kinds = game.bodies ? dice.random.nextInt(1, 8) : 1;
        float largest = dice.cellSize * dice.pick(0.2f, 0.5f, 2);
        for (int id = 0; id < game.capacity; id++) {
            int kind = dice.random.nextInt(3);
            while ((kinds >> kind & 1) == 0) {
                kind = dice.random.nextInt(3);
            }
            game.place(id, kind, game.thingNear(center, spread, kind, dice.oneIn(8) ? largest : largest / 5), false);
            game.oracle.layers[id] = game.layered ? dice.pickInt(1, 1, 1, 2, 3, 3, 4, 6) : 1;
            game.grid.setLayers(id, game.oracle.layers[id]);
        }
        game.grid.pack();
        return game;
    }

    private Thing thingNear(float[] center, float spread, int kind, float size) {
        float[] min = new float[center.length];
        float[] max = new float[center.length];
        for (Axis axis : dice.axes) {
            size = Math.min(size, Internals.metric(axis).period / 4);
        }
        for (int d = 0; d < center.length; d++) {
            // Eighths of the spread make ties, and gaps that equal the distance.
            min[d] = center[d] + spread * dice.pick(dice.random.nextFloat(-1, 1), dice.random.nextInt(-8, 9) / 8f);
            max[d] = min[d] + size * dice.pick(1, dice.random.nextFloat());
        }
        return kind == 1 ? Thing.box(min, max) : Thing.ball(min, kind == 2 ? size * dice.pick(0.5f, 0.3f) : 0);
    }

    @SuppressWarnings("MustBeClosedChecker") // close() closes it
    private RandomGame(long seed, boolean shared, boolean isCrowded) {
        arena = shared ? Arena.ofShared() : Arena.ofConfined();
        grows = !shared;
        dice = new Dice(seed);
        capacity = isCrowded ? 300 : dice.pickInt(1, 7, 64, 64, 65, 200, 200, 700);
        bodies = dice.oneIn(2);
        layered = dice.oneIn(2);
        buckets = dice.oneIn(6) ? dice.pickInt(1, 2, 13, 100, 5000) : 0;
        separate = layered
                ? GROUPS[Math.floorMod(Long.hashCode(seed * 0x9E3779B97F4A7C15L) >> 8, GROUPS.length)]
                : new int[0];
        oracle = new Oracle(dice.axes, capacity);
        grid = (FloatGrid) newGridOfFirstCapacity();
        any = new AnyGrid(grid);
        for (int id = dice.random.nextInt(capacity); id >= 0; id--) {
            insert(id);
        }
    }

    /** An empty grid that can copy this one as it is now. */
    public SpatialGrid newGrid() {
        SpatialGrid twin = newGridOfFirstCapacity();
        // Growth drops a forced number of buckets, so the twin has to grow too.
        twin.ensureCapacity(grid.capacity());
        return twin;
    }

    private SpatialGrid newGridOfFirstCapacity() {
        if (buckets > 0) {
            return AnyGrid.withBuckets(buckets, dice.axes, dice.cellSize, capacity, bodies, separate, arena);
        }
        var builder = AnyGrid.builder(dice.axes).capacity(capacity).cellSize(dice.cellSize);
        Arrays.stream(separate).forEach(builder::separate);
        return (bodies ? builder.bodies() : builder).build(arena);
    }

    public int anyId() {
        return dice.random.nextInt(capacity);
    }

    public int anyMask() {
        return layered ? dice.pickInt(-1, -1, 1, 2, 3, 6, 0, Integer.MIN_VALUE) : -1;
    }

    private int anyLayers() {
        return layered ? dice.pickInt(1, 1, 2, 3, 4, 0, Integer.MIN_VALUE) : 1;
    }

    /** Often at a chosen distance from an entry, where rounding decides. */
    public float[] probe(float distance) {
        Thing thing = oracle.things[anyId()];
        if (thing == null || dice.oneIn(3) || distance > 1e9) {
            return dice.position();
        }
        return dice.near(dice.oneIn(2) ? thing.min : thing.max, distance + thing.radius);
    }

    public void write() {
        int id = anyId();
        int choice = dice.random.nextInt(100);
        if (choice < 40 || (choice < 75 && oracle.things[id] == null)) {
            insert(id);
        } else if (choice < 65) {
            float[] to = dice.oneIn(2) ? dice.position() : dice.near(oracle.things[id].center, dice.cellSize / 8);
            any.move(id, to);
            oracle.put(id, oracle.things[id].movedTo(to, dice.axes));
        } else if (choice < 75) {
            oracle.layers[id] = anyLayers();
            grid.setLayers(id, oracle.layers[id]);
        } else if (choice < 90) {
            remove(id);
        } else if (choice == 93 && grows && grid.capacity() < 3 * capacity) {
            grid.ensureCapacity(grid.capacity() + 1);
        } else if (choice < 94) {
            grid.pack();
        } else if (choice < 95) {
            copyOutAndBack();
        } else if (choice < 97) {
            writeColumns(true);
        } else if (choice < 99 || !dice.oneIn(4)) {
            writeColumns(false);
        } else {
            grid.clear();
            oracle.clear();
        }
        checkEntry(id);
    }

    public void remove(int id) {
        assertEquals(oracle.things[id] != null, grid.remove(id));
        oracle.things[id] = null;
        oracle.generations[id]++;
    }

    /** Takes a sorted entry out and puts it back, so that it lies on a chain beside its hole. */
    public void unsort(int id) {
        Thing thing = oracle.things[id];
        if (thing != null) {
            remove(id);
            place(id, thing.radius > 0 ? 2 : Arrays.equals(thing.min, thing.max) ? 0 : 1, thing, false);
            oracle.layers[id] = anyLayers();
            grid.setLayers(id, oracle.layers[id]);
        }
    }

    private Thing anyThing(int kind) {
        float[] at = dice.position();
        return kind == 1 ? Thing.box(at, dice.oppositeCorner(at)) : Thing.ball(at, kind == 2 ? dice.bodyRadius() : 0);
    }

    private void insert(int id) {
        int kind = bodies ? dice.random.nextInt(3) : 0;
        place(id, kind, anyThing(kind), oracle.things[id] != null && dice.oneIn(2));
    }

    private void place(int id, int kind, Thing thing, boolean moves) {
        if (kind == 0) {
            any.insert(id, thing.center);
        } else if (kind == 1 && moves) {
            any.moveBox(id, thing.min, thing.max);
        } else if (kind == 1) {
            any.insertBox(id, thing.min, thing.max);
        } else if (moves) {
            any.moveBall(id, thing.center, thing.radius);
        } else {
            any.insertBall(id, thing.center, thing.radius);
        }
        oracle.put(id, thing);
    }

    /** By way of a grid with other cells and more ids, which changes nothing that the oracle knows. */
    private void copyOutAndBack() {
        try (var brief = Arena.ofConfined()) {
            SpatialGrid other = AnyGrid.builder(dice.axes)
                    .capacity(capacity + dice.pickInt(0, 100))
                    .cellSize(dice.cellSize * dice.pick(0.5f, 3))
                    .bodies()
                    .build(brief);
            other.copyEntriesFrom(grid);
            grid.remove(anyId());
            any.insert(anyId(), dice.position());
            grid.copyEntriesFrom(other);
        }
    }

    private void writeColumns(boolean isUpdate) {
        int dimensions = dice.axes.length;
        int kind = bodies ? dice.random.nextInt(3) : 0;
        int rows = dice.random.nextInt(capacity + 1);
        boolean withIds = dice.oneIn(2);
        boolean withLayers = dice.oneIn(2);
        List<Integer> order = IntStream.range(0, capacity).boxed().collect(Collectors.toList());
        if (withIds) {
            Collections.shuffle(order, dice.random);
        }
        int[] ids = order.stream().mapToInt(Integer::intValue).toArray();
        int[] layers = new int[rows];
        float[][] values = new float[dimensions + (kind == 1 ? dimensions : kind / 2)][rows];
        if (!isUpdate) {
            oracle.clear();
        }
        for (int row = 0; row < rows; row++) {
            Thing thing = anyThing(kind);
            layers[row] = withLayers ? anyLayers() : 1;
            for (int column = 0; column < values.length; column++) {
                float value = column < dimensions
                        ? thing.min[column]
                        : kind == 1 ? thing.max[column - dimensions] : thing.radius;
                values[column][row] = layers[row] == 0 ? Float.NaN : value;
            }
            if (withIds && ids[row] == 0 && layers[row] == 0) {
                continue; // These columns are new, so an entry 0 is not theirs to take out.
            }
            oracle.put(ids[row], layers[row] == 0 ? null : thing);
            if (withLayers) {
                oracle.layers[ids[row]] = layers[row];
            }
        }
        Columns columns = dice.oneIn(2)
                ? bind(kind, values)
                : bind(kind, Arrays.stream(values).map(this::segment).toArray(MemorySegment[]::new));
        if (withIds) {
            columns = dice.oneIn(2) ? columns.withIds(ids) : columns.withIds(MemorySegment.ofArray(ids));
        }
        if (withLayers) {
            columns = dice.oneIn(2)
                    ? columns.withLayers(layers)
                    : columns.withLayers(arena.allocateFrom(ValueLayout.JAVA_INT, layers));
        }
        if (isUpdate) {
            grid.update(columns, rows);
        } else {
            grid.rebuild(columns, rows);
        }
    }

    private MemorySegment segment(float[] values) {
        return dice.oneIn(2) ? MemorySegment.ofArray(values) : arena.allocateFrom(ValueLayout.JAVA_FLOAT, values);
    }

    private static Columns bind(int kind, float[][] values) {
        if (kind < 2) {
            return kind == 0 ? Columns.points(values) : Columns.boxes(values);
        }
        return values.length == 3 ? Columns.circles(values) : Columns.spheres(values);
    }

    private static Columns bind(int kind, MemorySegment[] values) {
        if (kind < 2) {
            return kind == 0 ? Columns.points(values) : Columns.boxes(values);
        }
        return values.length == 3 ? Columns.circles(values) : Columns.spheres(values);
    }

    private void checkEntry(int id) {
        Thing thing = oracle.things[id];
        assertEquals(thing != null, grid.contains(id));
        assertEquals(oracle.ids(each -> true).length, grid.size());
        if (thing != null) {
            float[] expected = thing.center.clone();
            for (int d = 0; d < expected.length; d++) {
                expected[d] = dice.axes[d].wrap(expected[d]);
            }
            assertArrayEquals(expected, any.position(id), 0f);
            assertEquals(oracle.layers[id], grid.layers(id));
            assertEquals(thing.radius, grid.radius(id));
            checkBounds(id, thing, expected);
        }
    }

    /** Exact, but for the rounding of a box's edges on a wrapped axis. */
    private void checkBounds(int id, Thing thing, float[] center) {
        float[] bounds = new float[2 * center.length];
        grid.bounds(id, bounds);
        for (int d = 0; d < center.length; d++) {
            Axis axis = dice.axes[d];
            float min = bounds[d];
            float max = bounds[center.length + d];
            if (thing.radius > 0) {
                assertArrayEquals(
                        new float[] {center[d] - thing.radius, center[d] + thing.radius}, new float[] {min, max}, 0f);
            } else if (!Internals.metric(axis).wraps) {
                assertArrayEquals(new float[] {thing.min[d], thing.max[d]}, new float[] {min, max}, 0f);
            } else {
                float error = 4 * Math.ulp(Math.abs(Internals.metric(axis).min) + 5 * Internals.metric(axis).period);
                assertTrue(min <= center[d] && center[d] <= max);
                assertEquals(thing.max[d] - thing.min[d], max - min, error);
                assertTrue(max == Internals.metric(axis).max || Math.abs(axis.delta(min, thing.min[d])) <= error);
            }
        }
    }

    @Override
    public void close() {
        arena.close();
    }
}
