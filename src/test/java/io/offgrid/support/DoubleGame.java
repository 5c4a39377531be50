package io.offgrid.support;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.DoubleGrid;
import io.offgrid.DoubleGrid2D;
import io.offgrid.DoubleGrid3D;
import io.offgrid.GridBuilder;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import io.offgrid.TaskRunner;
import io.offgrid.support.DoubleOracle.Line;
import io.offgrid.support.DoubleOracle.Thing;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A random grid in double, and random writes to both it and its {@link DoubleOracle}. */
public final class DoubleGame implements AutoCloseable {
    /** The coordinates around which the entries gather. */
    public enum World {
        ORIGIN(0, 0),
        FAR_EAST(3e7, 3e7),
        FAR_WEST(-3e7, -3e7),
        SPREAD(-3e7, 3e7),
        TRILLION(1e12, 1e12),
        SPREAD_TO_TRILLION(-1e12, 1e12),
        LIMIT(-9.9e17, 9.9e17);

        final double low;
        final double high;

        World(double low, double high) {
            this.low = low;
            this.high = high;
        }
    }

    private static final double LIMIT = 9.99e17;

    final SplittableRandom random;
    final DoubleOracle oracle;
    final Line[] lines;
    final double cellSize;
    final DoubleGrid grid;

    /** Counts the writes that replace the history of the ids. */
    int historyChanges;

    private final World world;
    private final boolean hasBodies;
    private final boolean hasGroups;
    private final TaskRunner workers;
    private final double[][] islands = new double[3][];
    private final double islandSize;
    private String lastWrite = "none";

    /** The workers may be null. */
    public DoubleGame(World world, long seed, int capacity, TaskRunner workers) {
        this.world = world;
        this.workers = workers;
        random = new SplittableRandom(seed);
        // A grid may have 1e9 cells between the ends of its axes, which one long axis uses up.
        boolean isEndless = oneIn(4);
        cellSize = Math.max(pick(0.1, 1, 16, 7.3), isEndless ? 0 : (world.high - world.low) / 9e8);
        islandSize = Math.max(pick(0.05, 1, 4) * Math.min(cellSize, pick(16, 1e12)), 8 * Math.ulp(world.high))
                * Math.sqrt(capacity / 50.0 + 1);
        lines = new Line[random.nextInt(2, 4)];
        int longAxis = random.nextInt(lines.length);
        Arrays.setAll(lines, d -> anyLine(!isEndless && (world.low == world.high || d == longAxis)));
        oracle = new DoubleOracle(lines, capacity);
        Arrays.setAll(islands, i -> oracle.vector(d -> pick(world.low, world.high, (world.low + world.high) / 2)));
        hasBodies = !oneIn(3);
        hasGroups = oneIn(3);
        grid = newGrid(workers != null || oneIn(2) ? capacity : capacity / 4 + 1, cellSize);
    }

    private Line anyLine(boolean mayEnd) {
        double room = Math.max(cellSize, islandSize);
        double min = world.low - room * pick(0, 0.3, 3.1);
        double max = world.high + room * pick(0.7, 1, 9.1, 60.3);
        return switch (mayEnd ? random.nextInt(world.low == world.high ? 4 : 3) : 2) {
            case 0 -> new Line(Axis.wrapped(min, max), min, max, true);
            case 1 -> new Line(Axis.bounded(min, max), min, max, false);
            default -> new Line(Axis.unbounded(), 0, 0, false);
        };
    }

    private DoubleGrid newGrid(int capacity, double size) {
        GridBuilder<? extends DoubleGrid> builder = lines.length == 2
                ? DoubleGrid2D.builder(lines[0].axis(), lines[1].axis())
                : DoubleGrid3D.builder(lines[0].axis(), lines[1].axis(), lines[2].axis());
        builder.capacity(capacity).cellSize(size);
        if (hasBodies) {
            builder.bodies();
        }
        if (hasGroups) {
            builder.separate(4).separate(2);
        }
        if (workers != null) {
            builder.workers(workers);
        }
        return builder.build();
    }

    boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    double pick(double... values) {
        return values[random.nextInt(values.length)];
    }

    /** A value or one of the doubles next to it. */
    double nudged(double value) {
        return pick(value, value, Math.nextUp(value), Math.nextDown(value));
    }

    int anyId() {
        return random.nextInt(grid.capacity()) % oracle.things.length;
    }

    int anyMask() {
        return oneIn(2) ? -1 : random.nextInt(1, 8);
    }

