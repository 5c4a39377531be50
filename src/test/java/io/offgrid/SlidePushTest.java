package io.offgrid;

import static io.offgrid.support.Slides.box;
import static io.offgrid.support.Slides.forEachMover;
import static io.offgrid.support.Slides.grid;
import static io.offgrid.support.Slides.xyz;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.Scale;
import io.offgrid.support.Slides;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** How a slide pushes a mover out of the entries that it starts in. */
class SlidePushTest {
    private static final float CLOSE = 1e-4f;

    private final SplittableRandom random = new SplittableRandom(5);
    private final Slide slide = new Slide();

    /** The x and y of each contact's normal, rounded, by id. */
    private Map<Integer, List<Integer>> contacts() {
        Map<Integer, List<Integer>> normals = new HashMap<>();
        for (int i = 0; i < slide.size(); i++) {
            normals.put(slide.id(i), List.of(Math.round(slide.normalX(i)), Math.round(slide.normalY(i))));
        }
        return normals;
    }

    @Test
    void aPushListsTheEntriesThatPushed() {
        forEachMover(Axis.unbounded(), 3, (any, isBall) -> {
            box(any, 0, -5, -5, 5, -0.45f); // The push out of the higher floor also clears this one.
            box(any, 1, -5, -5, 5, -0.3f);
            box(any, 2, 0.4f, -5, 5, 5);
            Slides.step(any, isBall, xyz(0, 0, 0), 0.5f, xyz(0, 0, 0), slide);
            assertEquals(-0.1f, slide.dx(), CLOSE);
            assertEquals(0.2f, slide.dy(), CLOSE);
            assertEquals(Map.of(1, List.of(0, 1), 2, List.of(-1, 0)), contacts());
        });
    }

    @Test
    void aSqueezedMoverListsTheEntriesThatItIsIn() {
        forEachMover(Axis.unbounded(), 3, (any, isBall) -> {
            box(any, 0, -5, -5, 5, -0.4f);
            box(any, 1, -5, 0.4f, 5, 5);
            box(any, 2, 0.7f, -5, 5, 5);
            Slides.step(any, isBall, xyz(0, 0, 0), 0.5f, xyz(0, 0, 0), slide);
            assertTrue(slide.squeezed());
            assertEquals(Map.of(0, List.of(0, 1), 1, List.of(0, -1)), contacts());
        });
    }

    @Test
    void aCrusherPressesAMoverThroughAOneWayLedge() {
        forEachMover(Axis.unbounded(), 2, (any, isBall) -> {
            box(any, 0, -5, -1, 5, -0.5f);
            any.grid.setLayers(0, 2);
            Slides.oneWay(any, 2, xyz(0, 1, 0));
            box(any, 1, -5, 0.3f, 5, 5);
            Slides.step(any, isBall, xyz(0, 0, 0), 0.5f, xyz(0, 0, 0), slide);
            assertFalse(slide.squeezed());
            assertEquals(-0.2f, slide.dy(), CLOSE);
        });
    }

    @Test
    void aShortPushIsFoundBesideMoreEntriesThanASearchHolds() {
        forEachMover(Axis.unbounded(), 2001, (any, isBall) -> {
            for (int id = 0; id < 2000; id++) {
                any.insertBall(id, xyz(1.2f, 0, 0), 0);
            }
            box(any, 2000, -5, -5, 5, -0.4f);
            Slides.step(any, isBall, xyz(0, 0, 0), 0.5f, xyz(0, 0, 0), slide);
            assertFalse(slide.squeezed());
            assertEquals(0.1f, slide.dy(), CLOSE);
        });
    }

    @Test
    void aPushLeadsOutOfEveryEntryAndIsAtMostFourTimesTheDeepestOverlap() {
        int pushes = 0;
        for (int trial = 0; trial < Scale.size(3000, 30_000); trial++) {
            boolean isBall = trial % 2 == 0;
            try (var any = grid(2, Axis.unbounded(), 3)) {
                float[][] entries = new float[1 + trial % 3][];
                for (int id = 0; id < entries.length; id++) {
                    float[] at = Slides.draw(random, -1.1f, 1.1f);
                    float half = random.nextFloat(0.1f, 0.6f);
                    if (random.nextBoolean()) {
                        any.insertBall(id, at, half);
                        entries[id] = new float[] {at[0], at[1], 0, half};
                    } else {
                        any.insertBox(id, Slides.plus(at, -half), Slides.plus(at, half));
                        entries[id] = new float[] {at[0], at[1], half, 0};
                    }
                }
                Slides.step(any, isBall, xyz(0, 0, 0), 0.5f, xyz(0, 0, 0), slide);
                double deepest = -gap(entries, isBall, 0, 0);
                String input = (isBall ? "ball in " : "box in ") + Arrays.deepToString(entries) + " went " + slide.dx()
                        + ", " + slide.dy();
                assertFalse(slide.squeezed() && entries.length == 1, input);
                assertEquals(deepest > 0, slide.size() > 0, input);
                if (slide.squeezed()) {
                    assertEquals(0, slide.legs(), input);
                } else if (deepest > 0) {
                    assertTrue(gap(entries, isBall, slide.dx(), slide.dy()) > -CLOSE, input);
                    assertTrue(
                            Math.hypot(slide.dx(), slide.dy()) <= (entries.length == 1 ? 1 : 4) * deepest + CLOSE,
                            input);
                    pushes++;
                }
            }
        }
        assertTrue(pushes > Scale.size(1000, 10_000), pushes + " pushes");
    }

    /** The signed distance of a mover of width 1 from entries that are each x, y, a half width and a radius. */
    private static double gap(float[][] entries, boolean isBall, double x, double y) {
        double least = Double.POSITIVE_INFINITY;
        for (float[] entry : entries) {
            double gapX = Math.abs(x - entry[0]) - entry[2] - (isBall ? 0 : 0.5);
            double gapY = Math.abs(y - entry[1]) - entry[2] - (isBall ? 0 : 0.5);
            double between = gapX > 0 && gapY > 0 ? Math.sqrt(gapX * gapX + gapY * gapY) : Math.max(gapX, gapY);
            least = Math.min(least, between - entry[3] - (isBall ? 0.5 : 0));
        }
        return least;
    }

    @Test
    void aPushNeverCrossesAThinWall() {
        forEachMover(Axis.unbounded(), 2, (any, isBall) -> {
            box(any, 0, 0.5f, -5, 0.501f, 5);
            for (int step = 1; step < 20; step++) {
                box(any, 1, -5, -5, -0.5f + 0.05f * step, 5);
                Slides.step(any, isBall, xyz(0, 0, 0), 0.5f, xyz(0, 0, 0), slide);
                assertTrue(slide.squeezed() && slide.dx() <= CLOSE, "pushed by " + slide.dx() + " at step " + step);
            }
        });
    }
}
