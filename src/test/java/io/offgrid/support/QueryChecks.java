package io.offgrid.support;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.InterestSet;
import io.offgrid.Internals;
import io.offgrid.internal.geometry.PublicCells;
import io.offgrid.internal.query.Ray;
import io.offgrid.support.Oracle.Thing;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Random queries with random filters, each compared with the oracle. */
public final class QueryChecks {
    private final RandomGame game;
    private final Dice dice;
    private final Oracle oracle;
    private final AnyGrid any;
    private final InterestSet interest;
    private final int interestCapacity;
    private final boolean isNearestFirst;
    /** The generation of each id that the observer sees. */
    private final Map<Integer, Integer> visible = new TreeMap<>();

    private IntPredicate passes;

    public QueryChecks(RandomGame game) {
        this.game = game;
        dice = game.dice;
        oracle = game.oracle;
        any = game.any;
        interestCapacity = dice.pickInt(1, 3, 40, 1000);
        isNearestFirst = dice.oneIn(2);
        interest = isNearestFirst ? InterestSet.nearestFirst(interestCapacity) : new InterestSet(interestCapacity);
    }

    public void checkInterest(float[] at, float enter) {
        chooseFilters();
        interest(at, enter);
    }

    public void checkOne() {
        chooseFilters();
        float distance = dice.distance();
        float[] at = game.probe(distance);
        switch (dice.random.nextInt(8)) {
            case 0 -> box(at);
            case 1 -> cell(at);
            case 2 -> cone(at, distance);
            case 3 -> nearest(at, dice.oneIn(2) ? distance : Float.POSITIVE_INFINITY);
            case 4 -> ray(at, dice.oneIn(3) ? distance : dice.pick(0, dice.cellSize / 3));
            case 5 -> interest(at, distance);
            default -> radius(at, distance);
        }
    }

    private void radius(float[] at, float distance) {
        IntPredicate matches = id -> oracle.within(Thing.ball(at, 0), distance, id);
        collects("radius", matches, out -> any.radius(at, distance, out));
        tellsWhetherAny("any in radius", matches, () -> any.anyInRadius(at, distance));
    }

    private void tellsWhetherAny(String query, IntPredicate matches, BooleanSupplier run) {
        long overflows = any.reader.overflowCount();
        assertEquals(oracle.ids(passes.and(matches)).length > 0, run.getAsBoolean(), query);
        assertFalse(any.reader.overflowed(), query);
        assertEquals(overflows, any.reader.overflowCount(), query);
    }

    private void chooseFilters() {
        any.reader.resetFilters();
        passes = id -> oracle.layers[id] != 0;
        if (dice.oneIn(2)) {
            int mask = game.anyMask();
            int excluded = dice.oneIn(2) ? game.anyId() : -1;
            IntPredicate predicate = dice.oneIn(2) ? id -> id % 3 != 0 : null;
            any.reader.setLayerMask(mask);
            any.reader.setExcluded(excluded);
            any.reader.setFilter(predicate);
            passes = id ->
                    (oracle.layers[id] & mask) != 0 && id != excluded && (predicate == null || predicate.test(id));
        }
    }

    /** Checks the set with room to spare, and then that a tight buffer gets a prefix of the same answer. */
    private void collects(String query, IntPredicate matches, ToIntFunction<int[]> run) {
        int[] expected = oracle.ids(passes.and(matches));
        int[] roomy = new int[expected.length + 300];
        assertArrayEquals(expected, AnyGrid.sorted(roomy, run.applyAsInt(roomy)), query);
        assertFalse(any.reader.overflowed());

        long overflows = any.reader.overflowCount();
        int[] tight = new int[Math.max(0, expected.length - dice.pickInt(0, 1, expected.length / 2, expected.length))];
        assertEquals(tight.length, run.applyAsInt(tight));
        assertArrayEquals(Arrays.copyOf(roomy, tight.length), tight);
        assertEquals(tight.length < expected.length, any.reader.overflowed());
        assertEquals(overflows + (tight.length < expected.length ? 1 : 0), any.reader.overflowCount());
    }