    double anyLength() {
        return islandSize * pick(0, 1e-9, 0.1, 0.25, random.nextDouble(), random.nextDouble(3));
    }

    /** Now and then one whose square overflows or vanishes, in float or in double. */
    double distanceOr(double usual) {
        return oneIn(10) ? pick(1e-200, 1e-30, 1e20, 1e100, 1e200, Double.POSITIVE_INFINITY) : usual;
    }

    /** Often within a step of the edge of an entry, a cell or an axis. */
    double[] anyPosition() {
        Thing other = oneIn(2) ? oracle.things[anyId()] : null;
        double[] base = other == null ? islands[random.nextInt(islands.length)] : other.center;
        return oracle.vector(d -> {
            Line line = lines[d];
            double near = base[d] + islandSize * random.nextDouble(-1, 1);
            double position = switch (random.nextInt(16)) {
                case 0, 1 -> line.min() + Math.rint((near - line.min()) / cellSize) * cellSize;
                case 2 -> line.min() == line.max() ? near : pick(line.min(), line.max());
                case 3 -> line.wraps() && world != World.LIMIT ? near + pick(-1, 1) * line.period() : near;
                case 4, 5, 6, 7 -> near;
                default ->
                    other == null ? near : pick(other.min[d] - other.radius, other.max[d] + other.radius, base[d]);
            };
            return Math.clamp(nudged(position), -LIMIT, LIMIT);
        });
    }

    /** Kind 0 is a point, 1 a box and 2 a ball. */
    private Thing anyThing(int kind) {
        double[] at = anyPosition();
        double shortest = Arrays.stream(lines).mapToDouble(Line::period).min().orElseThrow();
        double scale = oneIn(30) ? 20 : 0.3;
        return kind == 1
                ? oracle.box(at, oracle.vector(d -> at[d] + Math.min(scale * anyLength(), 0.9 * lines[d].period())))
                : oracle.ball(at, kind == 0 ? 0 : Math.min(scale * anyLength(), 0.45 * shortest));
    }

    private int anyKind() {
        return hasBodies ? random.nextInt(3) : 0;
    }

    /** Alternates writes and checks. Pairs by brute force would take too long in a large grid. */
    public void play(int rounds) {
        var queries = new DoubleQueryChecks(this);
        var cursors = oracle.things.length <= 1000 ? new DoubleCursorChecks(this) : null;
        for (int round = 0; round < rounds; round++) {
            write();
            checkEntries();
            for (int i = 0; i < 8; i++) {
                queries.checkOne();
            }
            if (cursors != null) {
                cursors.checkOne();
            }
        }
    }

    private void write() {
        int choice = random.nextInt(grid.size() < 5 ? 5 : 16);
        lastWrite = "write " + choice;
        switch (choice) {
            case 0, 1 -> IntStream.range(0, grid.capacity() / 2 + 1).forEach(i -> insert(anyId(), anyThing(anyKind())));
            case 2 -> writeRows(true);
            case 3, 5 -> writeRows(false);
            case 4 -> grid.ensureCapacity(Math.min(oracle.things.length, 2 * grid.capacity()));
            case 6, 7 -> packLikeAnyOther();
            case 8 -> copyThereAndBack();
            case 9 -> replaceAll();
            case 10 -> updateByAStep();
            default -> IntStream.range(0, (int) pick(1, 3, 30)).forEach(i -> changeOne(anyId()));
        }
    }

    private void insert(int id, Thing thing) {
        oracle.put(id, thing);
        double[] a = thing.min;
        double[] b = thing.max;
        switch (grid) {
            case DoubleGrid2D flat -> {
                if (thing.isPoint()) {
                    flat.insert(id, a[0], a[1]);
                } else if (thing.radius > 0) {
                    flat.insertCircle(id, a[0], a[1], thing.radius);
                } else {
                    flat.insertBox(id, a[0], a[1], b[0], b[1]);
                }
            }
            case DoubleGrid3D solid -> {
                if (thing.isPoint()) {
                    solid.insert(id, a[0], a[1], a[2]);
                } else if (thing.radius > 0) {
                    solid.insertSphere(id, a[0], a[1], a[2], thing.radius);
                } else {
                    solid.insertBox(id, a[0], a[1], a[2], b[0], b[1], b[2]);
                }
            }
        }
    }

