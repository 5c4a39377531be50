package io.offgrid.contract;

import static io.offgrid.contract.FarScene.plus;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.DoubleGrid2D;
import io.offgrid.Internals;
import io.offgrid.Slide;
import io.offgrid.contract.FarScene.Body;
import io.offgrid.support.Scale;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rays, casts and slides on grids in double, against a test of every entry. */
class FarPathsTest {
    private static final int COUNT = 90;
    private static final double MISS = Double.POSITIVE_INFINITY;

    /** Where the entries lie. The islands take turns by id, and an axis with a period wraps from the first. */
    @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to the array.
    enum World {
        ORIGIN(0, -6),
        FAR(0, 30_000_000.1),
        FARTHEST(0, -1e12),
        ISLANDS(0, 30_000_000.1, -29_999_000.7, 0),
        FARTHEST_ISLANDS(0, 1e12, -1e12, 3000),
        SMALL_TORUS(12.1, -0.3),
        FAR_TORUS(12.1, 30_000_000.1),
        HUGE_TORUS(60_000_000.7, -30_000_000.1, 0);

        final double period;
        final double[] islands;

        World(double period, double... islands) {
            this.period = period == 0 ? 0 : (islands[0] + period) - islands[0];
            this.islands = islands;
        }
    }

    private final SplittableRandom random = new SplittableRandom(Scale.SEED);
    private final Body[] bodies = new Body[COUNT];
    private World world;
    private FarScene scene;

    private double[] draw(double middle, double half) {
        double[] at = new double[3];
        Arrays.setAll(at, axis -> axis < scene.dimensions ? middle + random.nextDouble(-half, half) : 0);
        return at;
    }

    private double[] spot(int index) {
        return draw(world.islands[index % world.islands.length], scene.dimensions == 2 ? 6 : 3);
    }

    private void place(int id) {
        bodies[id] = Body.around(spot(id), id % 7 == 0 ? 0 : random.nextDouble(0.05, 0.6), random.nextBoolean());
        scene.insert(id, bodies[id]);
    }

    /** Runs a check in 2D and 3D, on entries that are unsorted, sorted, and both. */
    private void inEveryLayout(World chosen, int trials, IntConsumer check) {
        world = chosen;
        double min = world.islands[0];
        Axis axis = world.period == 0 ? Axis.unbounded() : Axis.wrapped(min, min + world.period);
        for (int dimensions = 2; dimensions <= 3; dimensions++) {
            try (var opened = new FarScene(dimensions, axis, COUNT, Math.max(2, world.period / 900))) {
                scene = opened;
                IntStream.range(0, COUNT).forEach(this::place);
                IntStream.range(0, trials).forEach(check);
                scene.grid.pack();
                IntStream.range(0, trials).forEach(check);
                IntStream.range(0, COUNT / 8).forEach(this::place);
                IntStream.range(0, trials).forEach(check);
            }
        }
    }

    /** The core of an entry's image nearest to a position, relative to that position: the lows, and then the highs. */
    private double[] relative(Body body, double[] at) {
        double[] core = new double[6];
        for (int axis = 0; axis < scene.dimensions; axis++) {
            double low = body.low()[axis] - at[axis];
            double shift = world.period == 0 ? 0 : Math.rint(low / world.period) * world.period;
            core[axis] = low - shift;
            core[3 + axis] = body.high()[axis] - at[axis] - shift;
        }
        return core;
    }

