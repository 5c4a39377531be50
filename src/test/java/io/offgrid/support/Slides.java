package io.offgrid.support;

import io.offgrid.Axis;
import io.offgrid.GridReader2D;
import io.offgrid.GridReader3D;
import io.offgrid.Slide;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;

/** Slides in either number of dimensions. Vectors have three elements, and 2D ignores the last. */
public final class Slides {
    private Slides() {}

    public static float[] xyz(float x, float y, float z) {
        return new float[] {x, y, z};
    }

    public static AnyGrid grid(int dimensions, Axis axis, int capacity) {
        return new AnyGrid(AnyGrid.builder(dimensions, axis)
                .capacity(capacity)
                .cellSize(2)
                .bodies()
                .build());
    }

    /** Runs a check on an empty grid in 2D and 3D, telling it whether the mover is a ball. */
    public static void forEachMover(Axis axis, int capacity, BiConsumer<AnyGrid, Boolean> check) {
        for (int kind = 0; kind < 4; kind++) {
            try (var any = grid(2 + kind / 2, axis, capacity)) {
                check.accept(any, kind % 2 == 0);
            }
        }
    }

    public static void box(AnyGrid any, int id, float minX, float minY, float maxX, float maxY) {
        any.insertBox(id, xyz(minX, minY, -2), xyz(maxX, maxY, 2));
    }

    public static int ball(AnyGrid any, float[] at, float radius, float[] by, Slide slide) {
        return any.reader instanceof GridReader3D solid
                ? solid.slideSphere(at[0], at[1], at[2], radius, by[0], by[1], by[2], slide)
                : ((GridReader2D) any.reader).slideCircle(at[0], at[1], radius, by[0], by[1], slide);
    }

    static int cube(AnyGrid any, float[] at, float half, float[] by, Slide slide) {
        float[] min = plus(at, -half);
        float[] max = plus(at, half);
        return any.reader instanceof GridReader3D solid
                ? solid.slideBox(min[0], min[1], min[2], max[0], max[1], max[2], by[0], by[1], by[2], slide)
                : ((GridReader2D) any.reader).slideBox(min[0], min[1], max[0], max[1], by[0], by[1], slide);
    }

    /** Slides a ball or a cube, and adds the motion to its position. */
    public static int step(AnyGrid any, boolean isBall, float[] at, float half, float[] by, Slide slide) {
        int count = isBall ? ball(any, at, half, by, slide) : cube(any, at, half, by, slide);
        at[0] += slide.dx();
        at[1] += slide.dy();
        at[2] += slide.dz();
        return count;
    }

    public static void oneWay(AnyGrid any, int layers, float[] up) {
        if (any.reader instanceof GridReader3D solid) {
            solid.setOneWay(layers, up[0], up[1], up[2]);
        } else {
            ((GridReader2D) any.reader).setOneWay(layers, up[0], up[1]);
        }
    }

    /** Unsorted boxes, balls and points between 0 and 24. Every fifth is on layer 2, and the others on layer 1. */
    public static AnyGrid clutter(int dimensions, Axis axis, SplittableRandom random) {
        int count = dimensions == 2 ? 90 : 900;
        var any = new AnyGrid(AnyGrid.builder(dimensions, axis)
                .capacity(count)
                .cellSize(2)
                .bodies()
                .build());
        for (int id = 0; id < count; id++) {
            float[] at = draw(random, 0, 24);
            if (id % 2 == 0) {
                any.insertBox(id, at, plus(at, random.nextFloat(2)));
            } else {
                any.insertBall(id, at, id % 7 == 0 ? 0 : random.nextFloat());
            }
            any.grid.setLayers(id, id % 5 == 0 ? 2 : 1);
        }
        return any;
    }

    public static float[] draw(SplittableRandom random, float low, float high) {
        return new float[] {random.nextFloat(low, high), random.nextFloat(low, high), random.nextFloat(low, high)};
    }

    public static float[] plus(float[] at, float amount) {
        return new float[] {at[0] + amount, at[1] + amount, at[2] + amount};
    }
}