    private void changeOne(int id) {
        Thing thing = oracle.things[id];
        if (thing == null || oneIn(6)) {
            insert(id, anyThing(anyKind()));
        } else if (oneIn(6)) {
            grid.remove(id);
            oracle.things[id] = null;
            oracle.generations[id]++;
        } else if (oneIn(4)) {
            oracle.layers[id] = random.nextInt(1, 8);
            grid.setLayers(id, oracle.layers[id]);
        } else {
            double[] to = oneIn(2) ? anyPosition() : oracle.vector(d -> nudged(thing.center[d]));
            oracle.put(id, oracle.moved(thing, to));
            switch (grid) {
                case DoubleGrid2D flat -> flat.move(id, to[0], to[1]);
                case DoubleGrid3D solid -> solid.move(id, to[0], to[1], to[2]);
            }
        }
    }

    /** Moves a few points by less than a float can tell. */
    private void updateByAStep() {
        int[] ids = oracle.ids(id -> oracle.things[id].isPoint());
        for (int id : ids) {
            double[] at = oracle.things[id].min;
            oracle.put(id, oracle.ball(oneIn(8) ? oracle.vector(d -> nudged(at[d])) : at, 0));
        }
        double[][] values = new double[lines.length][];
        Arrays.setAll(
                values,
                d -> Arrays.stream(ids)
                        .mapToDouble(id -> oracle.things[id].min[d])
                        .toArray());
        grid.update(Columns.points(values).withIds(ids), ids.length);
    }

    private void writeRows(boolean replaces) {
        int kind = anyKind();
        int count = random.nextInt(Math.min(grid.capacity(), oracle.things.length) + 1);
        boolean hasIds = oneIn(2);
        boolean hasLayers = oneIn(2);
        boolean inFloat = kind != 1 && oneIn(4);
        int[] ids = IntStream.range(0, count)
                .map(row -> hasIds ? count - row - 1 : row)
                .toArray();
        // A dead row with id 0 has a rule of its own, which does not depend on the precision.
        int[] layers = Arrays.stream(ids)
                .map(id -> hasLayers ? random.nextInt(id == 0 ? 1 : 0, 8) : 1)
                .toArray();
        Thing[] things = new Thing[count];
        double[][] values = new double[kind == 1 ? 2 * lines.length : lines.length + kind / 2][count];
        for (int row = 0; row < count; row++) {
            Thing any = anyThing(kind);
            Thing thing = inFloat ? oracle.ball(oracle.vector(d -> (float) any.min[d]), (float) any.radius) : any;
            things[row] = layers[row] == 0 ? null : thing;
            for (int column = 0; column < values.length; column++) {
                int d = column % lines.length;
                double value = column == d ? thing.min[d] : kind == 1 ? thing.max[d] : thing.radius;
                values[column][row] = layers[row] == 0 ? Double.NaN : value;
            }
        }
        try (Arena arena = Arena.ofShared()) {
            Columns columns = inFloat
                    ? inFloat(kind, values)
                    : oneIn(2) ? inSegments(kind, values, arena) : inArrays(kind, values);
            columns = hasIds ? columns.withIds(ids) : columns;
            columns = hasLayers ? columns.withLayers(layers) : columns;
            if (replaces) {
                Arrays.fill(oracle.things, null);
                grid.rebuild(columns, count);
            } else {
                grid.update(columns, count);
            }
        }
        for (int row = 0; row < count; row++) {
            oracle.put(ids[row], things[row]);
            oracle.layers[ids[row]] = hasLayers ? layers[row] : oracle.layers[ids[row]];
        }
    }

    private Columns inArrays(int kind, double[][] values) {
        return kind == 0
                ? Columns.points(values)
                : kind == 1
                        ? Columns.boxes(values)
                        : lines.length == 2 ? Columns.circles(values) : Columns.spheres(values);
    }

    private Columns inSegments(int kind, double[][] values, Arena arena) {
        var layout = ValueLayout.JAVA_DOUBLE;
        var axes = Arrays.stream(values)
                .map(column -> arena.allocateFrom(layout, column))
                .toArray(MemorySegment[]::new);
        return kind == 0
                ? Columns.points(layout, axes)
                : kind == 1
                        ? Columns.boxes(layout, axes)
                        : lines.length == 2 ? Columns.circles(layout, axes) : Columns.spheres(layout, axes);
    }

    private Columns inFloat(int kind, double[][] values) {
        float[][] axes = new float[values.length][values[0].length];
        for (int column = 0; column < axes.length; column++) {
            for (int row = 0; row < axes[column].length; row++) {
                axes[column][row] = (float) values[column][row];
            }
        }
        return kind == 0 ? Columns.points(axes) : lines.length == 2 ? Columns.circles(axes) : Columns.spheres(axes);
    }