    private static double distance(double[] core, double[] by, double fraction) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            double gap = Math.max(0, Math.max(core[axis] - by[axis] * fraction, by[axis] * fraction - core[3 + axis]));
            sum += gap * gap;
        }
        return Math.sqrt(sum);
    }

    /**
     * The distance to a box is convex along a line, so a ternary search finds its least, and bisection the first touch.
     */
    private static double firstTouch(double[] core, double[] by, double reach) {
        if (distance(core, by, 0) <= reach) {
            return 0;
        }
        for (int axis = 0; axis < 3; axis++) {
            if (core[axis] - reach > Math.max(0, by[axis]) || core[3 + axis] + reach < Math.min(0, by[axis])) {
                return MISS;
            }
        }
        double low = 0;
        double high = 1;
        for (int round = 0; round < 90 && distance(core, by, high) > reach; round++) {
            double third = (high - low) / 3;
            if (distance(core, by, low + third) <= distance(core, by, high - third)) {
                high -= third;
            } else {
                low += third;
            }
        }
        if (distance(core, by, high) > reach) {
            return MISS;
        }
        low = 0;
        for (int round = 0; round < 60; round++) {
            double middle = (low + high) / 2;
            if (distance(core, by, middle) <= reach) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return high;
    }

    private static int[] firstHits(double[] fractions, int k) {
        return IntStream.range(0, COUNT)
                .filter(id -> fractions[id] <= 1)
                .boxed()
                .sorted(Comparator.comparingDouble(id -> fractions[id]))
                .limit(k)
                .mapToInt(id -> id)
                .toArray();
    }

    @ParameterizedTest
    @EnumSource
    void raysMatchABruteForce(World chosen) {
        int[] out = new int[COUNT];
        float[] fractions = new float[COUNT];
        int[] total = {0};
        inEveryLayout(chosen, Scale.size(40, 2000), trial -> {
            double[] from = spot(trial);
            // On a torus the ray is short enough to meet only the nearest image. Elsewhere it may join two islands.
            boolean isLong = world.period == 0 && trial % 4 == 0 && Math.abs(world.islands[0]) < 1e9;
            double[] to = isLong ? spot(trial + 1) : plus(from, draw(0, world.period == 0 ? 12 : 4));
            double[] by = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
            double radius = random.nextBoolean() ? 0 : random.nextDouble(0.5);
            double[] exact = Arrays.stream(bodies)
                    .mapToDouble(body -> firstTouch(relative(body, from), by, radius + body.radius()))
                    .toArray();
            int k = random.nextBoolean() ? 2 : COUNT;
            int count = scene.ray(from, to, radius, out, fractions, k);
            assertArrayEquals(firstHits(exact, k), Arrays.copyOf(out, count));
            for (int i = 0; i < count; i++) {
                assertEquals(exact[out[i]], fractions[i], world.period == 0 ? 1e-7 : 1e-5);
            }
            total[0] += count;
        });
        assertTrue(total[0] > 50, "rays hit");
    }

    @Test
    void aRayRanksHitsThatAFloatCannotTellApart() {
        try (var grid = new DoubleGrid2D(4e7, 4e7, 16, 8)) {
            for (int id = 0; id < 8; id++) {
                int pair = id / 2;
                grid.insert(id, 3e7 - pair * 1e-3, 5);
            }
            int[] out = new int[5];
            assertEquals(5, grid.newReader().queryRay(0, 5, 4e7, 5, 0, out, new float[5], 5));
            assertArrayEquals(new int[] {6, 7, 4, 5, 2}, out);
        }
    }

    @ParameterizedTest
    @EnumSource
    void castsMissNoEntry(World chosen) {
        var hits = new CastHits(6);
        int[] total = {0};
        inEveryLayout(chosen, Scale.size(60, 3000), trial -> {
            // On a torus, some movers are a thousand laps away from the entries.
            double[] at = plus(spot(trial), trial % 5 == 0 ? 1000 * world.period : 0);
            Body mover = Body.around(at, trial % 7 == 0 ? 0 : random.nextDouble(0.5), random.nextBoolean());
            double[] by = draw(0, random.nextBoolean() ? 1 : 60);
            if (world.period == 0 && trial % 4 == 0) {
                double[] to = spot(trial + 1);
                Arrays.setAll(by, axis -> to[axis] - at[axis]);
            }
            int count = scene.cast(mover, by, hits);
            double[] exact = IntStream.range(0, COUNT)
                    .mapToDouble(Internals.lastCast(scene.reader)::firstHit)
                    .toArray();
            assertArrayEquals(
                    firstHits(exact, 6), IntStream.range(0, count).map(hits::id).toArray());
            total[0] += count;
        });
        assertTrue(total[0] > 100, "casts hit");
    }

    /** How deep a mover is in the entry that it is deepest in. It is negative if it touches none. */
    private double depth(double[] at, double half, boolean isBall) {
        double deepest = -MISS;
        for (Body body : bodies) {
            double[] core = relative(body, at);
            double inside = MISS;
            for (int axis = 0; axis < scene.dimensions; axis++) {
                core[axis] -= isBall ? 0 : half;
                core[3 + axis] += isBall ? 0 : half;
                inside = Math.min(inside, Math.min(-core[axis], core[3 + axis]));
            }
            double inCore = inside > 0 ? inside : -distance(core, at, 0);
            deepest = Math.max(deepest, inCore + body.radius() + (isBall ? half : 0));
        }
        return deepest;
    }

    @ParameterizedTest
    @EnumSource
    void slidesStayOutOfEveryEntryAndTurnWhereCastsHit(World chosen) {
        var slide = new Slide();
        var hits = new CastHits(1);
        int[] turned = {0};
        inEveryLayout(chosen, Scale.size(15, 1000), trial -> {
            double[] at = spot(trial);
            double half = trial % 5 == 0 ? 0 : random.nextDouble(0.1, 0.4);
            boolean isBall = random.nextBoolean();
            double[] by = draw(0, trial % 4 == 0 ? 20 : 1);
            if (depth(at, half, isBall) > 0) {
                return;
            }
            for (int frame = 0; frame < 8; frame++) {
                Body mover = Body.around(at, half, isBall);
                boolean isFree = depth(at, half, isBall) < 0;
                int count = scene.slide(mover, by, slide);
                assertTrue(!isFree || (count > 0) == (scene.cast(mover, by, hits) > 0));
                at = plus(at, FarScene.motionOf(slide));
                double largest = Math.max(
                        world.period, Arrays.stream(at).map(Math::abs).max().orElseThrow());
                double depth = depth(at, half, isBall);
                assertTrue(depth <= FarScene.tolerance(2 * half, largest), depth + " deep");
                turned[0] += count;
            }
        });
        assertTrue(turned[0] > 20, "slides hit");
    }
}
