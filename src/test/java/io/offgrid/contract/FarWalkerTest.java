package io.offgrid.contract;

import static io.offgrid.contract.FarScene.motionOf;
import static io.offgrid.contract.FarScene.plus;
import static io.offgrid.contract.FarScene.tolerance;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.DoubleGrid2D;
import io.offgrid.Slide;
import io.offgrid.SpatialGrid2D;
import io.offgrid.contract.FarScene.Body;
import io.offgrid.support.AnyGrid;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Characters on grids in double, frame after frame. A level is laid out from a base, which is the same on all axes. */
@Tag("any-kernel")
class FarWalkerTest {
    private static final int LEDGES = 2;

    private static Body tile(double base, double minX, double minY, double maxX, double maxY) {
        return new Body(plus(new double[] {minX, minY, -2}, base), plus(new double[] {maxX, maxY, 2}, base), 0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 2_097_152, 30_000_000, -30_000_000, 1e12})
    void aPlayerRestsAtAWall(double wall) {
        for (int kind = 0; kind < 8; kind++) {
            double half = kind < 4 ? 0.3 : 0;
            try (var scene = new FarScene(2 + kind % 2, Axis.unbounded(), 1)) {
                scene.insert(0, tile(wall, 0, -2, 1, 2));
                var slide = new Slide();
                double[] at = plus(new double[] {-3, 0, 0}, wall);
                for (int frame = 0; frame < 40; frame++) {
                    scene.slide(Body.around(at, half, kind % 4 < 2), new double[] {0.21, 0, 0}, slide);
                    at = plus(at, motionOf(slide));
                }
                assertEquals(0, at[0] - wall + half, tolerance(2 * half, wall) + 1e-37);
                assertEquals(0, slide.dx());
                assertEquals(-1, slide.normalX(0));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 30_000_000, 1e12})
    void anOverlapIsAContactUpToTheStatedTolerance(double wall) {
        try (var scene = new FarScene(2, Axis.unbounded(), 1)) {
            scene.insert(0, tile(wall, 0, -2, 1, 2));
            var hits = new CastHits(1);
            for (double share : new double[] {0.8, 1.2}) {
                double[] at = plus(new double[] {share * tolerance(1, wall) - 0.5, 0, 0}, wall);
                assertEquals(share > 1 ? 1 : 0, scene.cast(Body.around(at, 0.5, false), new double[3], hits));
            }
        }
    }

    /** Tiles up to 10, four stairs of 0.25, and one-way ledges from 14 to a wall at 20. Another wall stands at 0. */
    private static void buildLevel(FarScene scene, int firstId, double base) {
        for (int x = 0; x < 20; x++) {
            double top = Math.clamp(x - 9, 0, 4) * 0.25;
            scene.insert(firstId + x, tile(base, x, x < 14 ? -1 : 0.9, x + 1, top));
            scene.grid.setLayers(firstId + x, x < 14 ? 1 : LEDGES);
        }
        scene.insert(firstId + 20, tile(base, -1, -1, 0, 9));
        scene.insert(firstId + 21, tile(base, 20, -1, 21, 9));
    }

    /** The other island is written first, so the walker is far from the origin of the index unless the two are one. */
    @ParameterizedTest
    @CsvSource({"0, 0", "3e7, 3e7", "-30000000.1, 3e7", "3e7, 0", "0, 3e7", "1e12, -1e12"})
    void aWalkerKeepsItsSpeedAndItsGround(double base, double other) {
        for (int kind = 0; kind < 6; kind++) {
            try (var scene = new FarScene(2 + kind % 2, Axis.unbounded(), 66)) {
                buildLevel(scene, 0, other - 100);
                buildLevel(scene, 22, other + 100);
                buildLevel(scene, 44, base);
                scene.setOneWay(LEDGES);
                walk(scene, base, kind < 4 ? 0.3 : 0, kind / 2 == 1);
            }
        }
    }

    private static void walk(FarScene scene, double base, double half, boolean isBall) {
        var slide = new Slide();
        slide.setWalking(0, 1, 0, 0.3f, 0.7f);
        // A point counts as a box that reaches one tolerance to each side.
        double tolerance = (half == 0 ? 2 : 1) * tolerance(2 * half, Math.abs(base) + 21);
        double[] at = plus(new double[] {2, 0.55, 0}, base);
        double speed = 0.11;
        int turns = 0;
        for (int frame = 0; frame < 2000; frame++) {
            if (frame == 1000) {
                scene.grid.pack();
            }
            scene.slide(Body.around(at, half, isBall), new double[] {speed, -0.2, 0}, slide);
            at = plus(at, motionOf(slide));
            double x = at[0] - base;
            double feet = at[1] - base - half;
            String where = "frame " + frame + " at " + x + ", " + feet;
            assertTrue(!slide.squeezed() && (frame < 5 || slide.groundId() >= 44), where);
            if (frame >= 5 && (x < 9 || x > 14)) {
                assertEquals(x < 9 ? 0 : 1, feet, tolerance, where);
                if (slide.dx() == 0) {
                    assertEquals(speed > 0 ? 20 - half : half, x, tolerance, where);
                    speed = -speed;
                    turns++;
                } else if (x > 1 && x < 19) {
                    assertEquals((float) speed, slide.dx(), where);
                }
            }
        }
        assertTrue(turns >= 10, turns + " turns with " + half + " at " + (at[0] - base));
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 64})
    void aPointClimbsAStepWhoseAxesDifferInMagnitude(float floor) {
        var slide = new Slide();
        slide.setWalking(0, 1, 0, 0.3f, 0.7f);
        try (var far = DoubleGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                        .capacity(2)
                        .cellSize(2)
                        .bodies()
                        .build();
                var near = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                        .capacity(2)
                        .cellSize(2)
                        .bodies()
                        .build()) {
            far.insertBox(0, 3e7 - 9, floor - 1, 3e7, floor);
            far.insertBox(1, 3e7, floor - 1, 3e7 + 9, floor + 0.25);
            far.newReader().slideCircle(3e7 - 1, floor, 0, 2, -1, slide);
            assertEquals(2, slide.dx(), 1e-6);
            assertEquals(0.25, slide.dy(), 1e-6);

            near.insertBox(0, 991, floor - 1, 1000, floor);
            near.insertBox(1, 1000, floor - 1, 1009, floor + 0.25f);
            near.newReader().slideCircle(999, floor, 0, 2, -1, slide);
            assertEquals(2, slide.dx(), 1e-3);
            assertEquals(0.25, slide.dy(), 1e-3);
        }
    }

