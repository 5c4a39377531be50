package io.offgrid.contract;

import static io.offgrid.support.Slides.xyz;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.ContactSet;
import io.offgrid.Slide;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Casts;
import io.offgrid.support.Scale;
import io.offgrid.support.Slides;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Situations in which movers once failed, each with its right answer. */
@Tag("any-kernel")
class MoverCasesTest {
    private final Slide slide = new Slide();
    private final CastHits hits = new CastHits(1);

    @Test
    void aCastAndASlideAgreeOnALedgeWithinTheTolerance() {
        Level.forEachPlain(level -> {
            level.box(15, 990, 40, 1000.0003);
            level.place(5, 5, 1000);
            int count = level.isBall
                    ? Casts.ball(level.any, xyz(5, 1005, 0), 5, xyz(20, 0, 0), hits)
                    : Casts.box(level.any, xyz(0, 1000, -5), xyz(10, 1010, 5), xyz(20, 0, 0), hits);
            level.move(20, 0);
            assertEquals(count, level.slide.size());
        });
    }

    @Test
    void roundingNeverDropsTheRiderOfAOneWayLift() {
        Level.forEachPlain(level -> {
            int lift = level.ledge(0, 0, 100, 10);
            level.place(8, 50, 10);
            for (int frame = 0; frame < 1000; frame++) {
                level.move(0, 0.3);
                level.raise(lift, 0.3);
                level.move(0, -0.25);
                level.assertAt(50, level.top(lift));
            }
        });
    }

    @Test
    void oneWayLedgesHoldAMoverOverANarrowGap() {
        Level.forEachPlain(level -> {
            level.ledge(0, 0, 100, 10);
            level.ledge(102, 0, 200, 10);
            level.place(8, 101, 10);
            for (int frame = 0; frame < 100; frame++) {
                level.move(0, -1);
                level.assertAt(101, level.isBall ? 2 + Math.sqrt(63) : 10);
            }
        });
    }

    @Test
    void eachOneWayLayerKeepsItsDirectionUntilTheFiltersAreReset() {
        Level.forEachPlain(level -> {
            level.ledge(-9, -1, 9, 0);
            level.any.grid.setLayers(level.ledge(-3, 0, -2, 9), 4);
            Slides.oneWay(level.any, 4, xyz(1, 0, 0));
            level.place(0.5, 0, 1);
            level.move(-5, -5);
            level.assertAt(-1.5, 0);
            level.place(0.5, -5, -3);
            level.move(5, 8);
            level.assertAt(0, 5);
            level.any.reader.resetFilters();
            Slides.oneWay(level.any, 4, xyz(-1, 0, 0));
            level.move(-5, 0);
            level.assertAt(-5, 5);
            level.place(0.5, 0, -3);
            level.move(0, 8);
            level.assertAt(0, -2);
        });
    }

    @Test
    void aCrusherOrARoofSqueezesAMoverInPlace() {
        for (double[] roof : new double[][] {{16, -16, 31, 16, 63}, {0.9, -20, 1, 20, 1.5}}) {
            Level.forEachPlain(level -> {
                level.box(-100, -10, 100, 0);
                level.box(roof[1], roof[2], roof[3], roof[4]);
                level.place(roof[0], 0, 0);
                level.move(0, -1);
                assertTrue(level.slide.squeezed());
                level.assertAt(0, 0);
            });
        }
    }

    @Test
    void aCrowdThatChasesAPointIsNeverSqueezed() {
        for (float origin : new float[] {100, 0, 30_000}) {
            Slides.forEachMover(Axis.unbounded(), 100, (any, isBall) -> chase(any, isBall, origin));
        }
    }

