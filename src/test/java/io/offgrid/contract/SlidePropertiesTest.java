package io.offgrid.contract;

import static io.offgrid.support.Slides.xyz;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.Slide;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Casts;
import io.offgrid.support.Scale;
import io.offgrid.support.Slides;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What holds for every slide, in seeded clutter. Half of the worlds lie on a lattice, where many hits tie. */
@Tag("any-kernel")
class SlidePropertiesTest {
    private static final int WORLDS = Scale.size(24, 300);
    private static final int COUNT = 150;

    private final Slide slide = new Slide();
    private final CastHits hits = new CastHits(1);

    private static float[] draw(SplittableRandom random, int seed, float low, float high) {
        float[] at = Slides.draw(random, low, high);
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = axis == 2 && seed % 2 == 0 ? 0 : seed / 2 % 2 == 0 ? Math.round(2 * at[axis]) / 2f : at[axis];
        }
        return at;
    }

    private static float side(int seed) {
        return seed % 2 == 0 ? 32 : 12;
    }

    /** One seed gives the same entries in every layout. */
    private static AnyGrid world(int seed, int layout) {
        Axis[] axes = {Axis.unbounded(), Axis.bounded(0, side(seed)), Axis.wrapped(0, side(seed))};
        var builder =
                AnyGrid.builder(2 + seed % 2, axes[seed % 3]).capacity(COUNT).bodies();
        builder.cellSize(new float[] {2, 0.5f, 9}[layout]);
        if (layout == 2) {
            builder.separate(2);
        }
        var any = new AnyGrid(builder.build());
        for (int i = 0; i < COUNT; i++) {
            int id = layout == 1 ? COUNT - 1 - i : i;
            var random = new SplittableRandom(seed * 1000L + id);
            float[] at = draw(random, seed, 0, side(seed));
            float size = 0.5f * random.nextInt(3);
            if (id % 3 == 0) {
                any.insertBall(id, at, size);
            } else {
                any.insertBox(id, Slides.plus(at, -size), Slides.plus(at, size));
            }
            any.grid.setLayers(id, id % 5 == 0 ? 2 : 1);
            if (layout > 0 && i == COUNT / layout - 1) {
                any.grid.pack();
            }
        }
        Slides.oneWay(any, 2, xyz(0, 1, 0));
        return any;
    }

    private static float[] motion(SplittableRandom random, int seed) {
        float most = new float[] {0.5f, 3, 20, 80}[random.nextInt(4)];
        return draw(random, seed, -most, most);
    }

    private int cast(AnyGrid any, boolean isBall, float[] at, float half, float[] by) {
        return isBall
                ? Casts.ball(any, at, half, by, hits)
                : Casts.box(any, Slides.plus(at, -half), Slides.plus(at, half), by, hits);
    }

    private List<Object> result(AnyGrid any, boolean isBall, float[] at, float[] by) {
        Slides.step(any, isBall, at.clone(), 0.5f, by, slide);
        List<Object> all =
                new ArrayList<>(List.of(slide.dx(), slide.dy(), slide.dz(), slide.squeezed(), slide.groundId()));
        for (int i = 0; i < slide.size(); i++) {
            all.add(List.of(slide.id(i), slide.normalX(i), slide.normalY(i), slide.normalZ(i)));
        }
        for (int leg = 0; leg < slide.legs(); leg++) {
            all.add(List.of(slide.legDx(leg), slide.legDy(leg), slide.legDz(leg)));
        }
        return all;
    }

    private void walkIf(boolean isWalking) {
        if (isWalking) {
            slide.setWalking(0, 1, 0, 0.5f, 0.7f);
        } else {
            slide.clearWalking();
        }
    }

    @Test
    void theResultDependsOnTheEntriesAlone() {
        for (int seed = 0; seed < WORLDS; seed++) {
            var random = new SplittableRandom(seed);
            try (var plain = world(seed, 0);
                    var fine = world(seed, 1);
                    var coarse = world(seed, 2)) {
                for (int trial = 0; trial < 100; trial++) {
                    float[] at = draw(random, seed, 0, side(seed));
                    float[] by = motion(random, seed);
                    boolean isBall = trial % 2 == 0;
                    walkIf(trial % 3 == 0);
                    List<Object> expected = result(plain, isBall, at, by);
                    for (AnyGrid other : List.of(fine, coarse)) {
                        assertEquals(expected, result(other, isBall, at, by), "seed " + seed + ", trial " + trial);
                    }
                }
            }
        }
    }

    @Test
    void aLongSlideAmongFewBallsDoesNotDependOnPack() {
        var builder = AnyGrid.builder(2, Axis.bounded(0, 1000)).capacity(3).cellSize(16);
        try (var any = new AnyGrid(builder.bodies().build())) {
            any.insertBall(0, xyz(188, 910, 0), 11);
            any.insertBall(1, xyz(211, 733, 0), 19);
            any.insertBall(2, xyz(132, 705, 0), 11);
            float[] unpacked = xyz(81, 627, 0);
            float[] packed = unpacked.clone();
            Slides.step(any, false, unpacked, 2, xyz(706, 794, 0), slide);
            any.grid.pack();
            Slides.step(any, false, packed, 2, xyz(706, 794, 0), slide);
            assertArrayEquals(unpacked, packed);
        }
    }

    @Test
    void aSlideThatStartsFreeListsAContactExactlyWhenTheCastHits() {
        for (int seed = 0; seed < WORLDS; seed++) {
            var random = new SplittableRandom(seed);
            try (var any = world(seed, seed / 12 % 3)) {
                float[] at = new float[3];
                for (int trial = 0; trial < 200; trial++) {
                    at = trial % 4 == 0 ? draw(random, seed, 0, side(seed)) : at; // The others start where one ended.
                    boolean isBall = trial / 4 % 2 == 0;
                    float[] by = motion(random, seed);
                    boolean isFree = Slides.step(any, isBall, at.clone(), 0.5f, new float[3], slide) == 0;
                    boolean castHits = cast(any, isBall, at, 0.5f, by) > 0;
                    boolean isTurned = Slides.step(any, isBall, at, 0.5f, by, slide) > 0;
                    if (isFree) {
                        assertEquals(castHits, isTurned, "seed " + seed + ", trial " + trial);
                    }
                }
            }
        }
    }

    @Test
    void theLegsAddUpAndNeitherTheyNorAPushPassThroughAnything() {
        for (int seed = 0; seed < WORLDS; seed++) {
            var random = new SplittableRandom(seed);
            try (var any = world(seed, seed / 12 % 3)) {
                for (int trial = 0; trial < 200; trial++) {
                    String where = "seed " + seed + ", trial " + trial;
                    float[] at = draw(random, seed, 0, side(seed));
                    float[] end = at.clone();
                    boolean isBall = trial % 2 == 0;
                    walkIf(trial % 3 == 0);
                    Slides.step(any, isBall, end, 0.5f, motion(random, seed), slide);
                    int[] near = isBall
                            ? any.idsWithin(at, 0.5f)
                            : any.idsInBox(Slides.plus(at, -0.4999f), Slides.plus(at, 0.4999f));
                    List<Integer> startsIn = Arrays.stream(near).boxed().toList();
                    any.reader.setFilter(id -> id % 5 != 0 && !startsIn.contains(id));
                    for (int leg = 0; leg < slide.legs(); leg++) {
                        float[] by = xyz(slide.legDx(leg), slide.legDy(leg), slide.legDz(leg));
                        assertEquals(0, cast(any, isBall, at, 0.49f, by), where);
                        at = xyz(at[0] + by[0], at[1] + by[1], at[2] + by[2]);
                    }
                    any.reader.setFilter(null);
                    assertArrayEquals(end, at, 1e-3f, where);
                }
            }
        }
    }
}
