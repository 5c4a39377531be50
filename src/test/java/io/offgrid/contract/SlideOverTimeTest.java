package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.GridReader2D;
import io.offgrid.support.Scale;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Drives movers for thousands of frames, near the origin and far from it. {@link SlideWorld} checks every frame. */
@Tag("any-kernel")
class SlideOverTimeTest {
    private static final float[] ORIGINS = {0, 100, 1000, 10_000, 16_000, 30_000};

    private static void atEveryOrigin(int dimensions, Consumer<SlideWorld> scene) {
        for (float origin : ORIGINS) {
            for (float originY : origin == 0 ? new float[] {0} : new float[] {0, origin}) {
                try (var world = new SlideWorld(dimensions, origin, originY)) {
                    scene.accept(world);
                } catch (AssertionError error) {
                    throw new AssertionError("at " + origin + ", " + originY + ": " + error.getMessage(), error);
                }
            }
        }
    }

    /** Presses on until the mover has settled, and then checks that it does not move at all. */
    private static void assertComesToRest(SlideWorld world, double dx, double dy) {
        for (int frame = 0; frame < 300; frame++) {
            world.slide(dx, dy, 0);
        }
        float[] rest = world.center.clone();
        for (int frame = 0; frame < 20; frame++) {
            world.slide(dx, dy, 0);
            assertArrayEquals(rest, world.center, 1e-12f);
            assertFalse(world.slide.squeezed());
        }
    }

    private static void wedgeUnderCircle(SlideWorld world) {
        world.box(-50, -1, 50, 0);
        world.ball(2, 0, 2.3);
        world.place(true, 0.4, -3.2, 0.4);
    }

    private static void wedgeUnderBox(SlideWorld world) {
        world.box(-50, -1, 50, 0);
        world.box(0, 0.75, 1, 2);
        world.place(true, 0.4, -1, 0.4);
    }

    @Test
    void aWedgeHoldsABall() {
        atEveryOrigin(2, world -> {
            wedgeUnderCircle(world);
            assertComesToRest(world, 0.5, 0);
            assertEquals(-1.466, world.position(0), 0.05);
        });
        atEveryOrigin(2, world -> {
            wedgeUnderBox(world);
            assertComesToRest(world, 0.1, -0.05);
            assertEquals(-0.194, world.position(0), 0.05);
        });
    }

    @Test
    void aWedgeHoldsABallThatMovesByFourCasts() {
        atEveryOrigin(2, world -> {
            wedgeUnderCircle(world);
            for (int frame = 0; frame < 12_000; frame++) {
                world.castFourTimes(0.5f, 0);
            }
            assertEquals(-1.466, world.position(0), 0.05);
        });
        atEveryOrigin(2, world -> {
            wedgeUnderBox(world);
            for (int frame = 0; frame < 3000; frame++) {
                world.castFourTimes(0.1f, -0.05f);
            }
            assertEquals(-0.194, world.position(0), 0.06);
        });
    }

    @Test
    void aBoxDoesNotSinkIntoAHill() {
        atEveryOrigin(2, world -> {
            world.ball(200, 0, -200);
            world.place(false, 0.25, 10, 1);
            for (int frame = 0; frame < 36_000; frame++) {
                world.slide(frame / 600 % 2 == 0 ? 0.007 : -0.007, -0.005, 0);
                assertFalse(world.slide.squeezed());
            }
            assertTrue(world.depthInTolerances() > -1, "it is still on the hill");
        });
    }

    @Test
    void aBallLiesStillInANotch() {
        atEveryOrigin(2, world -> {
            world.ball(16, -16.25, 0);
            world.ball(8, 8.25, 0);
            world.place(true, 8, 0, 32);
            assertComesToRest(world, 0, -3.2);
            assertEquals(2, world.slide.size());
        });
    }

    @Test
    void aBallLiesStillBetweenPillarsAndInADoorway() {
        for (double degrees : new double[] {60, 120, 150}) {
            atEveryOrigin(2, world -> {
                double apart = 2.5 * Math.cos(Math.toRadians(degrees / 2));
                world.ball(2, -apart, 0);
                world.ball(2, apart, 0);
                world.place(true, 0.5, 0.2, 4);
                assertComesToRest(world, 0, -0.1);
                assertEquals(0, world.position(0), 0.03);
            });
        }
        atEveryOrigin(2, world -> {
            world.box(-5, -1, -0.25, 0);
            world.box(0.25, -1, 5, 0);
            world.place(true, 0.5, 0.1, 2);
            assertComesToRest(world, 0, -0.1);
            assertEquals(0.433, world.position(1), 0.02);
        });
    }