    /** The order after a pack depends on the contents alone, so a new grid with these entries has it too. */
    private void packLikeAnyOther() {
        grid.pack();
        try (DoubleGrid fresh = newGrid(grid.capacity(), cellSize)) {
            fresh.copyEntriesFrom(grid);
            assertArrayEquals(order(fresh), order(grid), "the order after a pack");
        }
    }

    private static int[] order(DoubleGrid grid) {
        var order = IntStream.builder();
        var sweep = grid.newNeighborSweep();
        for (sweep.start(0.0); sweep.next(); ) {
            order.add(sweep.id());
        }
        int[] ids = new int[grid.size()];
        grid.newReader().idsInCellOrder(ids);
        return IntStream.concat(order.build(), Arrays.stream(ids)).toArray();
    }

    private void copyThereAndBack() {
        boolean isExact = oneIn(2);
        try (DoubleGrid other = newGrid(grid.capacity(), isExact ? cellSize : 3 * cellSize);
                DoubleGrid empty = newGrid(grid.capacity(), cellSize)) {
            int[] before = order(grid);
            if (isExact) {
                other.copyFrom(grid);
                grid.copyFrom(empty);
                grid.copyFrom(other);
                assertArrayEquals(before, order(grid), "the order of a copy");
            } else {
                other.copyEntriesFrom(grid);
                grid.copyEntriesFrom(other);
            }
        }
    }

    /** Clears the grid, or fills it from one in float. The sets start anew, as the history of the ids is lost. */
    private void replaceAll() {
        Arrays.fill(oracle.things, null);
        historyChanges++;
        if (oneIn(2)) {
            grid.clear();
            return;
        }
        int count = Math.min(grid.capacity(), oracle.things.length);
        double[][] values = new double[lines.length][count];
        for (int id = 0; id < count; id++) {
            double[] at = anyPosition();
            oracle.put(id, oracle.ball(oracle.vector(d -> (float) at[d]), 0));
            for (int d = 0; d < at.length; d++) {
                values[d][id] = at[d];
            }
        }
        Axis endless = Axis.unbounded();
        var builder = lines.length == 2
                ? SpatialGrid2D.builder(endless, endless)
                : SpatialGrid3D.builder(endless, endless, endless);
        try (SpatialGrid source =
                builder.capacity(count).cellSize((float) cellSize).build()) {
            source.rebuild(inFloat(0, values), count);
            grid.copyEntriesFrom(source);
        }
    }

    private void checkEntries() {
        int[] ids = oracle.ids(id -> true);
        assertEquals(ids.length, grid.size());
        double[] bounds = new double[2 * lines.length];
        for (int id : ids) {
            Thing thing = oracle.things[id];
            assertEquals(oracle.layers[id], grid.layers(id));
            assertEquals(thing.radius, grid.radius(id));
            grid.bounds(id, bounds);
            for (int d = 0; d < lines.length; d++) {
                Line line = lines[d];
                double center = d == 0 ? grid.x(id) : d == 1 ? grid.y(id) : ((DoubleGrid3D) grid).z(id);
                assertEquals(line.wrap(thing.center[d]), center, 0, "center");
                double shift = center - thing.center[d];
                double rounding = line.wraps()
                        ? 8 * Math.ulp(Math.abs(thing.center[d]) + Math.abs(line.min()) + line.period())
                        : 0;
                assertEquals(thing.min[d] - thing.radius + shift, bounds[d], rounding, "low edge");
                assertEquals(thing.max[d] + thing.radius + shift, bounds[lines.length + d], rounding, "high edge");
            }
        }
        var occupancy = grid.newOccupancy().measure();
        if (!hasBodies) {
            int[] outside = oracle.ids(id -> !oracle.onEveryAxis(d -> {
                double at = lines[d].wrap(oracle.things[id].center[d]);
                return lines[d].min() == lines[d].max() || (lines[d].min() <= at && at <= lines[d].max());
            }));
            assertEquals(outside.length, occupancy.outsideBounds(), "outside the bounds");
            assertEquals(ids.length > 0, occupancy.occupiedCells() > 0 && occupancy.maxLoad() > 0, "occupancy");
        }
    }

    @Override
    public String toString() {
        return world + " " + Arrays.stream(lines).map(Line::axis).toList() + ", cell " + cellSize + ", bodies "
                + hasBodies + ", groups " + hasGroups + ", after " + lastWrite;
    }

    @Override
    public void close() {
        grid.close();
    }
}
