package io.offgrid.support;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.DoubleGrid3D;
import io.offgrid.DoubleReader2D;
import io.offgrid.DoubleReader3D;
import io.offgrid.GridReader;
import io.offgrid.InterestSet;
import io.offgrid.support.DoubleOracle.Line;
import io.offgrid.support.DoubleOracle.Thing;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Random queries on a grid in double, each compared with the oracle. */
final class DoubleQueryChecks {
    private static final double ENDLESS = Double.POSITIVE_INFINITY;

    private final DoubleGame game;
    private final DoubleOracle oracle;
    private final GridReader reader;

    // The reader is one of these two, and the other is null.
    private final DoubleReader2D flat;
    private final DoubleReader3D solid;

    private final InterestSet interest;
    private final int interestCapacity;

    /** The generation of each id that the observer sees. */
    private final Map<Integer, Integer> visible = new TreeMap<>();

    private int historyChanges;
    private IntPredicate passes;

    DoubleQueryChecks(DoubleGame game) {
        this.game = game;
        oracle = game.oracle;
        reader = game.grid.newReader();
        flat = reader instanceof DoubleReader2D it ? it : null;
        solid = reader instanceof DoubleReader3D it ? it : null;
        boolean isNearestFirst = game.oneIn(2);
        interestCapacity = isNearestFirst ? (int) game.pick(1, 3, 20) : oracle.things.length;
        interest = isNearestFirst ? InterestSet.nearestFirst(interestCapacity) : new InterestSet(interestCapacity);
    }

    void checkOne() {
        int mask = game.anyMask();
        int excluded = game.oneIn(2) ? game.anyId() : -1;
        IntPredicate filter = game.oneIn(4) ? id -> id % 3 != 0 : null;
        reader.setLayerMask(mask);
        reader.setExcluded(excluded);
        reader.setFilter(filter);
        passes = id -> (oracle.layers[id] & mask) != 0 && id != excluded && (filter == null || filter.test(id));
        double[] at = game.anyPosition();
        int other = game.anyId();
        double distance = oracle.things[other] == null || game.oneIn(3)
                ? game.anyLength()
                : Math.abs(game.nudged(oracle.distance(oracle.ball(at, 0), other)));
        switch (game.random.nextInt(8)) {
            case 0 -> box(at);
            case 1 -> cell(at);
            case 2 -> cone(at, game.distanceOr(distance));
            case 3 -> nearest(at, game.pick(game.distanceOr(distance), ENDLESS));
            case 4 -> convex(at);
            case 5 -> interest(at, game.distanceOr(distance));
            case 6 -> cellsUnder(at);
            default -> radius(at, game.distanceOr(distance));
        }
    }

    /** Also checks that a tight array gets a prefix of the same answer. */
    private int[] answer(ToIntFunction<int[]> query) {
        int[] roomy = new int[oracle.things.length + 20];
        int count = query.applyAsInt(roomy);
        assertFalse(reader.overflowed());
        int[] tight = new int[(int) game.pick(count, count / 2.0, Math.max(0, count - 1), 0)];
        assertEquals(tight.length, query.applyAsInt(tight));
        assertArrayEquals(Arrays.copyOf(roomy, tight.length), tight, "prefix");
        assertEquals(tight.length < count, reader.overflowed(), "overflow");
        return Arrays.stream(roomy, 0, count).sorted().toArray();
    }

    private boolean finds(String name, IntPredicate matches, ToIntFunction<int[]> query) {
        int[] expected = oracle.ids(passes.and(matches));
        assertArrayEquals(expected, answer(query), name);
        return expected.length > 0;
    }

    /** For shapes that the oracle decides only roughly. Between the two tests, any answer is right. */
    private void findsBetween(String name, IntPredicate must, IntPredicate may, ToIntFunction<int[]> query) {
        int[] found = answer(query);
        IntPredicate isFound = id -> Arrays.binarySearch(found, id) >= 0;
        assertArrayEquals(oracle.ids(passes.and(must.or(may.and(isFound)))), found, name);
    }