    @Test
    void aBallFollowsACreaseAtFullSpeed() {
        atEveryOrigin(3, world -> {
            world.box(-2, -1, -0.4, 0);
            world.box(0.4, -1, 2, 0);
            world.place(true, 0.5, 0.1, 1, -15);
            for (int frame = 0; frame < 240; frame++) {
                world.slide(0, -0.1, 0.125);
            }
            assertEquals(15, world.position(2), 0.001);
            assertEquals(0.3, world.position(1), 0.02);
        });
    }

    @Test
    void aMoverKeepsItsSpeedOverTilesWhoseEdgesWereRounded() {
        for (int dimensions = 2; dimensions <= 3; dimensions++) {
            for (boolean isBall : new boolean[] {false, true}) {
                atEveryOrigin(dimensions, world -> {
                    world.place(isBall, 0.4, 1, 0.75);
                    float top = (float) (world.center[1] - 0.45);
                    for (int tile = 0; tile < 100; tile++) {
                        world.box(tile * 0.7, -1, (tile + 1) * 0.7, 0.3 + tile % 2 * Math.ulp(top));
                    }
                    world.any.grid.pack();
                    var random = new Random(1);
                    for (int frame = 0; frame < 500; frame++) {
                        double before = world.position(0);
                        world.slide(0.125, -Math.scalb(1.0, -random.nextInt(8)), 0);
                        assertEquals(0.125, world.position(0) - before, 0.004);
                    }
                    assertEquals(0.7, world.position(1), 0.01);
                });
            }
        }
    }

    @Test
    void aMoverFitsAShaftOfItsOwnWidth() {
        for (boolean isBall : new boolean[] {false, true}) {
            atEveryOrigin(2, world -> {
                for (int tile = 0; tile < 40; tile++) {
                    world.box(-1, -tile - 1, 0.1, -tile);
                    world.box(0.8, -tile - 1, 2, -tile);
                }
                world.place(isBall, 0.35, 0.45, -1);
                for (int frame = 0; frame < 240; frame++) {
                    world.slide(frame % 3 * 0.2 - 0.2, -0.125, 0);
                    assertFalse(world.slide.squeezed());
                }
                assertEquals(-31, world.position(1), 0.01);
            });
        }
    }

    @Test
    void aLiftCarriesItsRiderAndThenSqueezesItAgainstTheCeiling() {
        for (boolean isBall : new boolean[] {false, true}) {
            atEveryOrigin(2, world -> {
                int lift = world.box(-5, -0.5, 5, 0);
                world.box(-5, 7.5, 5, 7.5);
                world.place(isBall, 0.5, 0, 0.5);
                for (int frame = 1; frame <= 225; frame++) {
                    world.box(lift, new double[] {-5, frame * 0.03 - 0.5}, new double[] {5, frame * 0.03});
                    world.slide(0, -0.1, 0);
                    assertEquals(Math.min(frame * 0.03, 6.5) + 0.5, world.position(1), 0.025);
                    assertEquals(lift, world.slide.id(0));
                    assertTrue(frame == 217 || world.slide.squeezed() == frame > 217);
                }
            });
        }
    }

    @Test
    void aMoverSunkInTilesComesStraightUp() {
        for (boolean isBall : new boolean[] {false, true}) {
            atEveryOrigin(3, world -> {
                for (int tile = 0; tile < 25; tile++) {
                    int x = tile % 5;
                    int z = tile / 5;
                    world.box(new double[] {x, -1, z}, new double[] {x + 1, 0, z + 1});
                }
                var random = new Random(2);
                for (int trial = 0; trial < 100; trial++) {
                    world.place(
                            isBall,
                            0.5,
                            random.nextDouble(2, 3),
                            random.nextDouble(-0.3, 0.45),
                            random.nextDouble(2, 3));
                    String from = Arrays.toString(world.center) + (isBall ? ", a ball" : ", a box");
                    world.slide(0, 0, 0);
                    assertFalse(world.slide.squeezed(), from);
                    assertEquals(0, Math.hypot(world.slide.dx(), world.slide.dz()), 0.02);
                    assertEquals(0.5, world.position(1), 0.01);
                }
            });
        }
    }