    @ParameterizedTest
    @ValueSource(floats = {3.1f, 216.3f, 9000.7f})
    void aLongFallEndsOnGroundInFloatToo(float height) {
        try (var grid = AnyGrid.smallWorld(1).build()) {
            grid.insertBox(0, -1, -1, 1, 0);
            var slide = new Slide();
            slide.setWalking(0, 1, 0, 0.3f, 0.7f);
            grid.newReader().slideBox(-0.3f, height, 0.3f, height + 1, 0, -2 * height, slide);
            assertEquals(0, slide.groundId());
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 30_000_000})
    void aFallOfAnySpeedEndsOnTheLedgeThatAJumpPassed(double base) {
        try (var scene = new FarScene(3, Axis.unbounded(), 22)) {
            buildLevel(scene, 0, base);
            scene.setOneWay(LEDGES);
            var slide = new Slide();
            slide.setWalking(0, 1, 0, 0.3f, 0.7f);
            for (double half : new double[] {0.3, 0.01, 0}) {
                for (double height = 3.1; height < 1e4; height *= 1.7) {
                    double[] at = plus(new double[] {17, -1, 0}, base);
                    assertEquals(0, scene.slide(Body.around(at, half, false), new double[] {0, height, 0}, slide));
                    at = plus(at, motionOf(slide));
                    for (int frame = 0; frame < 4; frame++) {
                        scene.slide(Body.around(at, half, false), new double[] {0, -height, 0}, slide);
                        at = plus(at, motionOf(slide));
                        assertTrue(slide.groundId() >= 0, "frame " + frame + " after " + height);
                    }
                    assertEquals(1, at[1] - base - half, (half == 0 ? 2 : 1) * tolerance(2 * half, base + 1));
                }
            }
        }
    }
}