    private void radius(double[] p, double radius) {
        Thing point = oracle.ball(p, 0);
        boolean hasAny = finds(
                "radius",
                id -> oracle.within(point, radius, id),
                out -> flat != null
                        ? flat.queryRadius(p[0], p[1], radius, out)
                        : solid.queryRadius(p[0], p[1], p[2], radius, out));
        assertEquals(
                hasAny,
                flat != null ? flat.anyInRadius(p[0], p[1], radius) : solid.anyInRadius(p[0], p[1], p[2], radius),
                "any in radius");
    }

    private void box(double[] corner) {
        double[] other = game.anyPosition();
        double[] a = oracle.vector(d -> game.oneIn(20) ? -ENDLESS : Math.min(corner[d], other[d]));
        double[] b = oracle.vector(d -> game.oneIn(20) ? ENDLESS : Math.max(corner[d], other[d]));
        Thing box = oracle.box(a, b);
        boolean hasAny = finds(
                "box",
                id -> oracle.overlaps(box, id),
                out -> flat != null
                        ? flat.queryBox(a[0], a[1], b[0], b[1], out)
                        : solid.queryBox(a[0], a[1], a[2], b[0], b[1], b[2], out));
        assertEquals(
                hasAny,
                flat != null
                        ? flat.anyInBox(a[0], a[1], b[0], b[1])
                        : solid.anyInBox(a[0], a[1], a[2], b[0], b[1], b[2]),
                "any in box");
    }

    private int cellOf(int d, double at) {
        return d == 0 ? game.grid.cellX(at) : d == 1 ? game.grid.cellY(at) : ((DoubleGrid3D) game.grid).cellZ(at);
    }

    private Thing cellBox(double[] cell) {
        int last = (1 << 30) - 1;
        return oracle.box(
                oracle.vector(d -> cell[d] == -last ? -ENDLESS : game.lines[d].min() + cell[d] * game.cellSize),
                oracle.vector(d -> {
                    Line line = game.lines[d];
                    double end = cell[d] == last ? ENDLESS : line.min() + (cell[d] + 1) * game.cellSize;
                    return Math.nextDown(line.wraps() ? Math.min(end, line.max()) : end);
                }));
    }

    private void cell(double[] p) {
        Thing cell = cellBox(oracle.vector(d -> cellOf(d, p[d])));
        assertTrue(oracle.onEveryAxis(d -> oracle.gap(cell, oracle.ball(p, 0), d) == 0), "a position lies in its cell");
        finds(
                "cell",
                id -> oracle.overlaps(cell, id),
                out -> flat != null ? flat.queryCell(p[0], p[1], out) : solid.queryCell(p[0], p[1], p[2], out));
    }

    /**
     * Every listed cell touches the shape, and the cell of a point in the shape is listed if it lies within the axes.
     */
    private void cellsUnder(double[] p) {
        double size = game.cellSize * game.random.nextDouble(2);
        boolean isBall = game.oneIn(2);
        double[] q = oracle.vector(d -> isBall ? p[d] : p[d] + size);
        Thing shape = isBall ? oracle.ball(p, size) : oracle.box(p, q);
        int[] out = new int[3000];
        int count = isBall
                ? flat != null
                        ? flat.cellsUnderCircle(p[0], p[1], size, out)
                        : solid.cellsUnderSphere(p[0], p[1], p[2], size, out)
                : flat != null
                        ? flat.cellsUnderBox(p[0], p[1], q[0], q[1], out)
                        : solid.cellsUnderBox(p[0], p[1], p[2], q[0], q[1], q[2], out);
        double[] inside = oracle.vector(d -> isBall ? p[d] + size * game.pick(-0.5, 0, 0.5) : game.pick(p[d], q[d]));
        double[] wanted = oracle.vector(d -> cellOf(d, inside[d]));
        boolean isListed = false;
        for (int i = 0; i < count; i++) {
            int at = i * p.length;
            double[] cell = oracle.vector(d -> out[at + d]);
            isListed |= Arrays.equals(cell, wanted);
            double gap = Math.sqrt(oracle.sum(d -> Math.pow(oracle.gap(shape, cellBox(cell), d), 2)));
            assertTrue(gap <= (isBall ? size + rounding(p) : 0), "a listed cell touches the shape");
        }
        assertTrue(
                isListed
                        || reader.overflowed()
                        || !oracle.onEveryAxis(d -> {
                            Line line = game.lines[d];
                            return line.wraps()
                                    || line.min() == line.max()
                                    || (line.min() <= inside[d] && inside[d] < line.max());
                        }),
                "a cell under the shape is listed");
    }

