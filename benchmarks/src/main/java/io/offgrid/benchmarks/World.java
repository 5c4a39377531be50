package io.offgrid.benchmarks;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.GridBuilder;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/** Entities that each drift to and fro at a speed of their own. Their positions depend on the frame's number alone. */
public final class World {
    static final int PERIOD = 64;
    static final int IDS_PER_MOVER = 100;
    static final Path ZIP_CODES = Path.of(System.getProperty("offgrid.data", ""), "us_zipcodes_2d.csv");

    public final int count;
    public final boolean is3D, hasBodies;

    /** For points, also the query radius. */
    public final float cellSize;

    /** Points, centers and low corners stay between the origin and this. */
    public final float[] extent;

    /** In the order that {@link Columns} takes them. */
    public final float[][] columns;

    public final float[] x, y;
    final Columns bound;

    private final float[][] home, steps;
    private final int[] mass;
    private int direction = 1;

    private World(float[] extent, float cellSize, float speed, float[][] home, Function<float[][], Columns> kind) {
        this.extent = extent;
        this.cellSize = cellSize;
        this.home = home;
        count = home[0].length;
        is3D = extent.length == 3;
        hasBodies = home.length > extent.length;
        columns = Arrays.stream(home).map(float[]::clone).toArray(float[][]::new);
        x = columns[0];
        y = columns[1];
        bound = kind.apply(columns);
        var random = new SplittableRandom(2);
        mass = random.ints(count, 1, 1000).toArray();
        steps = new float[extent.length][count];
        for (int axis = 0; axis < extent.length; axis++) {
            for (int id = 0; id < count; id++) {
                float reach = speed * PERIOD / 2, from = home[axis][id];
                float to = random.nextFloat(Math.max(0, from - reach), Math.min(extent[axis], from + reach));
                steps[axis][id] = (to - from) * 2 / PERIOD;
            }
        }
    }

    /** Uniform points with about 10 others within a radius of 1 in 2D, and about 29 in 3D. */
    static World points(int dimensions, int count) {
        double side = dimensions == 2 ? Math.sqrt(count * Math.PI / 10) : Math.cbrt(count * 4.18879 / 30);
        float[] extent = cube(dimensions, side);
        return new World(extent, 1, 0.05f, uniform(extent, dimensions, count), Columns::points);
    }

    /** Sides from 0.25 to 4, and one box in a hundred four times that. */
    public static World boxes(int dimensions, int count) {
        float[] extent = cube(dimensions, dimensions == 2 ? Math.sqrt(2.0 * count) : Math.cbrt(5.0 * count));
        float[][] box = uniform(extent, 2 * dimensions, count);
        var random = new SplittableRandom(3);
        for (int axis = 0; axis < dimensions; axis++) {
            for (int id = 0; id < count; id++) {
                float length = (id % 100 == 0 ? 1 : 0.25f) * (float) Math.pow(16, random.nextDouble());
                box[dimensions + axis][id] = box[axis][id] + length;
            }
        }
        return new World(extent, 2, 0.05f, box, Columns::boxes);
    }

    /** Circles or spheres of radius 4 to 16, each touching about two others. */
    static World balls(int dimensions, int count) {
        float[] extent = cube(dimensions, dimensions == 2 ? Math.sqrt(800.0 * count) : Math.cbrt(18_000.0 * count));
        float[][] balls = uniform(extent, dimensions + 1, count);
        balls[dimensions] = uniform(new SplittableRandom(3), count, 4, 16);
        return new World(extent, 32, 1, balls, dimensions == 2 ? Columns::circles : Columns::spheres);
    }

    /** Such circles, of which only one in {@link #IDS_PER_MOVER} moves. */
    static World resting(int count) {
        World world = balls(2, count);
        for (float[] steps : world.steps) {
            for (int id = 0; id < count; id++) steps[id] = id % IDS_PER_MOVER == 0 ? steps[id] : 0;
        }
        return world;
    }

    /** 2D points in a square 1,500 wide, with the odd ids shifted along x. */
    static World field(int count, float cellSize, float shift) {
        float[][] points = uniform(cube(2, 1500), 2, count);
        for (int id = 1; id < count; id += 2) points[0][id] += shift;
        return new World(new float[] {1500 + shift, 1500}, cellSize, 2, points, Columns::points);
    }