    private void chase(AnyGrid any, boolean isBall, float origin) {
        var random = new SplittableRandom(Scale.SEED);
        float[][] crowd = new float[100][];
        int squeezes = 0;
        for (int frame = 0; frame < Scale.size(150, 1500); frame++) {
            for (int id = 0; id < crowd.length; id++) {
                if (frame == 0) {
                    float[] spot = xyz(id % 10 * 1.5f - 7, Math.floorDiv(id, 10) * 1.5f - 7, random.nextFloat());
                    crowd[id] = Slides.plus(spot, origin + random.nextFloat(0.2f));
                }
                float[] at = crowd[id];
                float[] by = xyz(origin - at[0], origin - at[1], any.dimensions == 3 ? origin - at[2] : 0);
                float scale = 0.1f / (float) Math.max(0.1, Math.hypot(by[0], Math.hypot(by[1], by[2])));
                any.reader.setExcluded(id);
                Slides.step(any, isBall, at, 0.5f, xyz(by[0] * scale, by[1] * scale, by[2] * scale), slide);
                squeezes += slide.squeezed() ? 1 : 0;
                if (isBall) {
                    any.insertBall(id, at, 0.5f);
                } else {
                    any.insertBox(id, Slides.plus(at, -0.5f), Slides.plus(at, 0.5f));
                }
            }
            if (frame % 2 == 0) {
                any.grid.pack();
            }
        }
        assertEquals(0, squeezes, any.dimensions + "D at " + origin + (isBall ? ", balls" : ", cubes"));
    }

    @Test
    void oneEntryAlwaysPushesOutAndIsListed() {
        for (double[] sizes : new double[][] {{9, -1, -9, 14}, {7, 3, 2, 14}, {1, 0, 0, 14}, {1, 0, 0, 0}}) {
            Level.forEachPlain(level -> {
                int id = sizes[3] > 0 ? level.ball(sizes[1], sizes[2], sizes[3]) : level.box(-4, -4, 4, 4);
                level.place(sizes[0], 0, -sizes[0]);
                level.move(0, 0);
                assertFalse(level.slide.squeezed());
                assertEquals(1, level.slide.size());
                assertEquals(id, level.slide.id(0));
            });
        }
    }

    @Test
    void aPileTakesABoundedNumberOfLooksAtEachEntry() {
        for (int count : new int[] {3, 10, 30, 200}) {
            Level.forEachPlain(level -> {
                for (int i = 0; i < count; i++) {
                    level.ball(level.random.nextDouble(-0.6, 0.6), level.random.nextDouble(-0.6, 0.6), 0.5);
                }
                level.place(0.5, 0, -0.5);
                int[] looks = {0};
                level.any.reader.setFilter(id -> ++looks[0] > 0);
                level.move(0.1, 0);
                assertTrue(level.slide.size() > 0 && looks[0] <= 16 * count, looks[0] + " looks");
            });
        }
    }

    @Test
    void theGroundNeverFlickersAtAHighFrameRate() {
        Level.forEachPlain(level -> {
            level.box(-9, 3990, 9, 4000);
            level.place(0.6, 0, 4000);
            for (int frame = 0; frame < 100; frame++) {
                level.move(0, -9.81 / 360 / 360);
                assertEquals(1, level.slide.size());
            }
        });
    }

    @Test
    void aMoverThatHasLandedTouchesTheFloor() {
        Slides.forEachMover(Axis.unbounded(), 2, (any, isBall) -> {
            Slides.box(any, 0, -9, 90, 9, 98.5f);
            var contacts = new ContactSet(2);
            var pairs = any.grid.newPairCursor();
            for (int drop = 0; drop < 200; drop++) {
                float[] at = xyz(0, 102.4f + drop * 0.013f, 0);
                any.reader.setExcluded(1);
                for (float fall = 0.01f; Slides.step(any, isBall, at, 0.9f, xyz(0, -fall, 0), slide) == 0; ) {
                    fall += 0.01f;
                }
                if (isBall) {
                    any.insertBall(1, at, 0.9f);
                } else {
                    any.insertBox(1, Slides.plus(at, -0.9f), Slides.plus(at, 0.9f));
                }
                pairs.updateContacts(contacts, 0);
                assertEquals(1, contacts.size(), "drop " + drop);
            }
        });
    }

    @Test
    void aBulletHitsWhatItStartsIn() {
        Level.forEachPlain(level -> {
            level.box(0, 0, 35, 35);
            level.place(2, 10, 28);
            assertEquals(
                    1,
                    level.isBall
                            ? Casts.ball(level.any, xyz(10, 30, 0), 2, xyz(10, 0, 0), hits)
                            : Casts.box(level.any, xyz(8, 28, -2), xyz(12, 32, 2), xyz(10, 0, 0), hits));
            assertEquals(0, hits.fraction(0));
        });
    }