    /** More than a few steps in double round by, near a position. */
    private double rounding(double[] p) {
        return 64
                * Math.ulp(game.cellSize
                        + oracle.sum(d -> Math.abs(p[d])
                                + (game.lines[d].wraps()
                                        ? Math.abs(game.lines[d].min()) + game.lines[d].period()
                                        : 0)));
    }

    private void cone(double[] p, double range) {
        double[] v = oracle.vector(d -> d == 0 ? game.pick(-1, 2) : game.pick(0, game.random.nextDouble(-3, 3)));
        double cos = game.pick(-1, 0, 0.5, 0.99, game.random.nextDouble(-1, 1));
        IntPredicate inRange = id -> oracle.within(oracle.ball(p, 0), range, id);
        findsBetween(
                "cone",
                inRange.and(id -> sees(p, v, cos, oracle.things[id], false)),
                inRange.and(id -> sees(p, v, cos, oracle.things[id], true)),
                out -> flat != null
                        ? flat.queryCone(p[0], p[1], v[0], v[1], cos, range, out)
                        : solid.queryCone(p[0], p[1], p[2], v[0], v[1], v[2], cos, range, out));
    }

    /** Whether a cone surely sees a ball within a thing, or may see a ball around it. */
    private boolean sees(double[] apex, double[] direction, double cos, Thing thing, boolean isAround) {
        double[] offset = oracle.vector(d -> game.lines[d].delta(apex[d], thing.center[d]));
        double distance = Math.sqrt(oracle.sum(d -> offset[d] * offset[d]));
        double doubt = thing.isPoint() ? 0 : rounding(thing.center) + rounding(apex);
        double radius = thing.radius + (isAround ? oracle.sum(d -> thing.halfSize[d]) + doubt : -doubt);
        if (!thing.isPoint()
                && !oracle.onEveryAxis(d -> Math.abs(offset[d]) + Math.abs(radius) < game.lines[d].period() / 2)) {
            return isAround;
        }
        if (distance <= Math.abs(radius) || distance < 1e-100) {
            return isAround || radius > distance;
        }
        double length = Math.sqrt(oracle.sum(d -> direction[d] * direction[d]));
        double angle = Math.acos(Math.clamp(oracle.sum(d -> offset[d] * direction[d]) / distance / length, -1, 1));
        return angle - Math.asin(radius / distance) <= Math.acos(cos) + (isAround ? 1e-6 : -1e-6);
    }

    /** A box of planes. Without wrapped axes a slanted plane cuts it, and points are decided exactly. */
    private void convex(double[] corner) {
        double[] other = game.anyPosition();
        double[] low = oracle.vector(d -> Math.min(corner[d], other[d]));
        double[] high =
                oracle.vector(d -> Math.min(Math.max(corner[d], other[d]), low[d] + 0.9 * game.lines[d].period()));
        boolean wraps = !oracle.onEveryAxis(d -> !game.lines[d].wraps());
        double[] normal = oracle.vector(d -> wraps ? 0 : game.random.nextDouble(-1, 1));
        double constant = -oracle.sum(d -> normal[d] * corner[d]);
        int stride = low.length + 1;
        int count = 2 * low.length + (wraps ? 0 : 1);
        double[] planes = Arrays.copyOf(normal, (2 * low.length + 1) * stride);
        planes[low.length] = constant;
        for (int d = 0; d < low.length; d++) {
            int at = (2 * d + (wraps ? 0 : 1)) * stride;
            planes[at + d] = 1;
            planes[at + low.length] = -low[d];
            planes[at + stride + d] = -1;
            planes[at + stride + low.length] = high[d];
        }
        IntPredicate[] tests = new IntPredicate[2];
        Arrays.setAll(tests, isAround -> id -> {
            Thing thing = oracle.things[id];
            double doubt = thing.isPoint() && !wraps ? 0 : rounding(thing.center) + rounding(low) + rounding(high);
            double size = thing.radius + oracle.sum(d -> thing.halfSize[d]);
            double grown = isAround == 1 ? doubt + 1e-4 * size : -doubt;
            Thing region = oracle.box(oracle.vector(d -> low[d] - grown), oracle.vector(d -> high[d] + grown));
            double value = oracle.sum(d -> normal[d] * thing.center[d]) + constant;
            return oracle.onEveryAxis(d -> region.min[d] <= region.max[d])
                    && oracle.overlaps(region, id)
                    && (wraps || value + 2 * grown + (isAround == 1 ? 2 * size : -2 * size) >= 0);
        });
        findsBetween(
                "convex",
                tests[0],
                tests[1],
                out -> flat != null ? flat.queryConvex(planes, count, out) : solid.queryConvex(planes, count, out));
    }

