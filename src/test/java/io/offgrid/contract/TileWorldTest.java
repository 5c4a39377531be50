package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.NeighborSweep;
import io.offgrid.PairCursor;
import io.offgrid.internal.store.Invariants;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Oracle;
import io.offgrid.support.Oracle.Thing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Dense worlds at whole coordinates, where edges touch exactly and every query has many hits. Most hold one kind of
 * shape, which opens shortcuts that the mixed worlds of {@link OracleTest} seldom reach.
 */
@ParameterizedClass
@MethodSource("settings")
class TileWorldTest {
    private static final int COUNT = 300;

    enum Shapes {
        POINTS,
        BOXES,
        MIXED
    }

    record Setting(int dimensions, boolean wraps, Shapes shapes, boolean isSorted) {}

    private final SplittableRandom random = new SplittableRandom(1);
    private final int side;
    private final Oracle oracle;
    private final AnyGrid any;

    TileWorldTest(Setting setting) {
        side = setting.dimensions() == 2 ? 24 : 10;
        Axis[] axes = new Axis[setting.dimensions()];
        Arrays.fill(axes, setting.wraps() ? Axis.wrapped(0, side) : Axis.unbounded());
        oracle = new Oracle(axes, COUNT);
        any = new AnyGrid(
                AnyGrid.builder(axes).capacity(COUNT).cellSize(2).bodies().build());
        for (int id = 0; id < COUNT; id++) {
            add(id, setting.shapes());
            // A mixed world keeps its last entries on chains.
            if (setting.isSorted() && id == (setting.shapes() == Shapes.MIXED ? COUNT * 2 / 3 : COUNT - 1)) {
                any.grid.pack();
            }
        }
    }

    static List<Setting> settings() {
        List<Setting> all = new ArrayList<>();
        for (Shapes shapes : Shapes.values()) {
            for (int flags = 0; flags < 8; flags++) {
                all.add(new Setting(2 + (flags & 1), (flags & 2) != 0, shapes, (flags & 4) != 0));
            }
        }
        return all;
    }

    @AfterEach
    void close() {
        any.close();
    }

    private void add(int id, Shapes shapes) {
        float[] at = anywhere();
        if (shapes == Shapes.BOXES || (shapes == Shapes.MIXED && id % 3 == 0)) {
            float[] max = beyond(at, 3);
            oracle.put(id, Thing.box(at, max));
            any.insertBox(id, at, max);
        } else {
            float radius = shapes == Shapes.MIXED && id % 3 == 1 ? 1 : 0;
            oracle.put(id, Thing.ball(at, radius));
            any.insertBall(id, at, radius);
        }
    }

    private float[] anywhere() {
        float[] at = new float[any.dimensions];
        for (int d = 0; d < at.length; d++) {
            at[d] = random.nextInt(side);
        }
        return at;
    }

    private float[] beyond(float[] min, int most) {
        float[] max = min.clone();
        for (int d = 0; d < max.length; d++) {
            max[d] += 1 + random.nextInt(most);
        }
        return max;
    }

    @Test
    void queriesCountTouchingEdgesAndNothingFarther() {
        for (int query = 0; query < 60; query++) {
            float[] min = anywhere();
            float[] max = beyond(min, query % 10 == 0 ? side - 2 : 3);
            Thing box = Thing.box(min, max);
            assertArrayEquals(oracle.ids(id -> oracle.overlaps(box, id)), any.idsInBox(min, max));
            float radius = query % 4;
            assertArrayEquals(oracle.ids(within(min, radius)), any.idsWithin(min, radius));
        }
    }

    private IntPredicate within(float[] center, float radius) {
        Thing point = Thing.ball(center, 0);
        return id -> oracle.within(point, radius, id);
    }

    @Test
    void aBufferOfAnyLengthGetsAPrefixAndStopsTheSearch() {
        float[] at = anywhere();
        float[] corner = AnyGrid.at(1, 1, 1);
        checkEveryLength(out -> any.radius(at, 3, out));
        checkEveryLength(out -> any.radius(corner, 3, out));
        checkEveryLength(out -> any.box(AnyGrid.at(-2, -2, -2), AnyGrid.at(9, 9, 2), out));
        checkEveryLength(out -> any.cone(corner, corner, 0.7f, 9, out));
    }

    private void checkEveryLength(ToIntFunction<int[]> query) {
        int[] all = new int[2 * COUNT];
        int count = query.applyAsInt(all);
        assertTrue(count > 0);
        int[] asked = new int[1];
        for (int length = 0; length <= count + 1; length += length < 20 || length > count - 3 ? 1 : 3) {
            for (boolean isFiltered : new boolean[] {false, true}) {
                asked[0] = 0;
                any.reader.setFilter(isFiltered ? id -> ++asked[0] > 0 : null);
                int[] out = new int[length];
                int found = query.applyAsInt(out);
                assertArrayEquals(Arrays.copyOf(all, Math.min(length, count)), Arrays.copyOf(out, found));
                assertEquals(length < count, any.reader.overflowed());
                assertTrue(asked[0] <= length + 1, "the search ends at the first match that does not fit");
            }
        }
        any.reader.setFilter(null);
    }

    @Test
    void maskedCursorsMatchBruteForce() {
        for (int id = 0; id < COUNT; id++) {
            any.grid.setLayers(id, id % 4 == 0 ? 1 : 2);
        }
        int[] out = new int[2 * COUNT];
        float[][] offsets = new float[3][out.length];
        int hits = 0;
        NeighborSweep sweep = any.grid.newNeighborSweep();
        sweep.setLayerMasks(2, 2);
        for (sweep.start(1); sweep.next(); ) {
            int id = sweep.id();
            int[] expected =
                    oracle.ids(other -> other != id && other % 4 != 0 && oracle.within(oracle.things[id], 1, other));
            int count = id % 2 == 0 ? sweep.neighbors(out) : sweep.neighbors(out, offsets);
            assertArrayEquals(expected, AnyGrid.sorted(out, count));
            hits += count;
        }
        PairCursor pairs = any.grid.newPairCursor();
        pairs.setLayerMasks(2, 2);
        pairs.start(1);
        pairs.next(new int[3], new int[3]); // an abandoned pass must leave nothing behind
        pairs.start(1);
        List<List<Integer>> found = AnyGrid.drain(pairs, 100);
        assertEquals(hits, 2 * found.size());
        assertEquals(
                found.size(),
                found.stream()
                        .filter(pair -> pair.get(0) % 4 != 0 && pair.get(1) % 4 != 0)
                        .filter(pair -> oracle.within(oracle.things[pair.get(0)], 1, pair.get(1)))
                        .map(pair -> pair.stream().sorted().toList())
                        .distinct()
                        .count());
        Invariants.check(any.grid);
    }
}
