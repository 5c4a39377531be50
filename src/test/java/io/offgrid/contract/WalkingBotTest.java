package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.Scale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A seeded bot plays generated levels, with every axis as up, near the origin and far from it. */
@Tag("any-kernel")
class WalkingBotTest {
    private static final int LEVELS = Scale.size(48, 400);
    private static final double STEP = 0.4;
    private static final double GRAVITY = -0.05;

    @Test
    void itKeepsItsSpeedAndTheGroundOverTilesStairsAndSills() {
        Level.forSeeds(LEVELS, level -> {
            double half = level.pick(0.25, 0.5);
            double end = buildTrack(level, half);
            level.place(half, -1, 0);
            level.walk(STEP, 0.7);
            double dx = 0;
            double dz = 0;
            for (int frame = 0; frame < 600; frame++) {
                if (frame % 20 == 0) {
                    dx = level.pick(1, 1, 1, -1) * level.pick(0, 0.01, 0.05, 0.125, 0.25, 0.28);
                    dz = level.dimensions == 3 ? level.pick(0, 0, 0.1, -0.03) : 0;
                }
                double x = level.position(0);
                double z = level.position(2);
                double feet = level.feet();
                level.move(dx, GRAVITY, dz);
                level.assertOnGround();
                // A ball leans a little over the low wall at each end.
                double lean = level.isBall && (x + dx < half - 3 || x + dx > end - half) ? 0.01 : 0;
                double slack = 4 * level.tolerance();
                assertEquals(Math.clamp(x + dx, half - 3, end - half), level.position(0), slack + lean, "x");
                assertEquals(Math.clamp(z + dz, half - 1, 1 - half), level.position(2), slack, "z");
                if (dx == 0 && dz == 0 && frame % 20 > 0) {
                    level.assertAt(x, feet);
                }
            }
        });
    }

    /**
     * Builds a track that can be walked from -3 to the x returned. The wall at each end is a little higher than a step.
     */
    private static double buildTrack(Level level, double half) {
        level.box(-5, -20, -3, STEP + 0.05);
        level.box(-3, -20, 0, 0);
        double x = 0;
        double top = 0;
        for (int part = 0; part < 6; part++) {
            double rise = level.pick(0, 0.125, 0.25, 0.375) * level.pick(1, -1);
            // A ball hangs below the edge that it is on, so high stairs need treads as long as its radius.
            double tread = level.pick(level.isBall && rise * rise > 0.1 ? half + 0.0625 : 0.3125, 0.5, 1);
            if (level.random.nextInt(4) == 0) { // a sill under a lintel
                level.box(x, top, x + 0.25, top + 0.125);
                level.box(x, top + 0.125 + 2 * half + level.pick(0, 0.0625), x + 0.25, top + 4);
                rise = 0;
            }
            for (int stair = 0; stair < 4; stair++, x += tread) {
                top += rise;
                level.box(x, level.random.nextBoolean() ? -20 : top - 0.375, x + tread, top);
            }
            level.box(x, -20, x + 1.5, top);
            x += 1.5;
        }
        level.box(x, -20, x + 2, top + STEP + 0.05);
        if (level.dimensions == 3) {
            level.box(new double[] {-5, -20, 1}, new double[] {x, 20, 2});
            level.box(new double[] {-5, -20, -2}, new double[] {x, 20, -1});
        }
        return x;
    }

    @Test
    void itRunsOverAHillAndStandsStillOnIt() {
        Level.forSeeds(LEVELS, level -> {
            level.box(-30, -1, 30, 0);
            level.ball(0, -17.32, 20); // It meets the floor at 30 degrees.
            level.place(0.5, -12, 0);
            level.walk(STEP, 0.7);
            for (int frame = 0; level.position(0) < 12; frame++) {
                double x = level.position(0);
                double feet = level.feet();
                double dx = level.pick(0, 0.02, 0.1, 0.4, -0.1);
                level.move(dx, GRAVITY);
                level.assertOnGround();
                assertEquals(x + dx, level.position(0), 4 * level.tolerance(), "x");
                if (dx == 0) {
                    level.assertAt(x, feet);
                }
                assertTrue(frame < 1000);
            }
        });
    }

