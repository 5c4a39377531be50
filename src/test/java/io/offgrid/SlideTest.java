package io.offgrid;

import static io.offgrid.support.Slides.box;
import static io.offgrid.support.Slides.forEachMover;
import static io.offgrid.support.Slides.grid;
import static io.offgrid.support.Slides.xyz;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.AnyGrid;
import io.offgrid.support.Slides;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Slides on every kind of axis, with filters, and at the limits of their work. */
class SlideTest {
    private static final float CLOSE = 1e-4f;

    private final SplittableRandom random = new SplittableRandom(5);
    private final Slide slide = new Slide();

    private float[] motion() {
        return xyz(slide.dx(), slide.dy(), slide.dz());
    }

    private void assertMoves(AnyGrid any, boolean isBall, float[] from, float[] by, float[] expected) {
        Slides.step(any, isBall, from.clone(), 0.5f, by, slide);
        assertArrayEquals(expected, motion(), CLOSE, Arrays.toString(from) + " by " + Arrays.toString(by));
    }

    private void walkLaps(AnyGrid any, boolean isBall) {
        for (float speed : new float[] {0.37f, -0.37f, 21.3f}) {
            float[] at = xyz(3, 1.5f, 0);
            for (int frame = 0; frame < 500; frame++) {
                String from = Arrays.toString(at) + " at " + speed + (isBall ? ", a ball" : ", a box");
                Slides.step(any, isBall, at, 0.5f, xyz(speed, -0.2f, 0), slide);
                assertEquals(speed, slide.dx(), CLOSE, from);
                assertEquals(1.5f, at[1], CLOSE, from);
                at[0] = any.grid.axisX().wrap(at[0]);
            }
        }
    }

    @Test
    void aWalkerKeepsItsSpeedOnTilesThroughASeam() {
        forEachMover(Axis.wrapped(0, 16), 16, (any, isBall) -> {
            for (int id = 0; id < 16; id++) {
                box(any, id, id, 0, id + 1, 1);
            }
            walkLaps(any, isBall);
        });
    }

    @Test
    void aFloorThatGoesAllAroundHasNoEdge() {
        forEachMover(Axis.wrapped(0, 16), 1, (any, isBall) -> {
            box(any, 0, 0, 0, 16, 1);
            walkLaps(any, isBall);
        });
    }

    @Test
    void aWallAcrossASeamBlocksAndPushesOnBothSides() {
        forEachMover(Axis.wrapped(0, 16), 1, (any, isBall) -> {
            box(any, 0, 15, 2, 17, 10);
            assertMoves(any, isBall, xyz(3, 5, 0), xyz(-4, 1, 0), xyz(-1.5f, 1, 0));
            assertMoves(any, isBall, xyz(13, 5, 0), xyz(4, 1, 0), xyz(1.5f, 1, 0));
            assertMoves(any, isBall, xyz(1.25f, 5, 0), xyz(0, 0, 0), xyz(0.25f, 0, 0));
            box(any, 0, 1, 2, 2, 10);
            assertMoves(any, isBall, xyz(14, 5, 0), xyz(40, 0, 0), xyz(2.5f, 0, 0));
        });
    }

    @Test
    void theBoundsOfAnAxisAreNoWallButEntriesBeyondThemAre() {
        forEachMover(Axis.bounded(0, 16), 1, (any, isBall) -> {
            box(any, 0, 30, 0, 31, 10);
            assertMoves(any, isBall, xyz(5, 5, 0), xyz(-20, 0, 0), xyz(-20, 0, 0));
            assertMoves(any, isBall, xyz(5, 5, 0), xyz(40, 1, 0), xyz(24.5f, 1, 0));
            assertMoves(any, isBall, xyz(40, 5, 0), xyz(-40, 1, 0), xyz(-8.5f, 1, 0));
        });
    }