    @Test
    void aOneWayLedgeHoldsAFallAndLetsAShortJumpFallBack() {
        for (boolean isBall : new boolean[] {false, true}) {
            atEveryOrigin(2, world -> {
                int ledge = world.box(-5, 0, 5, 1);
                world.any.grid.setLayers(ledge, 2);
                ((GridReader2D) world.any.reader).setOneWay(2, 0, 1);
                for (int step = 0; step < 500; step++) {
                    double top = step * 0.0137;
                    world.box(ledge, new double[] {-5, top - 0.25}, new double[] {5, top});
                    world.place(isBall, 0.5, 0, top + 1.3);
                    for (int frame = 0; frame < 10; frame++) {
                        world.slide(0.01, -0.3, 0);
                    }
                    assertEquals(top + 0.5, world.position(1), 0.01);
                    world.castFourTimes(0.01f, -0.3f);
                    assertEquals(top + 0.5, world.position(1), 0.01);
                    world.place(isBall, 0.5, 0, top - 1.6);
                    world.slideUnchecked(0, 1, 0);
                    world.castFourTimes(0, 1);
                    assertEquals(top + 0.4, world.position(1), 0.01);
                    world.castFourTimes(0, -0.05f);
                    world.slideUnchecked(0, -0.95, 0);
                    assertEquals(top - 0.6, world.position(1), 0.01);
                }
            });
        }
    }

    @Test
    void randomWorldsHoldTheirMovers() {
        for (int seed = 0; seed < Scale.size(120, 3000); seed++) {
            driveInRandomWorld(seed);
        }
    }

    /** A mover in a room with walls of no thickness, among random boxes, balls and points. */
    private static void driveInRandomWorld(long seed) {
        var random = new Random(seed * 7919);
        int dimensions = random.nextInt(2, 4);
        float origin = ORIGINS[random.nextInt(ORIGINS.length)];
        try (var world = new SlideWorld(dimensions, origin, random.nextBoolean() ? origin : 0)) {
            furnish(world, dimensions, random);
            boolean isBall = random.nextBoolean();
            double half = random.nextDouble(0.15, 0.7);
            do {
                world.place(isBall, half, random.doubles(3, -5, 5).toArray());
            } while (world.depthInTolerances() > 0);
            double[] motion = new double[3];
            for (int frame = 0; frame < 2000; frame++) {
                if (frame % 100 == 0) {
                    double speed = Math.pow(10, random.nextDouble(-2, 1));
                    for (int axis = 0; axis < dimensions; axis++) {
                        motion[axis] = random.nextInt(5) == 0 ? 0 : speed * random.nextGaussian();
                    }
                }
                world.slide(motion[0], motion[1], motion[2]);
                assertFalse(world.slide.squeezed(), "nothing moves, so nothing squeezes");
                for (int axis = 0; axis < dimensions; axis++) {
                    assertTrue(Math.abs(world.position(axis)) < 6, "it stays in the room");
                }
            }
        } catch (AssertionError error) {
            throw new AssertionError("seed " + seed + " at " + origin + ": " + error.getMessage(), error);
        }
    }

    private static void furnish(SlideWorld world, int dimensions, Random random) {
        for (int wall = 0; wall < 2 * dimensions; wall++) {
            double[] min = {-6, -6, -6};
            double[] max = {6, 6, 6};
            (wall % 2 == 0 ? min : max)[wall / 2] *= -1;
            world.box(min, max);
        }
        for (int entry = dimensions == 2 ? 14 : 70; entry > 0; entry--) {
            double[] at = random.doubles(3, -7, 6).toArray();
            if (random.nextBoolean()) {
                world.ball(random.nextInt(4) == 0 ? 0 : random.nextDouble(2), at);
            } else {
                double[] size = random.doubles(3, 0, 3).toArray();
                world.box(at, new double[] {at[0] + size[0], at[1] + size[1], at[2] + size[2]});
            }
        }
        if (random.nextBoolean()) {
            world.any.grid.pack();
        }
    }
}
