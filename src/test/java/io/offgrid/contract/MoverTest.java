package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Axis;
import io.offgrid.CastHits;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Casts;
import io.offgrid.support.Scale;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Seeded movers that advance and slide in float, as a game's do. */
@Tag("any-kernel")
class MoverTest {
    /** Tiles along each side of a room, walls included. */
    private static final int SIDE = 8;

    /** A box, ball or point, moved by its center. */
    private static final class Body {
        final AnyGrid any;
        final float[] center = new float[3];
        final float[] half = new float[3];
        final CastHits hits = new CastHits(1);
        boolean isBall;

        Body(AnyGrid any) {
            this.any = any;
        }

        boolean isBlocked(float[] d) {
            float[] min = new float[3];
            float[] max = new float[3];
            for (int axis = 0; axis < 3; axis++) {
                min[axis] = center[axis] - half[axis];
                max[axis] = center[axis] + half[axis];
            }
            return (isBall ? Casts.ball(any, center, half[0], d, hits) : Casts.box(any, min, max, d, hits)) > 0;
        }

        /**
         * Moves up to the first hit, leaves in {@code d} what is left along its surface, and returns whether there was
         * one.
         */
        boolean advance(float[] d) {
            boolean isBlocked = isBlocked(d);
            float fraction = isBlocked ? hits.fraction(0) : 1;
            float[] normal = isBlocked ? Casts.normal(hits, 0) : new float[3];
            float into = 0;
            for (int axis = 0; axis < 3; axis++) {
                center[axis] += d[axis] * fraction;
                d[axis] *= 1 - fraction;
                into += d[axis] * normal[axis];
            }
            for (int axis = 0; axis < 3; axis++) {
                d[axis] -= into * normal[axis];
            }
            return isBlocked;
        }
    }

    private static float pick(Random random, float... values) {
        return values[random.nextInt(values.length)];
    }

    @Test
    void inARoomOfTilesAMoverNeverLeavesAndNeverCatches() {
        for (int seed = 0; seed < Scale.size(400, 8000); seed++) {
            roam(seed);
        }
        roam(3168); // A point just above a floor at 0 goes over a joint that lies on a seam.
        roam(5712); // A point goes straight into a corner of the room, and then along that corner.
    }

    /** The room acts as one smooth box: along each axis, a move ends at its target or at the wall before it. */
    private static void roam(int seed) {
        var random = new Random(seed * 0x9E3779B97F4A7C15L);
        int dimensions = seed % 4 == 0 ? 3 : 2;
        float tile = pick(random, 1, 0.7f, 0.1f, 16, 0.3f);
        float[] corner = new float[3];
        Axis[] axes = new Axis[dimensions];
        for (int axis = 0; axis < dimensions; axis++) {
            corner[axis] = tile * pick(random, 0, -1, -1, -7, -3.3f, 0.43f, 1000.1f, -65_537, 1e6f);
            axes[axis] = switch (random.nextInt(4)) {
                case 0 -> Axis.bounded(corner[axis], corner[axis] + SIDE * tile);
                case 1 -> Axis.wrapped(corner[axis] + pick(random, 1, 3.5f, -2) * tile, corner[axis] + 30 * tile);
                default -> Axis.unbounded();
            };
        }
        var builder = AnyGrid.builder(axes).capacity(SIDE * SIDE * SIDE).cellSize(2 * tile);
        try (var any = new AnyGrid(builder.bodies().build())) {
            buildRoom(any, corner, tile, random);
            var body = new Body(any);
            body.isBall = random.nextBoolean();
            float size = tile * pick(random, 0.5f, 0.5f, 0.37f, 1, 0.01f, 0);
            for (int axis = 0; axis < dimensions; axis++) {
                body.center[axis] = corner[axis] + SIDE / 2f * tile;
                body.half[axis] = body.isBall ? size : size * pick(random, 1, 1, 1.7f);
            }
            for (int frame = 0; frame < 300; frame++) {
                float[] d = new float[3];
                float[] start = body.center.clone();
                for (int axis = 0; axis < dimensions; axis++) {
                    d[axis] = tile
                            * pick(random, -1, 1)
                            * pick(random, 0, 1, 0.5f, 1e-3f, 1e-7f, 20, random.nextFloat(3));
                }
                float[] wanted = d.clone();
                String where = "seed " + seed + ", frame " + frame + " from " + Arrays.toString(start) + " by "
                        + Arrays.toString(d);
                for (int hit = 0; body.advance(d); hit++) {
                    assertTrue(hit < dimensions, where);
                }
                for (int axis = 0; axis < dimensions; axis++) {
                    float low = corner[axis] + tile + body.half[axis];
                    float high = corner[axis] + (SIDE - 1) * tile - body.half[axis];
                    float ulp = Math.ulp(Math.abs(corner[axis]) + 30 * tile);
                    assertEquals(Math.clamp(start[axis] + wanted[axis], low, high), body.center[axis], 10 * ulp, where);
                    assertTrue(body.center[axis] >= low - 3 * ulp && body.center[axis] <= high + 3 * ulp, where);
                }
            }
        }
    }