    @Test
    void sortedAndUnsortedGridsGiveTheSameMotion() {
        Axis[] axes = {Axis.bounded(0, 24), Axis.wrapped(0, 24), Axis.unbounded()};
        for (int kind = 0; kind < 6; kind++) {
            try (var loose = Slides.clutter(2 + kind % 2, axes[kind % 3], new SplittableRandom(kind));
                    var sorted = Slides.clutter(2 + kind % 2, axes[kind % 3], new SplittableRandom(kind))) {
                sorted.grid.pack();
                int contacts = 0;
                for (int trial = 0; trial < 300; trial++) {
                    float[] from = Slides.draw(random, 0, 24);
                    float[] by = Slides.draw(random, -3, 3);
                    contacts += Slides.step(loose, trial % 2 == 0, from.clone(), 0.5f, by, slide);
                    assertMoves(sorted, trial % 2 == 0, from, by, motion());
                }
                assertTrue(contacts > 100, "the movers meet entries");
            }
        }
    }

    @Test
    void aSlideOverSeveralPeriodsMeetsWhatItWouldInARepeatedWorld() {
        forEachMover(Axis.wrapped(0, 8), 1, (wrapped, isBall) -> {
            wrapped.insertBox(0, xyz(1, 1, 0), xyz(2, 3, 8));
            try (var repeated = grid(wrapped.dimensions, Axis.unbounded(), 121)) {
                for (int id = 0; id < 121; id++) {
                    int x = 8 * (id % 11 - 5);
                    int y = 8 * (id / 11 - 5);
                    box(repeated, id, x + 1, y + 1, x + 2, y + 3);
                }
                for (int trial = 0; trial < 100; trial++) {
                    float[] by = xyz(random.nextFloat(-30, 30), random.nextFloat(-30, 30), 0);
                    Slides.step(repeated, isBall, xyz(5, 6, 0), 0.5f, by, slide);
                    float[] expected = motion();
                    Slides.step(wrapped, isBall, xyz(5, 6, 0), 0.5f, by, slide);
                    assertArrayEquals(expected, motion(), 0.01f, Arrays.toString(by));
                }
            }
        });
    }

    @Test
    void aMoverThatCrossesASeamEndsWithinTheToleranceOfItsNewCoordinates() {
        forEachMover(Axis.wrapped(0, 1024), 1, (any, isBall) -> {
            for (int trial = 0; trial < 200; trial++) {
                float wall = random.nextFloat(1, 2);
                any.insertBox(0, xyz(wall, 1, 1), xyz(3, 9, 9));
                float[] at = xyz(random.nextFloat(1018, 1023), 5, 5);
                Slides.step(any, isBall, at, 0.25f, xyz(10, 0, 0), slide);
                double depth = any.grid.axisX().wrap(at[0]) + 0.25 - wall;
                assertTrue(depth <= wall * 0x1p-21 && depth > -0.01, depth + " deep in a wall at " + wall);
            }
        });
    }

    @Test
    void aMotionThatOnlyPassesAnEntryIsMadeInFull() {
        forEachMover(Axis.unbounded(), 2, (any, isBall) -> {
            box(any, 0, 6, 0, 9, 3);
            any.insertBall(1, xyz(2, 7, 0), 2);
            assertMoves(any, isBall, xyz(0, 0, 0), xyz(10, 10, 0), xyz(10, 10, 0));
            assertEquals(0, slide.size());
        });
    }

    @Test
    void ofTwoEntriesMetAtOnceTheLowerIdIsListed() {
        forEachMover(Axis.unbounded(), 2, (any, isBall) -> {
            for (int first = 0; first < 2; first++) {
                box(any, first, -3, -1, 0.25f, 0);
                box(any, 1 - first, -0.25f, -1, 3, 0);
                assertMoves(any, isBall, xyz(0, 2, 0), xyz(0, -4, 0), xyz(0, -1.5f, 0));
                assertEquals(0, slide.id(0));
                assertThrows(IndexOutOfBoundsException.class, () -> slide.id(1));
                assertThrows(IndexOutOfBoundsException.class, () -> slide.normalY(1));
            }
        });
    }

