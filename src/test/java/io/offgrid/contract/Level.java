package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.Slide;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Slides;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * A level with one mover, which is a ball or a cube. Tests give x forward, y up and z sideways, and the level turns and
 * shifts that into its grid. Every move is checked against the solid entries by brute force.
 */
final class Level implements AutoCloseable {
    private static final int PERIOD = 256;
    private static final int ONE_WAY = 2;

    final int dimensions;
    final boolean isBall;
    final AnyGrid any;
    final Slide slide = new Slide();
    final SplittableRandom random;
    float half;

    private final boolean isPacked;
    private final boolean wraps;
    private final float origin;
    private final int upSign;

    /** The grid's axes for x, y and z. */
    private final int[] axisOf;

    private final Axis forward;
    private final List<Entry> entries = new ArrayList<>();
    private float[] center;
    private String lastMove = "no move";

    @SuppressWarnings("ArrayRecordComponent") // entries are moved in place, and never compared
    private record Entry(double[] low, double[] high, double radius, boolean isOneWay) {}

    /** The first eight seeds give the plain levels: y is up, nothing wraps, and the origin is 0. */
    private Level(int seed) {
        random = new SplittableRandom(seed);
        dimensions = 2 + seed % 2;
        isBall = seed / 2 % 2 == 0;
        isPacked = seed / 4 % 2 == 0;
        boolean isPlain = seed < 8;
        int up = isPlain ? 1 : random.nextInt(dimensions);
        int ahead = (up + dimensions - 1) % dimensions;
        axisOf = new int[] {ahead, up, 3 - ahead - up};
        upSign = isPlain || random.nextBoolean() ? 1 : -1;
        origin = isPlain ? 0 : (float) pick(0, 1000, 30_000);
        wraps = !isPlain && random.nextInt(4) == 0;
        forward = wraps ? Axis.wrapped(origin + 3, origin + 3 + PERIOD) : Axis.unbounded();
        Axis[] axes = new Axis[dimensions];
        Arrays.setAll(axes, axis -> axis == ahead ? forward : Axis.unbounded());
        any = new AnyGrid(
                AnyGrid.builder(axes).capacity(256).cellSize(2).bodies().build());
        Slides.oneWay(any, ONE_WAY, turned(0, 1, 0));
    }