    private static void buildRoom(AnyGrid any, float[] corner, float tile, Random random) {
        List<Integer> ids = new ArrayList<>();
        for (int id = 0; id < (any.dimensions == 3 ? SIDE : 1) * SIDE * SIDE; id++) {
            ids.add(id);
        }
        Collections.shuffle(ids, random);
        for (int index = 0; index < ids.size(); index++) {
            float[] min = new float[3];
            float[] max = new float[3];
            boolean isWall = false;
            for (int axis = 0, rest = index; axis < any.dimensions; axis++, rest /= SIDE) {
                min[axis] = corner[axis] + (rest % SIDE) * tile;
                max[axis] = corner[axis] + (rest % SIDE + 1) * tile;
                isWall |= rest % SIDE == 0 || rest % SIDE == SIDE - 1;
            }
            if (isWall) {
                any.insertBox(ids.get(index), min, max);
            }
        }
        if (random.nextBoolean()) {
            any.grid.pack();
        }
    }

    @Test
    void amongRoundThingsAMoverNeverSinksAndCanAlwaysSlideOnOrBackOff() {
        int slides = 0;
        for (int seed = 0; seed < Scale.size(200, 4000); seed++) {
            slides += pressAgainstOneEntry(seed);
        }
        assertTrue(slides > 100 * Scale.size(200, 4000), slides + " slides");
    }

    /** Balls on balls, boxes on balls and balls on boxes, pulled toward the entry by steps of every size. */
    private static int pressAgainstOneEntry(int seed) {
        var random = new Random(seed * 0x9E3779B97F4A7C15L);
        int dimensions = 2 + seed % 2;
        var builder = AnyGrid.builder(dimensions, Axis.unbounded()).capacity(1).cellSize(2);
        try (var any = new AnyGrid(builder.bodies().build())) {
            var body = new Body(any);
            body.isBall = seed % 3 != 0;
            float entryHalf = seed % 3 == 1 ? 0.25f : 0;
            float entryRadius = seed % 3 == 1 ? 0 : pick(random, 0.3f, 1, 3);
            float[] min = new float[3];
            float[] max = new float[3];
            float farthest = 0;
            for (int axis = 0; axis < dimensions; axis++) {
                min[axis] = pick(random, 0, 0, -2, 100, 5000);
                max[axis] = min[axis] + 2 * entryHalf;
                body.center[axis] = min[axis] + 5;
                body.half[axis] = 0.45f;
                farthest = Math.max(farthest, Math.abs(min[axis]) + 5);
            }
            if (entryRadius > 0) {
                any.insertBall(0, min, entryRadius);
            } else {
                any.insertBox(0, min, max);
            }
            int slides = 0;
            for (int frame = 0; frame < 500; frame++) {
                String where = "seed " + seed + ", frame " + frame;
                float[] d = new float[3];
                float speed = pick(random, 1, 0.1f, 0.1f, 1e-2f, 1e-3f, 1e-5f);
                for (int axis = 0; axis < dimensions; axis++) {
                    d[axis] = speed * (min[axis] + entryHalf - body.center[axis] + random.nextFloat(-1, 1));
                }
                if (body.advance(d)) {
                    assertTrue(!body.isBlocked(Casts.normal(body.hits, 0)), where);
                    for (int again = 0; body.advance(d); again++) {
                        assertTrue(again < 2, where);
                    }
                    slides++;
                }
                double squared = 0;
                for (int axis = 0; axis < dimensions; axis++) {
                    double gap = Math.abs((double) body.center[axis] - min[axis] - entryHalf) - entryHalf;
                    squared += Math.pow(Math.max(0, gap - (body.isBall ? 0 : body.half[axis])), 2);
                }
                double depth = entryRadius + (body.isBall ? body.half[0] : 0) - Math.sqrt(squared);
                assertTrue(depth < 16 * Math.ulp(farthest), where + ": " + depth);
            }
            return slides;
        }
    }
}