    @Test
    void everyFilterOpensAWall() {
        forEachMover(Axis.unbounded(), 4, (any, isBall) -> {
            for (int id = 0; id < 4; id++) {
                box(any, id, 2 * id + 2, -5, 2 * id + 3, 5);
                any.grid.setLayers(id, 1 << id);
            }
            Runnable[] filters = {
                any.reader::resetFilters,
                () -> any.reader.setLayerMask(~1),
                () -> any.reader.setExcluded(1),
                () -> any.reader.setFilter(id -> id != 2)
            };
            for (int wall = 0; wall < 4; wall++) {
                filters[wall].run();
                assertMoves(any, isBall, xyz(0, 0, 0), xyz(20, 0, 0), xyz(2 * wall + 1.5f, 0, 0));
                assertEquals(wall, slide.id(0));
            }
        });
    }

    @Test
    void aThrowingFilterLeavesAnEmptyResult() {
        forEachMover(Axis.unbounded(), 1, (any, isBall) -> {
            box(any, 0, 2, -5, 3, 5);
            assertMoves(any, isBall, xyz(0, 0, 0), xyz(4, 1, 0), xyz(1.5f, 1, 0));
            any.reader.setFilter(id -> {
                throw new ArithmeticException();
            });
            assertThrows(
                    ArithmeticException.class, () -> Slides.step(any, isBall, xyz(0, 0, 0), 1, xyz(4, 1, 0), slide));
            assertEquals(0, slide.size());
            assertArrayEquals(xyz(0, 0, 0), motion());
            any.reader.resetFilters();
            assertMoves(any, isBall, xyz(0, 0, 0), xyz(4, 1, 0), xyz(1.5f, 1, 0));
        });
    }

