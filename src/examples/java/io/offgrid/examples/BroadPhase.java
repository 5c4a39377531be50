package io.offgrid.examples;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.Kernels;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid2D;
import java.util.SplittableRandom;

/** Circles of mixed size push each other apart. The pair cursor gives each touching pair once. */
public final class BroadPhase implements AutoCloseable {
    static final int CIRCLES = 3000;

    final float[] x = new float[CIRCLES];
    final float[] y = new float[CIRCLES];
    final float[] radius = new float[CIRCLES];

    private final SpatialGrid2D grid = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
            .capacity(CIRCLES)
            .cellSize(4)
            .bodies()
            .build();
    private final Columns circles = Columns.circles(x, y, radius);
    private final PairCursor pairs = grid.newPairCursor();
    private final int[] first = new int[256];
    private final int[] second = new int[256];

    BroadPhase() {
        var random = new SplittableRandom(1);
        for (int id = 0; id < CIRCLES; id++) {
            x[id] = random.nextFloat(300);
            y[id] = random.nextFloat(300);
            radius[id] = id % 100 == 0 ? 10 : random.nextFloat(0.5f, 2);
        }
    }

    /** Returns the number of contacts at the start of the frame. */
    int frame() {
        grid.rebuild(circles, CIRCLES);
        int contacts = 0;
        pairs.start(0);
        for (int count; (count = pairs.next(first, second)) > 0; contacts += count) {
            for (int i = 0; i < count; i++) {
                separate(first[i], second[i]);
            }
        }
        return contacts;
    }

    /** The grid holds its own copy of the circles, so moving them here does not disturb the cursor. */
    private void separate(int a, int b) {
        float dx = x[b] - x[a];
        float dy = y[b] - y[a];
        float distance = (float) Math.sqrt(dx * dx + dy * dy) + 1e-6f;
        float push = Math.max(0, radius[a] + radius[b] + 0.1f - distance) / (2 * distance);
        x[a] -= dx * push;
        y[a] -= dy * push;
        x[b] += dx * push;
        y[b] += dy * push;
    }

    @Override
    public void close() {
        grid.close();
    }

    public static void main(String[] args) {
        Kernels.warmUp();
        try (var world = new BroadPhase()) {
            for (int frame = 0; frame <= 40; frame++) {
                int contacts = world.frame();
                if (frame % 10 == 0) {
                    System.out.println("frame " + frame + ": " + contacts + " contacts");
                }
            }
        }
    }
}
