package io.offgrid.support;

import io.offgrid.Axis;
import io.offgrid.NeighborSweep;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid;
import io.offgrid.internal.base.StepCounter;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;

/** A crowd with one entry per unit of area or volume, for tests that count work. Its ids start out on chains. */
public final class Scene implements AutoCloseable {
    public static final int COUNT = 16_000;
    public static final float CELL = 1.5f;
    static final int QUERIES = 20;

    public enum Axes {
        BOUNDED,
        WRAPPED,
        UNBOUNDED
    }

    /** With bodies, even ids are balls and odd ones boxes. */
    public record Setting(int dimensions, Axes axes, boolean hasBodies) {
        public static List<Setting> all() {
            List<Setting> all = new ArrayList<>();
            for (Axes axes : Axes.values()) {
                for (int dimensions = 2; dimensions <= 3; dimensions++) {
                    all.add(new Setting(dimensions, axes, false));
                    all.add(new Setting(dimensions, axes, true));
                }
            }
            return all;
        }

        /** The length of a crowd of {@link #COUNT}. */
        public float side() {
            return (float) Math.pow(COUNT, 1.0 / dimensions);
        }

        public Scene scene() {
            return scene(4 * side(), CELL, COUNT);
        }

        public Scene scene(float axisLength, float cellSize, int capacity) {
            return new Scene(this, axisLength, cellSize, capacity);
        }
    }

    /** Turns a coordinate within the crowd into the one to store. */
    public interface Layout {
        float place(int id, float coordinate);
    }

    public final AnyGrid any;
    public final SpatialGrid grid;
    public final int[] out = new int[COUNT];
    final float[] keys = new float[8];

    private final Setting setting;
    private final Arena arena;

    @SuppressWarnings("MustBeClosedChecker") // close() closes it
    private Scene(Setting setting, float axisLength, float cellSize, int capacity) {
        this.setting = setting;
        arena = Arena.ofConfined();
        Axis axis = switch (setting.axes) {
            case BOUNDED -> Axis.bounded(0, axisLength);
            case WRAPPED -> Axis.wrapped(0, axisLength);
            case UNBOUNDED -> Axis.unbounded();
        };
        var builder =
                AnyGrid.builder(setting.dimensions, axis).capacity(capacity).cellSize(cellSize);
        grid = (setting.hasBodies ? builder.bodies() : builder).build(arena);
        any = new AnyGrid(grid);
    }

    public Scene fill() {
        return fill(COUNT, (id, coordinate) -> coordinate);
    }

    public Scene fill(int count, Layout layout) {
        var random = new SplittableRandom(1);
        float side = setting.side();
        float[] at = new float[3];
        for (int id = 0; id < count; id++) {
            for (int d = 0; d < setting.dimensions; d++) {
                at[d] = layout.place(id, random.nextFloat() * side);
            }
            put(id, at, 0.4f);
        }
        return this;
    }

    /** The size counts only with bodies. */
    public void put(int id, float[] at, float size) {
        if (!setting.hasBodies) {
            any.insert(id, at);
        } else if (id % 2 == 0) {
            any.insertBall(id, at, size / 2);
        } else {
            any.insertBox(id, at, AnyGrid.at(at[0] + size, at[1] + size, at[2] + size));
        }
    }

    public Scene packed() {
        grid.pack();
        return this;
    }

    /** The position of some entry, a different one for each query. */
    public float[] at(int query) {
        return AnyGrid.at(any.position(100 + 37 * query));
    }

    public static double steps(Runnable work) {
        long before = StepCounter.steps();
        work.run();
        return (double) (StepCounter.steps() - before);
    }

    /** The mean steps of a query, which gets its number. */
    public static double stepsPerQuery(IntConsumer query) {
        long before = StepCounter.steps();
        for (int number = 0; number < QUERIES; number++) {
            query.accept(number);
        }
        return (double) (StepCounter.steps() - before) / QUERIES;
    }

    public double radiusSteps() {
        return stepsPerQuery(query -> any.radius(at(query), CELL, out));
    }

    /** The mean steps to find what is nearest to an entry's position, shifted along x. */
    public double nearestSteps(float shift) {
        return stepsPerQuery(query -> {
            float[] from = at(query);
            from[0] += shift;
            any.nearest(from, Float.POSITIVE_INFINITY, out, keys, 2);
        });
    }

    /** Per entry. */
    public double pairSteps(float distance, int firstMask, int secondMask) {
        PairCursor pairs = grid.newPairCursor();
        int[] second = new int[out.length];
        pairs.setLayerMasks(firstMask, secondMask);
        long before = StepCounter.steps();
        pairs.start(distance);
        for (int count = 1; count > 0; ) {
            count = pairs.next(out, second);
        }
        return (double) (StepCounter.steps() - before) / grid.size();
    }

    /** Per entry, over a share of them. */
    public double sweepSteps(float radius, int subjectMask, int neighborMask) {
        int shares = 8;
        NeighborSweep sweep = grid.newNeighborSweep();
        sweep.setLayerMasks(subjectMask, neighborMask);
        sweep.setPartition(shares / 4, shares);
        long before = StepCounter.steps();
        for (sweep.start(radius); sweep.next(); ) {
            sweep.neighbors(out);
        }
        return (double) (StepCounter.steps() - before) * shares / grid.size();
    }

    @Override
    public void close() {
        arena.close();
    }
}