    @Test
    void itDoesNotClimbWhatIsTooSteep() {
        Level.forSeeds(LEVELS, level -> {
            int floor = level.box(-30, -1, 90, 0);
            level.ball(0, level.pick(-5, -2, 0, 3), 10); // It meets the floor at 60 degrees or more.
            level.place(0.5, -12, 0);
            level.walk(STEP, 0.7);
            double dx = level.pick(0.03, 0.2, 0.6);
            double dz = level.pick(0, 0.01);
            for (int frame = 0; frame < 150; frame++) {
                level.move(dx, GRAVITY, dz);
                assertEquals(floor, level.slide.groundId());
                assertEquals(0, level.feet(), 4 * level.tolerance(), "the feet");
            }
        });
    }

    @Test
    void itRidesLiftsUpAndDown() {
        Level.forSeeds(LEVELS, level -> {
            int lift = level.random.nextBoolean() ? level.box(-20, -1, 20, 0) : level.ledge(-20, -0.1, 20, 0);
            level.place(0.5, 2, 0);
            level.walk(STEP, 0.7);
            for (int frame = 0; frame < 200; frame++) {
                level.raise(lift, level.pick(0, 1e-4, 0.01, 0.1, 0.3) * (frame / 50 % 2 == 0 ? 1 : -1));
                double dx = level.pick(0, 0.1, -0.1);
                double x = level.position(0);
                level.move(dx, level.pick(0, GRAVITY));
                assertEquals(lift, level.slide.groundId());
                level.assertAt(x + dx, level.top(lift));
            }
        });
    }

    @Test
    void aCrusherSqueezesItInPlaceAndLetsItGo() {
        Level.forSeeds(LEVELS, level -> {
            for (int tile = -4; tile < 4; tile++) {
                level.box(tile, -1, tile + 1, 0);
            }
            int crusher = level.box(-2, 1.22, 2, 3);
            double x = level.pick(0, 0.3, 0.5);
            level.place(0.5, x, 0);
            level.walk(STEP, 0.7);
            for (int frame = 0; frame < 16; frame++) {
                level.raise(crusher, frame < 8 ? -0.05 : 0.05);
                level.move(0, GRAVITY);
                assertEquals(level.top(crusher) < 2.78, level.slide.squeezed(), "squeezed");
                level.assertAt(x, 0);
            }
        });
    }

    @Test
    void itJumpsAroundInClutterAndNeverLeavesTheRoom() {
        Level.forSeeds(LEVELS, level -> {
            level.box(-9, -0.01, 9, 0);
            level.box(-8.01, 0, -8, 90);
            level.box(8, 0, 8.01, 90);
            for (int i = 0; i < 20; i++) {
                double x = level.random.nextDouble(-8, 8);
                double y = level.random.nextDouble(-0.5, 2);
                double size = level.random.nextDouble(0.05, 1);
                switch (i % 3) {
                    case 0 -> level.ball(x, y, size);
                    case 1 -> level.box(x, y - size, x + level.random.nextDouble(), y);
                    default -> level.ledge(x, y - 0.1, x + size, y);
                }
            }
            level.place(level.pick(0.2, 0.5), 0, 4);
            level.walk(STEP, level.pick(0.7, 0.5, 0.95));
            double dx = 0;
            double dy = 0;
            for (int frame = 0; frame < 400; frame++) {
                dx = frame % 15 == 0 ? level.pick(0, 0.02, 0.2, 2) * level.pick(1, -1) : dx;
                level.move(dx, dy, level.pick(0, 0.01, -0.01));
                dy = level.slide.groundId() < 0 ? dy + GRAVITY : level.random.nextInt(20) == 0 ? 0.5 : GRAVITY;
                assertFalse(level.slide.squeezed(), "squeezed");
                assertTrue(Math.abs(level.position(0)) < 8 && level.position(1) > 0, "in the room");
            }
        });
    }

    @Test
    void itWalksAroundAPlanetWhoseUpKeepsTurning() {
        Level.forSeeds(LEVELS, level -> {
            int planet = level.ball(0, 0, 10);
            level.place(0.5, 0, 10);
            for (int frame = 0; frame < 300; frame++) {
                double x = level.position(0);
                double y = level.position(1);
                double distance = Math.hypot(x, y);
                float[] up = level.turned(x, y, 0);
                level.slide.setWalking(up[0], up[1], up[2], (float) STEP, 0.7f);
                double speed = level.pick(0, 0.1, 0.5);
                double fall = level.pick(0, GRAVITY);
                level.move((speed * y + fall * x) / distance, (fall * y - speed * x) / distance);
                assertEquals(planet, level.slide.groundId());
                double made = ((level.position(0) - x) * y - (level.position(1) - y) * x) / distance;
                assertEquals(speed, made, 4 * level.tolerance(), "the level speed");
            }
        });
    }
}
