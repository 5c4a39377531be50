package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.Internals;
import io.offgrid.NeighborSweep;
import io.offgrid.PairCursor;
import io.offgrid.WorkerPool;
import io.offgrid.internal.geometry.CellAxis;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.query.Ray;
import io.offgrid.internal.store.Invariants;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Casts;
import io.offgrid.support.ConeRule;
import io.offgrid.support.ConvexRule;
import io.offgrid.support.Dice;
import io.offgrid.support.Oracle;
import io.offgrid.support.Oracle.Thing;
import io.offgrid.support.Scale;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;

/** Brute force again, on worlds large and uneven enough for the plans that those of {@link OracleTest} seldom reach. */
public class LargeWorldTest {
    private static final int WORLDS = 20;

    /** The {@link #hash} of those worlds. The suite runs under both kernels, so each must give this order. */
    private static final long GOLDEN = -4058219140762251964L;

    private enum Plan {
        DIRECT,
        REFINED,
        COARSENED,
        TRIMMED,
        HASHED_WITH_PYRAMID,
        HASHED_WITHOUT_PYRAMID,
        HASHED_IN_LARGER_CELLS,
        SEVERAL_TABLES_OF_BALLS,
        SEVERAL_TABLES_OF_BOXES,
        RARE_LAYER_IN_DENSE_PYRAMID,
        RARE_LAYER_IN_SPARSE_PYRAMID,
        MORE_NEIGHBORS_THAN_A_BLOCK_HOLDS,
        PAIRS_ACROSS_A_SEAM
    }

    private final EnumSet<Plan> reached = EnumSet.noneOf(Plan.class);
    private LargeWorld world;
    private Dice dice;
    private Oracle oracle;
    private AnyGrid any;

    /** Of every result so far, in the order given. */
    private long hash;

