package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.math.Frustum;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Plane;
import com.badlogic.gdx.math.Vector3;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Casts;
import io.offgrid.support.ConvexRule;
import io.offgrid.support.Dice;
import io.offgrid.support.RandomGame;
import io.offgrid.support.Scale;
import io.offgrid.support.Scene;
import io.offgrid.support.Slides;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GridReaderConvexTest {
    private static int[] inside(AnyGrid any, float... planes) {
        int[] out = new int[any.grid.capacity()];
        return AnyGrid.sorted(out, Casts.convex(any, planes, planes.length / (any.dimensions + 1), out));
    }

    /** Planes that pass by entries, where rounding decides. The region may be open or empty. */
    private static float[] anyPlanes(RandomGame game) {
        Dice dice = game.dice;
        int stride = dice.axes.length + 1;
        float[] planes = new float[stride * dice.pickInt(0, 1, 1, 2, 3, 4, 6, 9)];
        float[] kept = game.probe(0);
        for (int first = 0; first < planes.length; first += stride) {
            float[] through = dice.oneIn(2) ? game.probe(0) : dice.near(kept, dice.cellSize);
            float scale = dice.pick(1, 1, 1, 1e-20f, 1e15f);
            double side = 0;
            for (int d = 0; d < through.length; d++) {
                planes[first + d] = scale * dice.pick(0, 1, -1, dice.random.nextFloat(-1, 1));
                planes[first + stride - 1] -= planes[first + d] * through[d];
                side += planes[first + d] * ((double) kept[d] - through[d]);
            }
            for (int i = 0; side < 0 && i < stride; i++) {
                planes[first + i] *= -1;
            }
        }
        return planes;
    }

    @Test
    void randomRegionsMatchBruteForce() {
        for (int seed = 0; seed < Scale.size(400, 4000); seed++) {
            try (var game = new RandomGame(seed)) {
                for (int step = 0; step < 30; step++) {
                    game.write();
                    float[] planes = anyPlanes(game);
                    int mask = game.anyMask();
                    int excluded = game.anyId();
                    int skipped = game.dice.pickInt(0, 3);
                    game.any.reader.setLayerMask(mask);
                    game.any.reader.setExcluded(excluded);
                    game.any.reader.setFilter(skipped == 3 ? null : id -> id % 3 != 0);
                    var rule = new ConvexRule(game.any, planes).expected(inside(game.any, planes));
                    int[] expected = game.oracle.ids(id -> (game.oracle.layers[id] & mask) != 0
                            && id != excluded
                            && id % 3 != skipped
                            && rule.test(id));
                    assertArrayEquals(expected, inside(game.any, planes), "seed " + seed + ", step " + step);
                    int count = Casts.convex(game.any, planes, planes.length / (game.any.dimensions + 1), new int[3]);
                    assertEquals(Math.min(3, expected.length), count);
                    assertEquals(expected.length > 3, game.any.reader.overflowed());
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBodyAtASeamLiesOnBothSides(boolean packed) {
        var builder = AnyGrid.builder(2, Axis.wrapped(0, 100)).capacity(5000).cellSize(2);
        try (var any = new AnyGrid(builder.bodies().build())) {
            var random = new SplittableRandom(1);
            for (int id = 3; id < 5000; id++) { // enough for a descent
                float[] min = at(random.nextFloat(10, 85), random.nextFloat(95));
                any.insertBox(id, min, at(min[0] + 4, min[1] + 4));
            }
            any.insertBox(0, at(97, 50), at(101, 54));
            any.insertBox(1, at(99, 50), at(103, 54));
            any.insertBall(2, at(101, 50), 2);
            if (packed) {
                any.grid.pack();
            }
            assertArrayEquals(new int[] {0, 1, 2}, inside(any, 1, 0, -95));
            assertArrayEquals(new int[] {0, 1, 2}, inside(any, -1, 0, 5));
            assertArrayEquals(new int[] {1, 2}, inside(any, 1, 0, -2, -1, 0, 8));
            assertArrayEquals(new int[] {0}, inside(any, 1, 0, -95, -1, 0, 98));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
    @Tag("slow")
    void theCostFollowsTheCellsMetAndNotTheBoundingBox(int kind) {
        int dimensions = 2 + kind % 2;
        int side = dimensions == 2 ? 400 : 64;
        int count = (int) Math.pow(side, dimensions);
        Axis[] axes = {Axis.bounded(0, side), Axis.wrapped(0, side), Axis.unbounded()};
        var builder =
                AnyGrid.builder(dimensions, axes[kind % 3]).capacity(count + 1).cellSize(1);
        boolean bodies = kind >= 6;
        try (var any = new AnyGrid((bodies ? builder.bodies() : builder).build())) {
            var random = new SplittableRandom(kind);
            for (int id = 0; id < count; id++) {
                float[] p = at(random.nextFloat(side), random.nextFloat(side), random.nextFloat(side));
                if (bodies) {
                    any.insertBall(id, p, 0.3f);
                } else {
                    any.insert(id, p);
                }
            }
            // An open strip or tube along the diagonal, whose bounding box is the whole world.
            float[] diagonal = dimensions == 2
                    ? new float[] {1, -1, 1, -1, 1, 1}
                    : new float[] {1, -1, 0, 1, -1, 1, 0, 1, 0, 1, -1, 1, 0, -1, 1, 1};
            for (int layout = 0; layout < 2; layout++) {
                int[] expected = IntStream.range(0, count)
                        .filter(new ConvexRule(any, diagonal).expected(inside(any, diagonal)))
                        .toArray();
                long before = StepCounter.steps();
                assertArrayEquals(expected, inside(any, diagonal));
                long steps = StepCounter.steps() - before;
                // Unsorted entries cost one scan.
                int limit = layout == 0 ? count : count / (dimensions == 2 ? 6 : 4);
                assertTrue(steps >= expected.length && steps <= limit, steps + " steps in layout " + layout);
                any.grid.pack();
            }
        }
    }

    @Test
    @Tag("slow")
    void aFarOutlierDoesNotMakeASmallRegionScanEverything() {
        var builder = AnyGrid.builder(2, Axis.unbounded()).capacity(40_001).cellSize(1);
        try (var any = new AnyGrid(builder.build())) {
            for (int id = 0; id < 40_000; id++) {
                any.insert(id, at((float) (id % 200), (float) Math.floorDiv(id, 200)));
            }
            any.insert(40_000, at(1e7f, -1e7f));
            for (int layout = 0; layout < 2; layout++) {
                long before = StepCounter.steps();
                assertEquals(13, inside(any, 1, 1, -198, -1, -1, 202, 1, -1, 2, -1, 1, 2).length);
                long steps = StepCounter.steps() - before;
                assertTrue(steps <= 2000, steps + " steps in layout " + layout);
                any.grid.pack();
            }
        }
    }

    /** {@code Frustum.update} projects the corners in native code, so this projects them one by one. */
    private static Frustum frustumOf(PerspectiveCamera camera) {
        camera.update(false);
        Matrix4 inverse = camera.combined.cpy().inv();
        Vector3[] corners = new Vector3[8];
        Arrays.setAll(corners, i -> new Vector3((i & 1) * 2f - 1, (i & 2) - 1f, i < 4 ? -1 : 1).prj(inverse));
        int[][] faces = {{1, 0, 3}, {4, 5, 6}, {0, 4, 2}, {5, 1, 7}, {3, 2, 7}, {4, 0, 1}};
        for (int i = 0; i < faces.length; i++) {
            camera.frustum.planes[i].set(corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]]);
        }
        return camera.frustum;
    }

    @Test
    void aLibGdxCameraSeesTheSameEntries() {
        int count = 9000;
        var random = new SplittableRandom(1);
        var builder = AnyGrid.builder(3, Axis.unbounded()).capacity(count).cellSize(8);
        try (var any = new AnyGrid(builder.bodies().build())) {
            float[] sizes = new float[count];
            for (int id = 0; id < count; id++) {
                float[] p = at(
                        random.nextInt(-100, 100) + 0.5f,
                        random.nextInt(-20, 20) + 0.5f,
                        random.nextInt(-100, 100) + 0.5f);
                float size = id % 3 == 0 ? 0 : id % 100 == 1 ? 30 : random.nextInt(1, 8) / 4f;
                sizes[id] = size;
                if (id % 3 == 2) {
                    any.insertBox(
                            id, at(p[0] - size, p[1] - size, p[2] - size), at(p[0] + size, p[1] + size, p[2] + size));
                } else {
                    any.insertBall(id, p, size);
                }
            }
            for (int view = 0; view < 20; view++) {
                var camera = new PerspectiveCamera();
                camera.viewportWidth = 1280;
                camera.viewportHeight = 720;
                camera.far = 90;
                camera.position.set(random.nextFloat(-60, 60), random.nextFloat(-30, 30), random.nextFloat(-60, 60));
                camera.lookAt(0, 0, 0);
                Frustum frustum = frustumOf(camera);
                float[] planes = new float[24];
                for (int i = 0; i < 6; i++) {
                    Plane plane = frustum.planes[i];
                    System.arraycopy(
                            new float[] {plane.normal.x, plane.normal.y, plane.normal.z, plane.d}, 0, planes, 4 * i, 4);
                }
                int[] expected = IntStream.range(0, count)
                        .filter(id -> isSeen(frustum, new Vector3(any.position(id)), sizes[id], id % 3))
                        .toArray();
                assertTrue(expected.length > 200 && expected.length < count / 2, expected.length + " in view");
                // libGDX keeps a body unless one plane rejects it, and so also a few that lie past an edge of the view.
                int[] found = inside(any, planes);
                assertArrayEquals(
                        IntStream.of(expected)
                                .filter(new ConvexRule(any, planes).expected(found))
                                .toArray(),
                        found);
                assertTrue(found.length > 0.97 * expected.length, "view " + view);
                if (view == 9) {
                    any.grid.pack();
                }
            }
        }
    }

    private static boolean isSeen(Frustum frustum, Vector3 center, float size, int kind) {
        return switch (kind) {
            case 0 -> frustum.pointInFrustum(center);
            case 1 -> frustum.sphereInFrustum(center, size);
            default -> frustum.boundsInFrustum(center.x, center.y, center.z, size, size, size);
        };
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBodyBehindTheApexOfAWedgeIsNotInIt(boolean packed) {
        for (int dimensions = 2; dimensions <= 3; dimensions++) {
            try (var any = Slides.grid(dimensions, Axis.unbounded(), 4)) {
                any.insertBox(0, at(-60, -10, -1), at(-50, 10, 1));
                any.insertBall(1, at(-50, 0), 10);
                any.insertBox(2, at(-60, -10, -1), at(0, 10, 1));
                any.insertBall(3, at(-10, 0), 10);
                if (packed) {
                    any.grid.pack();
                }
                float[] wedge = dimensions == 2
                        ? new float[] {0.1f, -1, 0, 0.1f, 1, 0}
                        : new float[] {0.1f, -1, 0, 0, 0.1f, 1, 0, 0};
                assertArrayEquals(new int[] {2, 3}, inside(any, wedge));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClosedRegionRunsOnThroughASeam(boolean packed) {
        try (var any = Slides.grid(2, Axis.wrapped(0, 800), 4)) {
            any.insertBox(0, at(780, 10), at(810, 20));
            any.insert(1, at(795, 10));
            any.insert(2, at(4, 10));
            any.insert(3, at(400, 10));
            if (packed) {
                any.grid.pack();
            }
            assertArrayEquals(new int[] {0, 2}, inside(any, 1, 0, 0, -1, 0, 8));
            assertArrayEquals(new int[] {0, 1, 2}, inside(any, 1, 0, 8, -1, 0, 8));
            assertArrayEquals(new int[] {0, 1, 2}, inside(any, 1, 0, -1592, -1, 0, 1608));
            assertArrayEquals(new int[] {0, 1, 3}, inside(any, 1, 0, -100), "an open region ends with the axis");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aSmallRegionOfManyPlanesCostsWhatItsBoxDoes(int dimensions) {
        var random = new SplittableRandom(dimensions);
        for (Scene.Axes axes : Scene.Axes.values()) {
            try (var scene = new Scene.Setting(dimensions, axes, true).scene().fill()) {
                for (int layout = 0; layout < 2; layout++, scene.packed()) {
                    double box = Scene.stepsPerQuery(query -> scene.any.box(
                            Slides.plus(scene.at(query), -3), Slides.plus(scene.at(query), 3), scene.out));
                    double region = Scene.stepsPerQuery(
                            query -> inside(scene.any, around(scene.at(query), dimensions, random)));
                    assertTrue(region <= box, region + " steps against " + box + " on " + axes);
                }
            }
        }
    }

    /** Sixty planes in no order, each 2 from a center. */
    private static float[] around(float[] center, int dimensions, SplittableRandom random) {
        float[] planes = new float[60 * (dimensions + 1)];
        for (int first = 0; first < planes.length; first += dimensions + 1) {
            double squared = 0;
            for (int d = 0; d < dimensions; d++) {
                planes[first + d] = (float) random.nextGaussian();
                planes[first + dimensions] -= planes[first + d] * center[d];
                squared += planes[first + d] * planes[first + d];
            }
            planes[first + dimensions] += (float) (2 * Math.sqrt(squared));
        }
        return planes;
    }

    @Test
    void misuseIsRefused() {
        try (var grid = new SpatialGrid2D(100, 100, 10, 4)) {
            var reader = grid.newReader();
            int[] out = new int[4];
            assertEquals(
                    "count is 2; use 0 to 1, or give planes 3 values for each",
                    assertThrows(IllegalArgumentException.class, () -> reader.queryConvex(new float[5], 2, out))
                            .getMessage());
            assertEquals(
                    "planes[1] is NaN; use a finite number within ±3e38, or leave that plane out",
                    assertThrows(IllegalArgumentException.class, () -> reader.queryConvex(at(1, Float.NaN), 1, out))
                            .getMessage());
            assertThrows(IllegalArgumentException.class, () -> reader.queryConvex(at(), -1, out));
            assertThrows(NullPointerException.class, () -> reader.queryConvex(null, 0, out));
            assertThrows(NullPointerException.class, () -> reader.queryConvex(at(), 0, null));
        }
    }
}