    @Test
    void aMoverEntersAPassageOfItsOwnHeightAtASeam() {
        Slides.forEachMover(Axis.wrapped(0, 512), 2, (any, isBall) -> {
            Slides.box(any, 0, 432, -16, 592, 0);
            Slides.box(any, 1, 512, 16, 592, 32);
            float[] at = xyz(504, 8, 0);
            for (int frame = 0; frame < 20; frame++) {
                Slides.step(any, isBall, at, 8, xyz(3, isBall ? 0.5f : -0.5f, 0), slide);
                at[0] = any.grid.axisX().wrap(at[0]);
            }
            assertTrue(at[0] > 30 && at[0] < 60, "x is " + at[0]);
        });
    }

    @Test
    void aSlideOfManyPeriodsIsRefused() {
        Slides.forEachMover(
                Axis.wrapped(0, 100),
                1,
                (any, isBall) -> assertThrows(
                        IllegalArgumentException.class,
                        () -> Slides.step(any, isBall, xyz(3, 50, 2), 1, xyz(1e6f, 0, 1e6f), slide)));
    }

    @Test
    void theLegsFindATriggerOnABentPath() {
        Level.forEachPlain(level -> {
            level.box(-200, -10, 200, 0);
            level.place(5, 5, 20);
            level.move(100, -100);
            Slide bent = level.slide;
            int trigger = level.box(30, 0, 32, 4);
            assertEquals(2, bent.legs());
            float[] corner = xyz(5 + bent.legDx(0), 25 + bent.legDy(0), 0);
            assertEquals(1, Casts.ball(level.any, corner, 5, xyz(bent.legDx(1), bent.legDy(1), 0), hits));
            assertEquals(trigger, hits.id(0));
        });
    }

    @Test
    void aWalkerCrossesASillUnderALintel() {
        Level.forEachPlain(level -> {
            level.box(-9, -1, 9, 0);
            level.box(0, 0, 0.3, 0.2);
            level.box(0, 2.2, 0.3, 5);
            level.place(0.9, -2, 0);
            level.walk(0.6, 0.7);
            for (int frame = 0; frame < 32; frame++) {
                level.move(0.125, -0.01);
            }
            assertEquals(2, level.position(0), 1e-4);
        });
    }

    @Test
    void aRisingOneWayLiftCatchesAFallingWalker() {
        Level.forEachPlain(level -> {
            int lift = level.ledge(0, 0, 100, 10);
            level.place(8, 50, 11);
            level.walk(4, 0.7);
            level.raise(lift, 2);
            level.move(0, -3);
            level.assertAt(50, 12);
            assertEquals(lift, level.slide.groundId());
        });
    }

    @Test
    void badWalkingSettingsAreRefusedAndChangeNothing() {
        float nan = Float.NaN;
        float[][] bad = {
            {0, 0, 0, 1, 0.7f},
            {nan, 1, 0, 1, 0.7f},
            {1, Float.POSITIVE_INFINITY, 0, 1, 0.7f},
            {1, 0, nan, 1, 0.7f},
            {1, 0, 0, -1, 0.7f},
            {1, 0, 0, nan, 0.7f},
            {1, 0, 0, Float.POSITIVE_INFINITY, 0.7f},
            {1, 0, 0, 0, nan},
            {1, 0, 0, 0, -0.1f},
            {1, 0, 0, 0, 45}
        };
        Level.forEachPlain(level -> {
            int floor = level.box(-9, -1, 9, 0);
            level.walk(0.4, 0.7);
            for (float[] v : bad) {
                var refusal = assertThrows(
                        IllegalArgumentException.class, () -> level.slide.setWalking(v[0], v[1], v[2], v[3], v[4]));
                assertTrue(refusal.getMessage().contains("; "), refusal.getMessage());
                level.place(0.5, 0, 0.3);
                level.move(1, 0);
                level.assertAt(1, 0);
            }
            if (level.dimensions == 2) {
                level.slide.setWalking(0, 1, 1, 0.4f, 0.7f);
                var refusal = assertThrows(IllegalArgumentException.class, () -> level.move(2, 0));
                assertTrue(refusal.getMessage().contains("upZ"), refusal.getMessage());
                assertEquals(1, level.slide.dx());
                assertEquals(floor, level.slide.groundId());
            }
            level.slide.clearWalking();
            level.move(1, -1);
            assertEquals(-1, level.slide.groundId());
        });
    }
}
