package io.offgrid.cost;

import static io.offgrid.support.Scene.CELL;
import static io.offgrid.support.Scene.COUNT;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.InterestSet;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Scene;
import io.offgrid.support.Scene.Axes;
import io.offgrid.support.Scene.Setting;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Awkward input must cost about what easy input does. Cost is in steps: the cells, blocks and candidates that the
 * engine counts while assertions are on. A plain loop takes {@link Scene#COUNT} steps a query.
 */
@Tag("any-kernel")
class CliffsTest {
    private static final int ALL = -1;
    private static final int RARE = 2;
    private static final float ENDLESS = Float.POSITIVE_INFINITY;

    private Setting setting;
    private float side;

    static List<Setting> all() {
        return Setting.all();
    }

    static Stream<Setting> points() {
        return all().stream().filter(setting -> !setting.hasBodies());
    }

    static Stream<Setting> bodies() {
        return all().stream().filter(Setting::hasBodies);
    }

    static Stream<Setting> wrapped() {
        return all().stream().filter(setting -> setting.axes() == Axes.WRAPPED);
    }

    static Stream<Setting> notWrapped() {
        return all().stream().filter(setting -> setting.axes() != Axes.WRAPPED);
    }

    static Stream<Setting> unbounded() {
        return all().stream().filter(setting -> setting.axes() == Axes.UNBOUNDED);
    }

    private void use(Setting chosen) {
        setting = chosen;
        side = chosen.side();
    }

    private void assertAtMost(double limit, double steps, String what) {
        assertTrue(steps > 0, what + " counted no steps; run with -ea");
        assertTrue(steps <= limit, what + " took " + steps + " steps, and the limit is " + limit);
    }

    private double byDimensions(double flat, double solid) {
        return setting.dimensions() == 2 ? flat : solid;
    }

    private static void makeRare(Scene scene, int count) {
        for (int id = 0; id < count; id++) {
            scene.grid.setLayers(id, RARE);
        }
    }

    /** Rays from the entries, each another way. */
    private double raySteps(Scene scene, float length) {
        return Scene.stepsPerQuery(query -> {
            float[] from = scene.at(query);
            float[] to = direction(query);
            for (int d = 0; d < to.length; d++) {
                to[d] = from[d] + length * to[d];
            }
            scene.any.ray(from, to, 0, new int[1000], new float[1000], 1000);
        });
    }

    private float[] direction(int query) {
        return AnyGrid.at((float) Math.cos(query), (float) Math.sin(query), (float) byDimensions(0, 0.5));
    }

    /** As far as a ray may go. */
    private float far(float axisLength) {
        return setting.axes() == Axes.WRAPPED ? 0.7f * axisLength : 1e6f;
    }

    @ParameterizedTest
    @MethodSource("all")
    void nearestFromOutsideOrOnARareLayer(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill()) {
            makeRare(scene, 8);
            boolean scans = setting.hasBodies() && setting.axes() == Axes.WRAPPED;
            assertAtMost(COUNT * (scans ? 2.1 : 0.25), scene.nearestSteps(1.5f * side), "nearest from outside chains");
            scene.any.reader.setLayerMask(RARE);
            assertAtMost(1.6 * COUNT, scene.nearestSteps(0), "nearest on a rare layer of chains");
            scene.packed();
            assertAtMost(600, scene.nearestSteps(0), "nearest on a rare layer");
            scene.any.reader.resetFilters();
            assertAtMost(400, scene.nearestSteps(1.5f * side), "nearest from outside");
        }
    }

    /** Without growing balls, a search scans all the chains or walks a table's pyramid from its top. */
    @ParameterizedTest
    @MethodSource("all")
    void nearestInACrowdLooksOnlyNearby(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill()) {
            double limit = byDimensions(42, 120);
            assertAll(
                    () -> assertAtMost(limit, scene.nearestSteps(0), "nearest in a crowd on chains"),
                    () -> assertAtMost(limit, scene.packed().nearestSteps(0), "nearest in a sorted crowd"));
        }
    }

    /** The table's bounds hold both armies, so only the bounds of the enemy's layer tell where it begins. */
    @ParameterizedTest
    @MethodSource("all")
    void theNearestEnemyAcrossAGap(Setting chosen) {
        use(chosen);
        try (var scene = armies(1.5f * side, 6 * side, CELL)) {
            scene.any.reader.setLayerMask(RARE);
            assertAtMost(byDimensions(300, 500), scene.nearestSteps(0), "the nearest enemy across a gap");
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void oneCellForTheWholeCrowd(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene(4 * side, 10_000, COUNT).fill().packed()) {
            assertAtMost(byDimensions(120, 400), scene.nearestSteps(0), "nearest in one cell");
            assertAtMost(byDimensions(100, 300), scene.radiusSteps(), "a radius in one cell");
        }
    }

    /** Nothing is far on a torus. */
    @ParameterizedTest
    @MethodSource("notWrapped")
    void aFarOutlier(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill()) {
            scene.put(0, AnyGrid.at(1e9f, 1e9f, 1e9f), 0);
            assertAtMost(byDimensions(100, 300), scene.nearestSteps(0), "nearest on chains with an outlier");
            assertAtMost(1.2 * COUNT, scene.nearestSteps(1.5f * side), "nearest from outside chains with an outlier");
            assertAtMost(0.55 * COUNT, raySteps(scene, 1e6f), "a ray through chains with an outlier");
            scene.packed();
            assertAtMost(byDimensions(100, 300), scene.nearestSteps(0), "nearest with an outlier");
            assertAtMost(1500, scene.nearestSteps(1.5f * side), "nearest from outside with an outlier");
            assertAtMost(byDimensions(60, 200), scene.radiusSteps(), "a radius with an outlier");
        }
    }

    private Scene armies(float cellSize) {
        return armies(25 * side, 50 * side, cellSize);
    }

    /** Two crowds at the ends of a diagonal, each on its own layer. */
    private Scene armies(float shift, float axisLength, float cellSize) {
        var scene =
                setting.scene(axisLength, cellSize, COUNT).fill(COUNT, (id, at) -> id < COUNT / 2 ? at : at + shift);
        for (int id = COUNT / 2; id < COUNT; id++) {
            scene.grid.setLayers(id, RARE);
        }
        return scene.packed();
    }

    @ParameterizedTest
    @MethodSource("all")
    void armiesFarApart(Setting chosen) {
        use(chosen);
        try (var scene = armies(CELL)) {
            assertAtMost(byDimensions(60, 200), scene.radiusSteps(), "a radius in an army");
            assertAtMost(1500, raySteps(scene, far(50 * side)), "a ray out of an army");
            scene.any.reader.setLayerMask(RARE);
            assertAtMost(COUNT * byDimensions(0.1, 0.3), scene.nearestSteps(0), "the nearest enemy");
        }
    }

    /** Other axes cannot have so many cells. */
    @ParameterizedTest
    @MethodSource("unbounded")
    void islandsInCellsFarTooSmall(Setting chosen) {
        use(chosen);
        try (var scene = armies(CELL / 100)) {
            assertAtMost(500, scene.radiusSteps(), "a radius in tiny cells");
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void anIslandThatASampleMisses(Setting chosen) {
        use(chosen);
        // A sample takes one of every 250 ids here, and its even and odd draws must agree on where the crowd is.
        int stretch = COUNT / 64;
        Scene.Layout layout = (id, at) -> id / stretch % 8 == 7 ? at + 12 * side : at;
        try (var scene =
                setting.scene(24 * side, CELL, COUNT).fill(COUNT, layout).packed()) {
            assertAtMost(byDimensions(20, 70), scene.pairSteps(1, ALL, ALL), "pairs with an island");
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void raysAndColumnsThroughEmptySpace(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill()) {
            for (String layout : List.of("chains", "tables")) {
                assertAtMost(
                        1.03 * raySteps(scene, 1.5f * side), raySteps(scene, far(4 * side)), "a far ray on " + layout);
                assertAtMost(
                        1.5 * columnSteps(scene, side), columnSteps(scene, ENDLESS), "an endless column on " + layout);
                scene.packed();
            }
        }
    }

    private static double columnSteps(Scene scene, float height) {
        return Scene.stepsPerQuery(query -> {
            float[] at = scene.at(query);
            scene.any.box(AnyGrid.at(at[0], -height, at[2]), AnyGrid.at(at[0] + 1, height, at[2] + 1), scene.out);
        });
    }

    @ParameterizedTest
    @MethodSource("all")
    void aNarrowCone(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill()) {
            float[] diagonal = AnyGrid.at(1, 1, 1);
            for (String layout : List.of("chains", "tables")) {
                double steps = Scene.stepsPerQuery(query ->
                        scene.any.cone(AnyGrid.at(1, 1 + query / 8f, 1), diagonal, 0.9999f, 1.8f * side, scene.out));
                // The cone's box holds everything, so unsorted entries cost one scan.
                double share = layout.equals("tables") ? 0.25 : 1;
                assertAtMost(share * COUNT, steps, "a narrow cone on " + layout);
                scene.packed();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void aRareMaskOnEitherSide(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill()) {
            makeRare(scene, 4);
            assertAtMost(3, scene.pairSteps(4, 1, RARE), "pairs on chains with the common kind first");
            scene.packed();
            assertAtMost(1, scene.pairSteps(4, 1, RARE), "pairs with the common kind first");
            assertAtMost(1, scene.pairSteps(4, RARE, 1), "pairs with the rare kind first");
            assertAtMost(120, scene.sweepSteps(side / 3, 1, RARE), "a sweep for rare neighbors");
        }
    }

    /** Only points share a block. */
    @ParameterizedTest
    @MethodSource("points")
    void rareNeighborsInAHeap(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill(COUNT, (id, at) -> 10 + at / side)) {
            makeRare(scene, 4);
            assertAtMost(10, scene.packed().sweepSteps(CELL, 1, RARE), "a sweep for rare neighbors in a heap");
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void oneOddEntry(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill().packed()) {
            double radius = scene.radiusSteps();
            double pairs = scene.pairSteps(1, ALL, ALL);
            double sweep = scene.sweepSteps(1, ALL, ALL);
            scene.any.move(0, AnyGrid.at(side / 2, side / 2, side / 2));
            for (String what : List.of("one move", "one giant", "one sorted giant")) {
                assertAtMost(1.1 * radius + 2, scene.radiusSteps(), "a radius after " + what);
                assertAtMost(1.1 * pairs + 2, scene.pairSteps(1, ALL, ALL), "pairs after " + what);
                assertAtMost(1.1 * sweep + 2, scene.sweepSteps(1, ALL, ALL), "a sweep after " + what);
                if (!setting.hasBodies()) {
                    break;
                } else if (what.equals("one move")) {
                    scene.put(0, AnyGrid.at(side / 2, side / 2, side / 2), side / 2);
                } else {
                    scene.packed();
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void oneLargeBodyInADenseCrowdWithAnOutlier(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill(COUNT, (id, at) -> id < 2 ? 3 * side : at / 2)) {
            double radius = scene.packed().radiusSteps();
            scene.put(2, scene.at(0), (float) byDimensions(7, 3.9));
            assertAtMost(1.2 * radius, scene.packed().radiusSteps(), "a radius beside a large body");
        }
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void nearestOnChainsBesideAGiant(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill()) {
            double nearest = scene.nearestSteps(0);
            scene.put(0, AnyGrid.at(side, side, side), 1.5f * side);
            assertAtMost(2 * nearest, scene.nearestSteps(0), "nearest beside a giant");
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void nearestAfterEveryEntryLeftItsSlot(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill().packed().fill(COUNT, (id, at) -> side - at)) {
            assertAtMost(byDimensions(150, 500), scene.nearestSteps(0), "nearest among holes");
        }
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void longWalls(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill().packed()) {
            double pairs = scene.pairSteps(0, ALL, ALL);
            double radius = scene.radiusSteps();
            int walls = 200;
            for (int id = 0; id < walls; id++) {
                float[] min = scene.at(id);
                float[] max = AnyGrid.at(min[0] + 0.4f, min[1] + 0.4f, min[2] + 0.4f);
                max[id % setting.dimensions()] += side;
                scene.any.insertBox(id, min, max);
            }
            assertAtMost(2 * pairs, scene.packed().pairSteps(0, ALL, ALL), "pairs with long walls");
            assertAtMost(radius + walls * byDimensions(0.3, 0.6), scene.radiusSteps(), "a radius among long walls");
        }
    }

    @ParameterizedTest
    @MethodSource("wrapped")
    void aSmallTorus(Setting chosen) {
        use(chosen);
        int count = (int) byDimensions(400, 4000);
        Scene.Layout squeezed = (id, at) -> at * 10 / side;
        try (var torus = setting.scene(10, 1, count).fill(count, squeezed).packed();
                var box = setting.scene(100, 1, count).fill(count, squeezed).packed()) {
            assertAtMost(1.7 * box.pairSteps(1, ALL, ALL), torus.pairSteps(1, ALL, ALL), "pairs on a small torus");
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void spareCapacity(Setting chosen) {
        use(chosen);
        assertAtMost(1.2 * frameSteps(1000), frameSteps(50_000), "a frame with spare capacity");
    }

    private double frameSteps(int capacity) {
        try (var scene = setting.scene(4 * side, CELL, capacity).fill(1000, (id, at) -> at)) {
            return Scene.steps(() -> {
                scene.packed().any.move(7, AnyGrid.at(side / 2, 1, 1));
                scene.pairSteps(CELL, ALL, ALL);
            });
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void anInterestSetCostsOneQuery(Setting chosen) {
        use(chosen);
        try (var scene = setting.scene().fill().packed()) {
            var set = new InterestSet(COUNT);
            float[] at = AnyGrid.at(side / 2, side / 2, side / 2);
            scene.any.interest(set, at, 6, 9);
            at[0] += 0.2f;
            double query = Scene.steps(() -> scene.any.radius(at, 9, scene.out));
            assertAtMost(query, Scene.steps(() -> scene.any.interest(set, at, 6, 9)), "an update");
        }
    }
}
