package io.offgrid.contract;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.Internals;
import io.offgrid.internal.slide.Cast;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Casts;
import io.offgrid.support.Dice;
import io.offgrid.support.RandomGame;
import io.offgrid.support.Scale;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Casts against brute force: the search against a test of every entry, and that test against signed distances. */
class CastOracleTest {
    private static final double NEAR = 1e-3;

    @Test
    void aCastFindsWhatATestOfEveryEntryDoes() {
        int found = 0;
        int worlds = Scale.size(300, 3000);
        for (int seed = 0; seed < worlds; seed++) {
            try (var game = new RandomGame(seed)) {
                for (int step = 0; step < 40; step++) {
                    game.write();
                    found += checkSearch(game, "seed " + seed + ", step " + step);
                }
            }
        }
        assertTrue(found > 16 * worlds, found + " hits");
    }

    private static int checkSearch(RandomGame game, String where) {
        Dice dice = game.dice;
        float[] min = at(game.probe(dice.cellSize));
        float[] max = at(dice.oppositeCorner(min));
        float[] target = game.probe(0);
        float[] d = new float[3];
        for (int axis = 0; axis < dice.axes.length; axis++) {
            float most = Math.min(7 * Internals.metric(dice.axes[axis]).period, Float.MAX_VALUE);
            float stretch = dice.oneIn(50) ? dice.pick(1e-30f, 1e30f) : dice.pick(0, 1, 1, 1, 2);
            d[axis] = Math.clamp((target[axis] - min[axis]) * stretch, -most, most);
        }
        int mask = game.anyMask();
        int excluded = game.anyId();
        int skipped = dice.pickInt(0, 3);
        game.any.reader.setLayerMask(mask);
        game.any.reader.setExcluded(excluded);
        game.any.reader.setFilter(skipped == 3 ? null : id -> id % 3 != 0);
        int k = dice.pickInt(1, 3, 1000);
        var hits = new CastHits(k);
        float radius = dice.oneIn(30) ? dice.pick(1e18f, Float.MIN_VALUE) : dice.bodyRadius();
        boolean isBox = dice.oneIn(2);
        if (isBox) {
            Casts.box(game.any, min, max, d, hits);
        } else {
            Casts.ball(game.any, min, radius, d, hits);
        }
        Cast cast = Internals.lastCast(game.any.reader);
        int[] passing =
                game.oracle.ids(id -> (game.oracle.layers[id] & mask) != 0 && id != excluded && id % 3 != skipped);
        double[] fractions = new double[game.grid.capacity()];
        Arrays.stream(passing).forEach(id -> fractions[id] = cast.firstHit(id));
        List<Integer> expected = Arrays.stream(passing)
                .filter(id -> fractions[id] <= 1)
                .boxed()
                .sorted(Comparator.comparingDouble(id -> fractions[id]))
                .limit(k)
                .toList();
        assertEquals(
                expected, IntStream.range(0, hits.size()).mapToObj(hits::id).toList(), where);
        for (int i = 0; i < hits.size(); i++) {
            float[] normal = Casts.normal(hits, i);
            assertEquals(fractions[hits.id(i)], hits.fraction(i), where);
            assertEquals(1, dot(normal, normal), 1e-6, where);
            assertTrue(dot(normal, d) < 0 || hits.fraction(i) == 0, where);
        }
        return hits.size();
    }

    private static double dot(float[] a, float[] b) {
        return (double) a[0] * b[0] + (double) a[1] * b[1] + (double) a[2] * b[2];
    }

    /** A box or a ball. */
    private record Solid(List<Float> min, List<Float> max, float radius) {
        static Solid random(SplittableRandom random) {
            boolean isBall = random.nextBoolean();
            var min = List.of(random.nextFloat(-4, 4), random.nextFloat(-4, 4), random.nextFloat(-2, 2));
            var max = min.stream()
                    .map(low -> isBall ? low : low + random.nextFloat(3))
                    .toList();
            return new Solid(min, max, isBall ? random.nextFloat(0.2f, 3) : 0);
        }

        float[] low() {
            return at(min.get(0), min.get(1), min.get(2));
        }

        float[] high() {
            return at(max.get(0), max.get(1), max.get(2));
        }

        /** Negative when they overlap, after this one has moved by {@code s * u + t * v}. */
        double distanceTo(Solid other, int dimensions, double s, float[] u, double t, float[] v) {
            double squared = 0;
            double widest = Double.NEGATIVE_INFINITY;
            for (int d = 0; d < dimensions; d++) {
                double shift = s * u[d] + t * v[d];
                double gap = Math.max(other.min.get(d) - (max.get(d) + shift), min.get(d) + shift - other.max.get(d));
                squared += gap > 0 ? gap * gap : 0;
                widest = Math.max(widest, gap);
            }
            return (widest > 0 ? Math.sqrt(squared) : widest) - radius - other.radius;
        }
    }

    private static double leastOfConvex(DoubleUnaryOperator function) {
        double low = 0;
        double high = 1;
        while (high - low > 1e-7) {
            double third = (high - low) / 3;
            if (function.applyAsDouble(low + third) <= function.applyAsDouble(high - third)) {
                high -= third;
            } else {
                low += third;
            }
        }
        return function.applyAsDouble(low);
    }

    @Test
    void hitsAndNormalsAgreeWithSignedDistances() {
        var random = new SplittableRandom(1);
        var hits = new CastHits(1);
        for (int dimensions = 2; dimensions <= 3; dimensions++) {
            var builder = AnyGrid.builder(dimensions, Axis.unbounded());
            try (var any = new AnyGrid(builder.capacity(1).cellSize(2).bodies().build())) {
                int found = 0;
                for (int trial = 0; trial < Scale.size(15_000, 150_000); trial++) {
                    found += checkPair(any, random, hits, dimensions + "D, trial " + trial);
                }
                assertTrue(found > Scale.size(15_000, 150_000) / 10, found + " hits");
            }
        }
    }

    private static int checkPair(AnyGrid any, SplittableRandom random, CastHits hits, String where) {
        Solid entry = Solid.random(random);
        Solid mover = Solid.random(random);
        float[] d = new float[3];
        for (int axis = 0; axis < any.dimensions; axis++) {
            d[axis] = random.nextInt(5) == 0 ? 0 : random.nextFloat(-9, 9);
        }
        if (entry.radius > 0) {
            any.insertBall(0, entry.low(), entry.radius);
        } else {
            any.insertBox(0, entry.low(), entry.high());
        }
        int count = mover.radius > 0
                ? Casts.ball(any, mover.low(), mover.radius, d, hits)
                : Casts.box(any, mover.low(), mover.high(), d, hits);
        DoubleUnaryOperator distance = t -> mover.distanceTo(entry, any.dimensions, t, d, 0, d);
        double start = distance.applyAsDouble(0);
        if (count == 0) {
            assertTrue(leastOfConvex(distance) > -NEAR, where);
            return 0;
        }
        float fraction = hits.fraction(0);
        double there = distance.applyAsDouble(fraction);
        assertEquals(Math.min(start, 0), there, NEAR, where);
        assertTrue(start < 0 || distance.applyAsDouble(fraction + 1e-6) < there + 1e-7, where);
        double backedOff = mover.distanceTo(entry, any.dimensions, fraction, d, 1, Casts.normal(hits, 0));
        assertTrue(backedOff - there > 1 - NEAR, where + ": the normal is the fastest way out");
        return 1;
    }
}