    /** Boxes 0.75 by 1.5 that each stay inside a room of the {@link Level}. The even ids stand on its floor. */
    static World movers(int count) {
        float width = 0.75f, height = 1.5f, speed = 0.1f, reach = speed * PERIOD / 2;
        float playX = Level.ROOM_WIDTH - 1 - width, playY = Level.ROOM_HEIGHT - 1 - height;
        float[][] box = new float[4][count], steps = new float[2][count];
        var random = new SplittableRandom(1);
        for (int id = 0; id < count; id++) {
            float x = random.nextFloat(playX), y = id % 2 == 0 ? 0 : random.nextFloat(playY);
            box[0][id] = random.nextInt(Level.WIDTH / Level.ROOM_WIDTH) * Level.ROOM_WIDTH + 1 + x;
            box[1][id] = random.nextInt(Level.HEIGHT / Level.ROOM_HEIGHT) * Level.ROOM_HEIGHT + 1 + y;
            box[2][id] = box[0][id] + width;
            box[3][id] = box[1][id] + height;
            steps[0][id] = (random.nextFloat(Math.max(0, x - reach), Math.min(playX, x + reach)) - x) * 2 / PERIOD;
            steps[1][id] = id % 2 == 0 ? 0 : (random.nextFloat(playY) - y) * 2 / PERIOD;
        }
        var world = new World(new float[] {Level.WIDTH + 1, Level.HEIGHT + 1}, 2, speed, box, Columns::boxes);
        System.arraycopy(steps, 0, world.steps, 0, steps.length);
        return world;
    }

    /** In the file's order, with a radius of 0.1 degrees. They drift slowly, so that they stay clustered. */
    static World zipCodes() {
        List<String> lines;
        try {
            lines = Files.readAllLines(ZIP_CODES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        float[][] points = new float[2][lines.size() - 1];
        float[] extent = new float[2];
        for (int axis = 0; axis < 2; axis++) {
            int field = axis;
            double[] values = lines.stream()
                    .skip(1)
                    .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[field]))
                    .toArray();
            var range = Arrays.stream(values).summaryStatistics();
            for (int id = 0; id < values.length; id++) points[axis][id] = (float) (values[id] - range.getMin());
            extent[axis] = (float) (range.getMax() - range.getMin());
        }
        return new World(extent, 0.1f, 0.001f, points, Columns::points);
    }

    private static float[] cube(int dimensions, double side) {
        float[] extent = new float[dimensions];
        Arrays.fill(extent, (float) side);
        return extent;
    }

    /** Fills a column per axis, and leaves the others empty. */
    private static float[][] uniform(float[] extent, int columns, int count) {
        var random = new SplittableRandom(1);
        float[][] values = new float[columns][count];
        for (int axis = 0; axis < extent.length; axis++) values[axis] = uniform(random, count, 0, extent[axis]);
        return values;
    }

    static float[] uniform(SplittableRandom random, int count, float min, float max) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) values[i] = random.nextFloat(min, max);
        return values;
    }

    void moveTo(int frame) {
        int phase = frame % PERIOD, travel = Math.min(phase, PERIOD - phase);
        direction = phase < PERIOD / 2 ? 1 : -1;
        int moving = columns.length - columns.length % steps.length; // all but a radius
        for (int column = 0; column < moving; column++) {
            float[] from = home[column], step = steps[column % steps.length], to = columns[column];
            for (int id = 0; id < count; id++) to[id] = from[id] + travel * step[id];
        }
    }

    public float velocity(int axis, int id) {
        return direction * steps[axis][id];
    }

    /** Reads a component of every hit, as a game would. */
    public long use(int[] ids, int hits) {
        long sum = 0;
        for (int i = 0; i < hits; i++) sum += mass[ids[i]];
        return sum;
    }

    /** Reads a component of both entities of every pair. */
    public long use(Pairs pairs, int hits) {
        long sum = 0;
        for (int i = 0; i < hits; i++) sum += (long) mass[pairs.first[i]] * mass[pairs.second[i]];
        return sum;
    }

    /** Grids are not closed: they last as long as the JVM of their section. */
    GridBuilder<? extends SpatialGrid> gridBuilder() {
        Axis alongX = Axis.bounded(0, extent[0]), alongY = Axis.bounded(0, extent[1]);
        GridBuilder<? extends SpatialGrid> builder = is3D
                ? SpatialGrid3D.builder(alongX, alongY, Axis.bounded(0, extent[2]))
                : SpatialGrid2D.builder(alongX, alongY);
        builder.capacity(count).cellSize(cellSize);
        return hasBodies ? builder.bodies() : builder;
    }

    SpatialGrid2D newGrid2D() {
        return (SpatialGrid2D) gridBuilder().build();
    }
}