    static void forSeeds(int count, Consumer<Level> play) {
        List<AssertionError> failures = new ArrayList<>();
        for (int seed = 0; seed < count; seed++) {
            try (var level = new Level(seed)) {
                try {
                    play.accept(level);
                } catch (AssertionError e) {
                    failures.add(new AssertionError("seed " + seed + ": " + e.getMessage() + "; " + level, e));
                }
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError(failures.size() + " of " + count + " levels failed", failures.getFirst());
        }
    }

    static void forEachPlain(Consumer<Level> play) {
        forSeeds(8, play);
    }

    double pick(double... values) {
        return values[random.nextInt(values.length)];
    }

    float[] turned(double x, double y, double z) {
        float[] vector = new float[3];
        vector[axisOf[0]] = (float) x;
        vector[axisOf[1]] = (float) y * upSign;
        vector[axisOf[2]] = dimensions == 3 ? (float) z : 0;
        return vector;
    }

    private float[] at(double x, double y, double z) {
        return Slides.plus(turned(x, y, z), origin);
    }

    /** Adds a solid box that, in 3D, reaches far along z. */
    int box(double minX, double minY, double maxX, double maxY) {
        return put(entries.size(), new double[] {minX, minY, -50}, new double[] {maxX, maxY, 50}, 0, false);
    }

    int box(double[] low, double[] high) {
        return put(entries.size(), low, high, 0, false);
    }

    int ledge(double minX, double minY, double maxX, double maxY) {
        return put(entries.size(), new double[] {minX, minY, -50}, new double[] {maxX, maxY, 50}, 0, true);
    }

    int ball(double x, double y, double radius) {
        return put(entries.size(), new double[] {x, y, 0}, new double[] {x, y, 0}, radius, false);
    }

    void raise(int id, double by) {
        Entry entry = entries.get(id);
        entry.low[1] += by;
        entry.high[1] += by;
        put(id, entry.low, entry.high, entry.radius, entry.isOneWay);
    }

    private int put(int id, double[] low, double[] high, double radius, boolean isOneWay) {
        float[] min = at(low[0], upSign > 0 ? low[1] : high[1], low[2]);
        float[] max = at(high[0], upSign > 0 ? high[1] : low[1], high[2]);
        if (radius > 0) {
            any.insertBall(id, min, (float) radius);
        } else {
            any.insertBox(id, min, max);
        }
        any.grid.setLayers(id, isOneWay ? ONE_WAY : 1);
        if (id == entries.size()) {
            entries.add(new Entry(low, high, radius, isOneWay));
        }
        return id;
    }

    double top(int id) {
        return entries.get(id).high[1];
    }

    /** Places the mover by its lowest point, once the level is built. */
    void place(double halfWidth, double x, double feet) {
        half = (float) halfWidth;
        center = at(x, feet + halfWidth, 0);
        center[axisOf[0]] = forward.wrap(center[axisOf[0]]);
        if (isPacked) {
            any.grid.pack();
        }
    }

    void walk(double stepHeight, double minGroundCos) {
        float[] up = turned(0, 3, 0);
        slide.setWalking(up[0], up[1], up[2], (float) stepHeight, (float) minGroundCos);
    }

    double position(int axis) {
        double shift = axis < dimensions ? (double) center[axisOf[axis]] - origin : 0;
        return axis == 1 ? shift * upSign : axis == 0 && wraps ? Math.IEEEremainder(shift, PERIOD) : shift;
    }

    double feet() {
        return position(1) - half;
    }

    /** The largest tolerance of the mover along any axis. */
    double tolerance() {
        return (origin
                        + (wraps ? PERIOD : Math.abs(position(0)))
                        + Math.abs(position(1))
                        + Math.abs(position(2))
                        + half)
                * 0x1p-21;
    }

    /** How far the mover is from an entry, or less than 0 by how deep it is in it. */
    double gapTo(int id) {
        Entry entry = entries.get(id);
        double squared = 0;
        double widest = Double.NEGATIVE_INFINITY;
        for (int axis = 0; axis < dimensions; axis++) {
            double at = position(axis);
            double gap = Math.max(entry.low[axis] - at, at - entry.high[axis]) - (isBall ? 0 : half);
            squared += gap > 0 ? gap * gap : 0;
            widest = Math.max(widest, gap);
        }
        return (squared > 0 ? Math.sqrt(squared) : widest) - entry.radius - (isBall ? half : 0);
    }

    void move(double dx, double dy) {
        move(dx, dy, 0);
    }

    void move(double dx, double dy, double dz) {
        lastMove = "from " + List.of(position(0), feet(), position(2)) + " by " + List.of(dx, dy, dz);
        Slides.step(any, isBall, center, half, turned(dx, dy, dz), slide);
        center[axisOf[0]] = forward.wrap(center[axisOf[0]]);
        double tolerance = tolerance();
        for (int id = 0; id < entries.size() && !slide.squeezed(); id++) {
            if (!entries.get(id).isOneWay && gapTo(id) < -1.25 * tolerance) { // The entry's edges were rounded too.
                throw new AssertionError(-gapTo(id) / tolerance + " tolerances deep in " + id);
            }
        }
        if (slide.groundId() >= 0) {
            assertEquals(0, gapTo(slide.groundId()), 4 * tolerance, "the gap to the ground");
        }
    }

    void assertAt(double x, double feet) {
        assertEquals(x, position(0), 4 * tolerance(), "x");
        assertEquals(feet, feet(), 4 * tolerance(), "the feet");
    }

    void assertOnGround() {
        assertTrue(slide.groundId() >= 0 && !slide.squeezed(), "on the ground");
    }

    @Override
    public String toString() {
        return "%dD %s of half %s at %s%s, %s to %s"
                .formatted(
                        dimensions,
                        isBall ? "ball" : "cube",
                        half,
                        origin,
                        wraps ? ", wrapped" : "",
                        lastMove,
                        center == null ? "" : List.of(position(0), feet(), position(2)));
    }

    @Override
    public void close() {
        any.close();
    }
}