    private void assertRefused(Executable call) {
        float[] before = motion();
        int size = slide.size();
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.contains("; "), "no fix in " + message);
        assertArrayEquals(before, motion());
        assertEquals(size, slide.size());
    }

    @Test
    void badInputIsRefusedAndChangesNothing() {
        forEachMover(Axis.unbounded(), 1, (any, isBall) -> {
            box(any, 0, -5, -1, 5, 0);
            any.grid.setLayers(0, 2);
            Slides.oneWay(any, 2, xyz(0, 1, 0));
            assertMoves(any, isBall, xyz(0, 2, 0), xyz(1, -4, 0), xyz(1, -1.5f, 0));
            for (float bad : new float[] {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY}) {
                assertRefused(() -> Slides.step(any, isBall, xyz(bad, 2, 0), 1, xyz(1, 1, 0), slide));
                assertRefused(() -> Slides.step(any, isBall, xyz(0, 2, 0), bad, xyz(1, 1, 0), slide));
                assertRefused(() -> Slides.step(any, isBall, xyz(0, 2, 0), 1, xyz(1, bad, 0), slide));
                assertRefused(() -> Slides.step(any, isBall, xyz(0, 2, 0), 1, xyz(bad, 1, 0), slide));
                if (any.dimensions == 3) {
                    assertRefused(() -> Slides.step(any, isBall, xyz(0, 2, 0), 1, xyz(1, 1, bad), slide));
                    assertRefused(() -> Slides.oneWay(any, 4, xyz(0, 1, bad)));
                }
                assertRefused(() -> Slides.oneWay(any, 4, xyz(1, bad, 0)));
                assertRefused(() -> Slides.oneWay(any, 4, xyz(bad, -1, 0)));
            }
            assertRefused(() -> Slides.oneWay(any, 4, xyz(0, 0, 0)));
            assertMoves(any, isBall, xyz(0, 2, 0), xyz(1, -4, 0), xyz(1, -1.5f, 0));
            assertMoves(any, isBall, xyz(0, -3, 0), xyz(0, 6, 0), xyz(0, 6, 0));
        });
    }

    @Test
    void aOneWayEntryBlocksOnlyFromItsUpSideUntilTheFiltersAreReset() {
        forEachMover(Axis.unbounded(), 1, (any, isBall) -> {
            any.insertBox(0, xyz(-1, -1, -1), xyz(1, 1, 1));
            any.grid.setLayers(0, 2);
            int dimensions = any.reader instanceof GridReader3D ? 3 : 2;
            for (int up = 0; up < 2 * dimensions; up++) {
                Slides.oneWay(any, 2, along(up, 3));
                for (int side = 0; side < 2 * dimensions; side++) {
                    assertMoves(any, isBall, along(side, 3), along(side, -6), along(side, side == up ? -1.5f : -6));
                }
                assertMoves(any, isBall, along(up, 1.25f), xyz(0, 0, 0), xyz(0, 0, 0));
                any.reader.resetFilters();
                assertMoves(any, isBall, along(up, -3), along(up, 6), along(up, 1.5f));
            }
        });
    }

    @Test
    void anEntryOnAnotherLayerThanTheOneWayOnesStaysSolid() {
        forEachMover(Axis.unbounded(), 1, (any, isBall) -> {
            box(any, 0, -5, 2, 5, 3);
            Slides.oneWay(any, 2, xyz(0, 1, 0));
            assertMoves(any, isBall, xyz(0, 0, 0), xyz(0, 6, 0), xyz(0, 1.5f, 0));
        });
    }

    @Test
    void aFallFromAboveAOneWayLedgePassesThroughItsSide() {
        forEachMover(Axis.unbounded(), 1, (any, isBall) -> {
            box(any, 0, 4, -9, 6, 0);
            any.grid.setLayers(0, 2);
            Slides.oneWay(any, 2, xyz(0, 1, 0));
            assertMoves(any, isBall, xyz(0, 1, 0), xyz(8, -8, 0), xyz(8, -8, 0));
        });
    }

    @Test
    void aOneWayEntryHoldsAMoverAtRestWhateverTheUpDirectionAndItsLength() {
        forEachMover(Axis.unbounded(), 1, (any, isBall) -> {
            any.insertBox(0, xyz(-1, -1, -1), xyz(1, 1, 1));
            any.grid.setLayers(0, 2);
            for (int up = 0; up < 2 * any.dimensions; up++) {
                for (float length : new float[] {1e-30f, 1e30f}) {
                    Slides.oneWay(any, 2, along(up, length));
                    assertMoves(any, isBall, along(up, Math.nextDown(1.5f)), along(up, -1), xyz(0, 0, 0));
                    assertMoves(any, isBall, along(up, 1.49f), along(up, -1), along(up, -1));
                }
            }
        });
    }

    /** Directions count +x, -x, +y and so on. */
    private static float[] along(int direction, float length) {
        float[] vector = new float[3];
        vector[direction / 2] = direction % 2 == 0 ? length : -length;
        return vector;
    }

    @Test
    void aPointNeverPassesBetweenTiles() {
        forEachMover(Axis.unbounded(), 20, (any, isBall) -> {
            for (int id = 0; id < 20; id++) {
                box(any, id, id - 10, -1, id - 9, 0);
            }
            for (int joint = -5; joint <= 5; joint++) {
                for (float height : new float[] {0, 1, 0.3f}) {
                    float[] at = xyz(joint, height, 0);
                    for (int frame = 0; frame < 20; frame++) {
                        String from = Arrays.toString(at);
                        Slides.step(any, isBall, at, 0, xyz(frame < 10 ? 0 : frame % 3 - 1, -2, 0), slide);
                        assertEquals(0, at[1], CLOSE, from);
                    }
                }
            }
        });
    }

    @Test
    void aLongFallEndsOnTheFloor() {
        forEachMover(Axis.unbounded(), 1, (any, isBall) -> {
            box(any, 0, -5, -0.01f, 5, 0);
            for (float height : new float[] {1e4f, 1e6f}) {
                float[] at = xyz(0, height, 0);
                assertEquals(1, Slides.step(any, isBall, at, 0.3f, xyz(0, -2 * height, 0), slide));
                // So far up, the mover may count as 2^-18 of its height wide, and stop that much early.
                assertTrue(at[1] >= 0.3f - height * 0x1p-21f && at[1] <= 0.3f + height * 0x1p-18f, "at " + at[1]);
                Slides.step(any, isBall, at, 0.3f, xyz(0, -5, 0), slide);
                assertEquals(0.3f, at[1], CLOSE);
            }
        });
    }

    @Test
    void aFallToAFloorNearZeroEndsWithinTheToleranceThere() {
        forEachMover(Axis.unbounded(), 1, (any, isBall) -> {
            box(any, 0, -5, -1, 5, 0);
            for (int trial = 0; trial < 300; trial++) {
                float height = random.nextFloat(1, 300);
                float[] at = xyz(0, height, 0);
                Slides.step(any, isBall, at, 0.3f, xyz(0, -400, 0), slide);
                double depth = (double) 0.3f - at[1];
                assertTrue(depth <= 0.6 * 0x1p-21 && depth > -height * 0x1p-21, depth + " deep from " + height);
            }
        });
    }

    @Test
    void aLongSlideAlongACorridorCompletes() {
        forEachMover(Axis.unbounded(), 10_020, (any, isBall) -> {
            for (int tile = 0; tile < 5010; tile++) {
                box(any, 2 * tile, tile, -1, tile + 1, 0);
                box(any, 2 * tile + 1, tile, 2, tile + 1, 3);
            }
            any.grid.pack();
            assertMoves(any, isBall, xyz(1, 0.5f, 0), xyz(5000, -1, 0), xyz(5000, 0, 0));
        });
    }

    @Test
    void aLongSlideThroughEmptySpaceCompletes() {
        forEachMover(Axis.unbounded(), 1, (any, isBall) -> {
            box(any, 0, 500, -5, 501, 0);
            any.grid.pack();
            assertMoves(any, isBall, xyz(0, 0, 0), xyz(1e6f, 1e6f, 0), xyz(1e6f, 1e6f, 0));
        });
    }

    @Test
    void aHeapOfPointsStopsAMoverWithBoundedWork() {
        int count = 100_000;
        try (var any = grid(2, Axis.unbounded(), count)) {
            any.grid.rebuild(Columns.points(new float[2][count]), count);
            int[] asked = {0};
            any.reader.setFilter(id -> ++asked[0] > 0);
            float[] at = xyz(-5, 0, 0);
            Slides.step(any, false, at, 0.5f, xyz(10, 0, 0), slide);
            assertTrue(at[0] > -1 && at[0] <= -0.5f + CLOSE, "stopped at " + at[0]);
            assertTrue(asked[0] <= 128 * 1025, asked[0] + " candidates");
            assertMoves(any, true, xyz(0.1f, 0, 0), xyz(1, 0, 0), xyz(0, 0, 0));
            assertTrue(slide.squeezed());
        }
    }

    @Test
    void atMostSixteenContactsAreListed() {
        try (var any = grid(2, Axis.unbounded(), 100)) {
            // A bowl of points, which turns the mover a little at each one.
            for (int id = 0; id < 100; id++) {
                any.insertBall(id, xyz((float) (20 * Math.sin(id * 0.01)), (float) (-20 * Math.cos(id * 0.01)), 0), 0);
            }
            assertEquals(16, Slides.ball(any, xyz(0, -5.001f, 0), 14.99f, xyz(30, 0, 0), slide));
            assertThrows(IndexOutOfBoundsException.class, () -> slide.id(16));
            assertFalse(any.reader.overflowed());
        }
    }

    @Test
    void oneSlideServesA3DAndThenA2DReader() {
        try (var solid = grid(3, Axis.wrapped(-16, 16), 1);
                var flat = grid(2, Axis.unbounded(), 1)) {
            box(solid, 0, -5, -5, 5, 5);
            assertMoves(solid, false, xyz(0, 0, 5), xyz(1, 1, -4), xyz(1, 1, -2.5f));
            assertEquals(1, slide.normalZ(0));
            box(flat, 0, 20, -5, 21, 5);
            assertMoves(flat, true, xyz(0, 0, 0), xyz(30, 1, 0), xyz(19.5f, 1, 0));
            assertEquals(1, slide.size());
            assertArrayEquals(xyz(-1, 0, 0), xyz(slide.normalX(0), slide.normalY(0), slide.normalZ(0)), 0);
        }
    }
}