    @Test
    void everyPlanMatchesBruteForce() {
        int worlds = Scale.size(WORLDS, 400);
        for (long seed = 0; seed < worlds || (reached.size() < Plan.values().length && seed < 10 * WORLDS); seed++) {
            try {
                if (seed < worlds || hasNewPlan(seed)) {
                    play(seed);
                }
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
            if (seed == WORLDS - 1) {
                assertEquals(GOLDEN, hash);
            }
        }
        assertEquals(Set.of(), EnumSet.complementOf(reached), "plans that no world reached");
    }

    private boolean hasNewPlan(long seed) {
        int before = reached.size();
        world = new LargeWorld(seed);
        dice = world.dice;
        try (var sorted = new AnyGrid(world.builder().build())) {
            for (int id = 0; id < world.count; id++) {
                world.write(sorted, id);
            }
            sorted.grid.pack();
            notePlans(Internals.store(sorted.grid).sorted);
        }
        return reached.size() > before
                || (world.hasHeap() && !reached.contains(Plan.MORE_NEIGHBORS_THAN_A_BLOCK_HOLDS));
    }

    @Test
    void afterPackTheOrderDependsOnNeitherHistoryNorThreads() {
        try (var workers = new WorkerPool(2)) {
            for (long seed = 0; seed < WORLDS / 2; seed++) {
                var contents = new LargeWorld(seed);
                try (var plain = new AnyGrid(contents.builder().build());
                        var used =
                                new AnyGrid(contents.builder().workers(workers).build());
                        var copy = new AnyGrid(contents.builder().build())) {
                    for (int id = 0; id < contents.count; id++) {
                        used.insert(id, contents.anywhere());
                    }
                    used.grid.pack();
                    for (int id = 0; id < contents.count; id++) {
                        contents.write(plain, id);
                        contents.write(used, contents.count - 1 - id);
                    }
                    plain.grid.pack();
                    used.grid.pack();
                    copy.grid.copyFrom(used.grid);
                    Invariants.check(copy.grid);
                    assertEquals(fingerprint(plain, seed), fingerprint(copy, seed), "seed " + seed);
                }
            }
        }
    }

    private static long fingerprint(AnyGrid any, long seed) {
        var world = new LargeWorld(seed);
        int[] out = new int[world.count];
        long hash = 0;
        for (int query = 0; query < 20; query++) {
            any.reader.setLayerMask(world.anyMask());
            int count = query % 2 == 0
                    ? any.radius(world.probe(0), world.anyDistance(), out)
                    : any.cone(world.probe(0), AnyGrid.at(1, 1, 1), 0.5f, world.anyDistance(), out);
            hash = 31 * hash + Arrays.hashCode(Arrays.copyOf(out, count));
        }
        PairCursor pairs = any.grid.newPairCursor();
        pairs.start(world.spacing);
        return 31 * hash + Arrays.hashCode(Arrays.copyOf(out, pairs.next(new int[out.length], out)));
    }

    /** On chains, then sorted, then with holes, chains and new layers. */
    public void play(long seed) {
        world = new LargeWorld(seed);
        dice = world.dice;
        oracle = world.oracle;
        try (var arena = Arena.ofConfined()) {
            any = new AnyGrid(world.builder().build(arena));
            for (int id = 0; id < world.count; id++) {
                world.write(any, id);
            }
            checkQueries(10);
            any.grid.pack();
            notePlans(Internals.store(any.grid).sorted);
            checkQueries(20);
            checkCursors();
            for (int left = dice.pickInt(5, 200, world.count); left > 0; left--) {
                change(world.anyId());
            }
            for (int id : oracle.ids(each -> oracle.layers[each] == 0)) {
                oracle.layers[id] = LargeWorld.RARE;
                any.grid.setLayers(id, LargeWorld.RARE);
            }
            Invariants.check(any.grid);
            checkQueries(10);
            if (Internals.store(any.grid).chained() < 500) { // chains are slow where the cell size is far off
                checkCursors();
            }
        }
    }

    private void change(int id) {
        oracle.things[id] = dice.oneIn(10) ? null : world.anyThing(id);
        world.write(any, id);
    }

    private void notePlans(SortedSlots runs) {
        int[] tablesOfKind = new int[ShapeKind.values().length];
        for (int index = 0; index < runs.tableCount; index++) {
            SortedTable table = runs.tables[index];
            CellAxis rows = table.cellMap.y;
            boolean isHashed = table.cellMap.isHashed;
            boolean hasPyramid = table.pyramid.top() > 0;
            double scale = table.kind == ShapeKind.POINTS ? rows.width() / dice.cellSize : Double.NaN;
            note(Plan.DIRECT, !isHashed && Math.abs(scale - 1) < 0.01);
            note(Plan.REFINED, scale < 0.9);
            note(Plan.COARSENED, !isHashed && scale > 1.1);
            note(Plan.TRIMMED, !isHashed && table.bounds.highY > rows.above(rows.last + 1));
            note(Plan.HASHED_WITH_PYRAMID, isHashed && hasPyramid);
            note(Plan.HASHED_WITHOUT_PYRAMID, isHashed && !hasPyramid);
            note(Plan.HASHED_IN_LARGER_CELLS, isHashed && scale > 1.1);
            note(
                    isHashed ? Plan.RARE_LAYER_IN_SPARSE_PYRAMID : Plan.RARE_LAYER_IN_DENSE_PYRAMID,
                    hasPyramid
                            && (table.bounds.layers & LargeWorld.RARE) != 0
                            && table.pyramid.isRare(LargeWorld.RARE));
            tablesOfKind[table.kind == ShapeKind.BALLS ? 0 : table.kind == ShapeKind.BOXES ? 1 : 2]++;
        }
        note(Plan.SEVERAL_TABLES_OF_BALLS, tablesOfKind[0] > 1);
        note(Plan.SEVERAL_TABLES_OF_BOXES, tablesOfKind[1] > 1);
    }

    private void note(Plan plan, boolean occurs) {
        if (occurs) {
            reached.add(plan);
        }
    }

    private boolean isOn(int id, int mask) {
        return (oracle.layers[id] & mask) != 0;
    }

    private void checkQueries(int queries) {
        for (int query = 0; query < queries; query++) {
            int mask = world.anyMask();
            boolean isFiltered = dice.oneIn(4);
            any.reader.setLayerMask(mask);
            any.reader.setFilter(isFiltered ? id -> id % 7 == 0 : null);
            IntPredicate passes = id -> isOn(id, mask) && (!isFiltered || id % 7 == 0);
            float distance = world.anyDistance();
            float[] at = world.probe(distance);
            Thing point = Thing.ball(at, 0);
            switch (query % 5) {
                case 0 ->
                    collects(
                            passes.and(id -> oracle.within(point, distance, id)), out -> any.radius(at, distance, out));
                case 1 -> checkBox(passes, at);
                case 2 -> {
                    checkCone(passes, at, distance);
                    checkConvex(passes, at, distance, query < 5 ? 3 : 70);
                }
                case 3 -> checkRay(passes, at);
                default -> {
                    float limit = dice.oneIn(2) ? distance : Float.POSITIVE_INFINITY;
                    float[] keys = new float[dice.pickInt(1, 1, 8, 300)];
                    int[] ids = new int[keys.length];
                    ranks(
                            passes.and(id -> oracle.within(point, limit, id)),
                            id -> oracle.distance(point, id),
                            Arrays.copyOf(ids, any.nearest(at, limit, ids, keys, keys.length)),
                            keys.length);
                }
            }
        }
    }

    private void checkBox(IntPredicate passes, float[] corner) {
        float[] min = corner.clone();
        float[] max = world.probe(0);
        for (int d = 0; d < min.length; d++) {
            min[d] = dice.oneIn(8) ? Float.NEGATIVE_INFINITY : Math.min(corner[d], max[d]);
            max[d] = Math.max(corner[d], max[d]);
        }
        Thing box = Thing.box(min, max);
        collects(passes.and(id -> oracle.overlaps(box, id)), out -> any.box(min, max, out));
    }

    private void checkCone(IntPredicate passes, float[] apex, float range) {
        float[] direction = oracle.things[world.anyId()].center.clone();
        for (int d = 0; d < apex.length; d++) {
            direction[d] = world.axes[d].delta(apex[d], direction[d]) + (d == 0 ? world.spacing / 3 : 0);
        }
        float cos = dice.pick(0.9999f, 0.99f, 0.7f, -0.5f, -1);
        int[] all = new int[oracle.things.length];
        int[] answer = AnyGrid.sorted(all, any.cone(apex, direction, cos, range, all));
        collects(
                passes.and(new ConeRule(any, oracle, apex, direction, cos, range).expected(answer)),
                out -> any.cone(apex, direction, cos, range, out));
    }

    /** Planes that face a center from about a distance. The last ones of many are the tightest. */
    private void checkConvex(IntPredicate passes, float[] center, float distance, int count) {
        int stride = center.length + 1;
        float[] planes = new float[count * stride];
        for (int plane = 0; plane < count; plane++) {
            double offset = Math.min(distance, 1e9) * (plane < 64 ? 2 : 1);
            for (int d = 0; d < center.length; d++) {
                planes[plane * stride + d] = (float) StrictMath.sin((plane + 1) * (d + 1.3));
                offset -= (double) planes[plane * stride + d] * center[d];
            }
            planes[plane * stride + center.length] = (float) offset;
        }
        int[] all = new int[oracle.things.length];
        int[] answer = AnyGrid.sorted(all, Casts.convex(any, planes, count, all));
        collects(
                passes.and(new ConvexRule(any, planes).expected(answer)), out -> Casts.convex(any, planes, count, out));
    }

    /** Through an entry, often from far away, and on beyond it. */
    private void checkRay(IntPredicate passes, float[] from) {
        float[] to = oracle.things[world.anyId()].center.clone();
        float onward = dice.pick(1, 1.5f, 3);
        for (int d = 0; d < to.length; d++) {
            to[d] = from[d] + onward * world.axes[d].delta(from[d], to[d]);
            to[d] = Math.abs(to[d] - from[d]) > 4 * Internals.metric(world.axes[d]).period ? from[d] : to[d];
        }
        float radius = dice.pick(0, world.spacing / 2, 3 * world.spacing);
        int[] ids = new int[dice.pickInt(1, 5, 300)];
        int count = any.ray(from, to, radius, ids, new float[ids.length], ids.length);
        Ray ray = new Ray(Internals.store(any.grid));
        ray.set(from[0], from[1], AnyGrid.at(from)[2], to[0], to[1], AnyGrid.at(to)[2], radius);
        IntToDoubleFunction fraction = id -> (float) ray.firstHit(id);
        ranks(passes.and(id -> fraction.applyAsDouble(id) <= 1), fraction, Arrays.copyOf(ids, count), ids.length);
    }

    private void collects(IntPredicate matches, ToIntFunction<int[]> query) {
        int[] all = new int[world.count + 50];
        int count = query.applyAsInt(all);
        assertArrayEquals(oracle.ids(matches), AnyGrid.sorted(all, count));
        int[] half = new int[count / 2];
        assertEquals(half.length, query.applyAsInt(half));
        assertArrayEquals(Arrays.copyOf(all, half.length), half);
        assertEquals(count > 0, any.reader.overflowed());
        hash = 31 * hash + Arrays.hashCode(Arrays.copyOf(all, count));
    }

    private void ranks(IntPredicate matches, IntToDoubleFunction key, int[] found, int k) {
        int[] expected = Arrays.stream(oracle.ids(matches))
                .mapToObj(id -> Map.entry(id, key.applyAsDouble(id)))
                .sorted(Comparator.comparingDouble(Map.Entry::getValue))
                .limit(k)
                .mapToInt(Map.Entry::getKey)
                .toArray();
        assertArrayEquals(expected, found);
    }

    /** A sum of these stands for a set of ids, with repeats showing. */
    private static long token(int id) {
        long mixed = (id + 1) * 0x9E3779B97F4A7C15L;
        return mixed ^ mixed >>> 32;
    }

    /** The two cursors must agree on every entry, and with brute force on some. */
    private void checkCursors() {
        float distance = world.spacing * (world.hasHeap() ? 1 : dice.pick(0, 1, 1, 2.5f));
        int mask = world.anyMask();
        int otherMask = world.hasHeap() ? -1 : dice.oneIn(2) ? mask : world.anyMask();
        long[] bySweep = sweep(distance, mask, otherMask);
        for (int sample = 0; sample < 6; sample++) {
            int id = world.anyId();
            int[] near = oracle.ids(other -> other != id
                    && isOn(id, mask)
                    && isOn(other, otherMask)
                    && oracle.within(oracle.things[id], distance, other));
            assertEquals(Arrays.stream(near).mapToLong(LargeWorldTest::token).sum(), bySweep[id]);
        }
        assertArrayEquals(bySweep, pairs(distance, mask, otherMask));
    }

    private long[] sweep(float distance, int subjectMask, int neighborMask) {
        long[] tokens = new long[world.count];
        int[] out = new int[world.count];
        NeighborSweep sweep = any.grid.newNeighborSweep();
        sweep.setLayerMasks(subjectMask, neighborMask);
        for (sweep.start(distance); sweep.next(); ) {
            int count = sweep.neighbors(out);
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += token(out[i]);
                hash = 31 * hash + out[i];
            }
            tokens[sweep.id()] += sum;
            note(Plan.MORE_NEIGHBORS_THAN_A_BLOCK_HOLDS, count > 2048 && !Internals.store(any.grid).entries.hasBodies);
        }
        return tokens;
    }