    private void nearest(double[] p, double limit) {
        Thing point = oracle.ball(p, 0);
        int k = (int) game.pick(1, 1, 3, 8, 40);
        int[] ids = new int[k];
        float[] distances = new float[k];
        int count = flat != null
                ? flat.queryNearest(p[0], p[1], limit, ids, distances, k)
                : solid.queryNearest(p[0], p[1], p[2], limit, ids, distances, k);
        assertNearest(
                oracle,
                point,
                oracle.ids(passes.and(id -> oracle.within(point, limit, id))),
                Arrays.copyOf(ids, count),
                distances);
    }

    static void assertNearest(DoubleOracle oracle, Thing from, int[] candidates, int[] ids, float[] distances) {
        int[] expected = Arrays.stream(candidates)
                .mapToObj(id -> Map.entry(id, oracle.distance(from, id)))
                .sorted(Map.Entry.comparingByValue())
                .limit(distances.length)
                .mapToInt(Map.Entry::getKey)
                .toArray();
        assertArrayEquals(expected, ids, "nearest");
        for (int i = 0; i < ids.length; i++) {
            assertEquals((float) oracle.distance(from, ids[i]), distances[i], "distance");
        }
    }

    /** A plain set has room for all, so the rule of a nearest-first set holds for both. */
    private void interest(double[] p, double enter) {
        if (historyChanges != game.historyChanges) {
            historyChanges = game.historyChanges;
            interest.clear();
            visible.clear();
        }
        Thing observer = oracle.ball(p, 0);
        double leave = enter * game.pick(1, 1.2, 5);
        if (flat != null) {
            flat.updateInterest(interest, p[0], p[1], enter, leave);
        } else {
            solid.updateInterest(interest, p[0], p[1], p[2], enter, leave);
        }
        int before = visible.size();
        visible.entrySet().removeIf(seen -> {
            int id = seen.getKey();
            return oracle.things[id] == null
                    || oracle.generations[id] != seen.getValue()
                    || !passes.test(id)
                    || !oracle.within(observer, leave, id);
        });
        int[] due = oracle.ids(passes.and(id -> !visible.containsKey(id) && oracle.within(observer, enter, id)));
        Comparator<Integer> byDistance = Comparator.comparingDouble(id -> oracle.distance(observer, id));
        for (int id : Arrays.stream(due).boxed().sorted(byDistance).toList()) {
            if (visible.size() == interestCapacity) {
                int farthest = Collections.max(visible.keySet(), byDistance.thenComparing(Comparator.reverseOrder()));
                if (!(oracle.distance(observer, farthest) - oracle.distance(observer, id)
                        > (leave == enter ? 0 : leave - enter))) {
                    break;
                }
                visible.remove(farthest);
            }
            visible.put(id, oracle.generations[id]);
        }
        assertEquals(
                visible.keySet().stream().toList(),
                IntStream.range(0, interest.size()).mapToObj(interest::id).toList(),
                "interest");
        assertArrayEquals(
                Arrays.stream(due).filter(visible::containsKey).toArray(),
                IntStream.range(0, interest.enteredCount())
                        .map(interest::entered)
                        .toArray(),
                "entered");
        assertEquals(before + interest.enteredCount() - visible.size(), interest.leftCount(), "left");
    }
}