    private void box(float[] corner) {
        float[] other = dice.oneIn(2) ? game.probe(0) : dice.near(corner, 3 * dice.cellSize);
        float[] min = corner.clone();
        float[] max = corner.clone();
        for (int d = 0; d < min.length; d++) {
            min[d] = dice.oneIn(20) ? Float.NEGATIVE_INFINITY : Math.min(corner[d], other[d]);
            max[d] = dice.oneIn(20) ? Float.POSITIVE_INFINITY : Math.max(corner[d], other[d]);
        }
        IntPredicate matches = id -> oracle.overlaps(Thing.box(min, max), id);
        collects("box", matches, out -> any.box(min, max, out));
        tellsWhetherAny("any in box", matches, () -> any.anyInBox(min, max));
    }

    private void cell(float[] at) {
        int[] cell = any.cellOf(at);
        float[] min = at.clone();
        float[] max = at.clone();
        for (int d = 0; d < at.length; d++) {
            Axis axis = dice.axes[d];
            float end = cell[d] == PublicCells.MAX ? Float.POSITIVE_INFINITY : dice.edge(d, cell[d] + 1);
            min[d] = cell[d] == -PublicCells.MAX ? Float.NEGATIVE_INFINITY : dice.edge(d, cell[d]);
            max[d] = Math.nextDown(Internals.metric(axis).wraps ? Math.min(end, Internals.metric(axis).max) : end);
            assertTrue(min[d] <= axis.wrap(at[d]) && axis.wrap(at[d]) <= max[d], "a position lies in its cell");
        }
        collects("cell", id -> oracle.overlaps(Thing.box(min, max), id), out -> any.cell(at, out));
    }

    private void cone(float[] apex, float range) {
        float[] direction = dice.near(new float[apex.length], 3);
        direction[dice.random.nextInt(apex.length)] = dice.pick(-1, 2);
        float cos = dice.pick(-1, 1, 0, 0.5f, dice.random.nextFloat(-1, 1));
        int[] all = new int[oracle.things.length];
        int[] answer = AnyGrid.sorted(all, any.cone(apex, direction, cos, range, all));
        var rule = new ConeRule(any, oracle, apex, direction, cos, range);
        collects("cone", rule.expected(answer), out -> any.cone(apex, direction, cos, range, out));
    }

    private void nearest(float[] at, float maxDistance) {
        Thing point = Thing.ball(at, 0);
        int k = dice.pickInt(0, 1, 1, 3, 8, 40, 1000);
        int[] ids = new int[k + 1];
        float[] distances = new float[k];
        int count = any.nearest(at, maxDistance, ids, distances, k);
        ranks(
                "nearest",
                id -> oracle.within(point, maxDistance, id),
                id -> oracle.distance(point, id),
                Arrays.copyOf(ids, count),
                distances);
    }

    /** Checks the walk against a test of every entry. {@code GridReaderRayTest} checks that test. */
    private void ray(float[] from, float radius) {
        float[] to = dice.oneIn(2) ? game.probe(0) : dice.near(from, dice.cellSize * dice.pick(0, 3, 30));
        for (int d = 0; d < to.length; d++) {
            to[d] = Math.abs(to[d] - from[d]) > 4 * Internals.metric(dice.axes[d]).period ? from[d] : to[d];
        }
        int k = dice.pickInt(0, 1, 1, 3, 1000);
        int[] ids = new int[k];
        float[] fractions = new float[k];
        int count = any.ray(from, to, radius, ids, fractions, k);

        Ray ray = new Ray(Internals.store(any.grid));
        ray.set(from[0], from[1], AnyGrid.at(from)[2], to[0], to[1], AnyGrid.at(to)[2], radius);
        IntToDoubleFunction fraction = id -> (float) ray.firstHit(id);
        ranks("ray", id -> fraction.applyAsDouble(id) <= 1, fraction, Arrays.copyOf(ids, count), fractions);

        any.reader.setRayTest(QueryChecks::delayed);
        count = any.ray(from, to, radius, ids, fractions, k);
        any.reader.setRayTest(null);
        IntToDoubleFunction refined = id -> delayed(id, (float) ray.firstHit(id));
        ranks("ray test", id -> refined.applyAsDouble(id) <= 1, refined, Arrays.copyOf(ids, count), fractions);
    }