    private long[] pairs(float distance, int firstMask, int secondMask) {
        long[] tokens = new long[world.count];
        int[] first = new int[dice.pickInt(50, 4000)];
        int[] second = new int[first.length];
        float[][] offsets = new float[world.axes.length][first.length];
        PairCursor pairs = any.grid.newPairCursor();
        pairs.setLayerMasks(firstMask, secondMask);
        pairs.start(distance);
        for (int count; (count = pairs.next(first, second, offsets)) > 0; ) {
            for (int i = 0; i < count; i++) {
                tokens[first[i]] += token(second[i]);
                tokens[second[i]] += isOn(second[i], firstMask) && isOn(first[i], secondMask) ? token(first[i]) : 0;
                hash = 31 * hash + first[i] + token(second[i]);
            }
            for (int i = 0; i < count; i += 25) {
                checkOffset(any.position(first[i]), any.position(second[i]), offsets, i);
            }
        }
        return tokens;
    }

    private void checkOffset(float[] from, float[] to, float[][] offsets, int index) {
        for (int d = 0; d < from.length; d++) {
            assertEquals(world.axes[d].delta(from[d], to[d]), offsets[d][index]);
            note(Plan.PAIRS_ACROSS_A_SEAM, offsets[d][index] != to[d] - from[d]);
        }
    }
}
