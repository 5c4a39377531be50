package io.offgrid.examples;

import io.offgrid.GridReader2D;
import io.offgrid.Kernels;
import io.offgrid.SpatialGrid2D;
import java.util.SplittableRandom;

/** The simplest frame: clear the grid, insert every monster, and ask who is near the player. */
public final class Aggro implements AutoCloseable {
    static final int MONSTERS = 2000;
    static final float RANGE = 60;

    final float[] x = new float[MONSTERS];
    final float[] y = new float[MONSTERS];

    private final SpatialGrid2D grid = new SpatialGrid2D(800, 600, RANGE, MONSTERS);
    private final GridReader2D reader = grid.newReader();
    private final int[] hits = new int[MONSTERS];

    Aggro() {
        var random = new SplittableRandom(1);
        for (int id = 0; id < MONSTERS; id++) {
            x[id] = random.nextFloat(800);
            y[id] = random.nextFloat(600);
        }
    }

    /** The monsters in range step toward the player. Returns how many did. */
    int frame(float playerX, float playerY) {
        grid.clear();
        for (int id = 0; id < MONSTERS; id++) {
            grid.insert(id, x[id], y[id]);
        }
        int chasing = reader.queryRadius(playerX, playerY, RANGE, hits);
        for (int i = 0; i < chasing; i++) {
            int id = hits[i];
            x[id] += (playerX - x[id]) * 0.05f;
            y[id] += (playerY - y[id]) * 0.05f;
        }
        return chasing;
    }

    @Override
    public void close() {
        grid.close();
    }

    public static void main(String[] args) {
        Kernels.warmUp();
        try (var game = new Aggro()) {
            for (int playerX = 0; playerX <= 800; playerX += 2) {
                int chasing = game.frame((float) playerX, 300);
                if (playerX % 200 == 0) {
                    System.out.println("at x = " + playerX + ", " + chasing + " monsters chase the player");
                }
            }
        }
    }
}