    /** A ray test that keeps some hits, puts others off so that they change places or tie, and misses the rest. */
    private static float delayed(int id, float boundsFraction) {
        return switch (id % 5) {
            case 0 -> boundsFraction;
            case 1 -> boundsFraction + 0.01f * (id % 37);
            case 2 -> Math.max(boundsFraction, 0.75f);
            case 3 -> Math.max(boundsFraction, 1);
            default -> Float.POSITIVE_INFINITY;
        };
    }

    private void ranks(String query, IntPredicate matches, IntToDoubleFunction key, int[] ids, float[] keys) {
        int[] expected = Arrays.stream(oracle.ids(passes.and(matches)))
                .mapToObj(id -> Map.entry(id, key.applyAsDouble(id)))
                .sorted(Comparator.comparingDouble(Map.Entry::getValue))
                .limit(keys.length)
                .mapToInt(Map.Entry::getKey)
                .toArray();
        assertArrayEquals(expected, ids, query);
        for (int i = 0; i < ids.length; i++) {
            assertEquals(key.applyAsDouble(ids[i]), keys[i], query);
        }
        assertFalse(any.reader.overflowed());
    }

    private void interest(float[] at, float enter) {
        Thing observer = Thing.ball(at, 0);
        float leave = enter * dice.pick(1, 1.2f, 5);
        any.interest(interest, at, enter, leave);

        Set<Integer> left = new TreeSet<>(visible.keySet());
        left.removeIf(id -> oracle.things[id] != null
                && oracle.generations[id] == visible.get(id)
                && passes.test(id)
                && oracle.within(observer, leave, id));
        visible.keySet().removeAll(left);

        int[] inRange = oracle.ids(passes.and(id -> oracle.within(observer, enter, id)));
        int[] due =
                Arrays.stream(inRange).filter(id -> !visible.containsKey(id)).toArray();
        int[] entered = IntStream.range(0, interest.enteredCount())
                .map(interest::entered)
                .toArray();
        if (isNearestFirst) {
            assertArrayEquals(admitNearest(observer, due, leave == enter ? 0 : leave - enter, left), entered);
        } else {
            assertEquals(Math.min(due.length, interestCapacity - visible.size()), entered.length);
            assertArrayEquals(Arrays.stream(due).filter(interest::contains).toArray(), entered);
        }
        assertEquals(
                List.copyOf(left),
                IntStream.range(0, interest.leftCount())
                        .mapToObj(interest::left)
                        .toList());
        assertEquals(!Arrays.stream(inRange).allMatch(interest::contains), interest.overflowed());
        assertEquals(interest.overflowed(), any.reader.overflowed());
        Arrays.stream(entered).forEach(id -> visible.put(id, oracle.generations[id]));
        assertEquals(
                visible.keySet().stream().toList(),
                IntStream.range(0, interest.size()).mapToObj(interest::id).toList());
    }

    /** Lets the newcomers in one at a time, nearest first, and returns those that stay in. */
    private int[] admitNearest(Thing observer, int[] due, float margin, Set<Integer> left) {
        Comparator<Integer> byDistance = Comparator.comparingDouble(id -> oracle.distance(observer, id));
        for (int id : Arrays.stream(due).boxed().sorted(byDistance).toList()) {
            if (visible.size() == interestCapacity) {
                int farthest = Collections.max(visible.keySet(), byDistance.thenComparing(Comparator.reverseOrder()));
                if (!(oracle.distance(observer, farthest) - oracle.distance(observer, id) > margin)) {
                    break;
                }
                visible.remove(farthest);
                left.add(farthest);
            }
            visible.put(id, oracle.generations[id]);
        }
        return Arrays.stream(due).filter(visible::containsKey).toArray();
    }
}
