package io.offgrid.examples;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.GridReader2D;
import io.offgrid.NeighborSweep;
import io.offgrid.SpatialGrid2D;
import io.offgrid.WorkerPool;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;

/** Swarm's simulation: enemies seek the player, keep apart, and are hit by blasts. A step allocates nothing. */
final class Horde implements AutoCloseable {
    static final int WIDTH = 1600;
    static final int HEIGHT = 900;
    static final int BLASTS = 6;
    static final int FRAMES_PER_BLAST = 5;
    static final float BLAST_RADIUS = 55;

    private static final float SPACING = 5;
    private static final float SPEED = 0.9f;
    private static final float PUSH = 1.6f;
    private static final float INERTIA = 0.75f;
    private static final int SHARES_PER_THREAD = 4;

    final int count;
    final SpatialGrid2D grid;
    final float[] x;
    final float[] y;
    /** The latest blasts; the one of frame f is at index f / FRAMES_PER_BLAST % BLASTS. */
    final float[] blastX = new float[BLASTS];

    final float[] blastY = new float[BLASTS];
    float playerX;
    float playerY;
    int frame;
    long kills;

    private final float[] velocityX;
    private final float[] velocityY;
    private final Columns columns;
    private final WorkerPool workers;
    private final NeighborSweep[] sweeps;
    private final int[][] neighbors;
    private final IntConsumer steerShare = this::steerShare;
    private final GridReader2D reader;
    private final int[] victims;
    private final SplittableRandom random = new SplittableRandom(1);

    Horde(int count, int threads) {
        this.count = count;
        workers = new WorkerPool(threads);
        grid = SpatialGrid2D.builder(Axis.bounded(0, WIDTH), Axis.bounded(0, HEIGHT))
                .capacity(count)
                .cellSize(SPACING)
                .workers(workers)
                .build();
        x = new float[count];
        y = new float[count];
        velocityX = new float[count];
        velocityY = new float[count];
        columns = Columns.points(x, y);
        reader = grid.newReader();
        victims = new int[count];
        sweeps = new NeighborSweep[SHARES_PER_THREAD * threads];
        neighbors = new int[sweeps.length][256];
        for (int share = 0; share < sweeps.length; share++) {
            sweeps[share] = grid.newNeighborSweep();
            sweeps[share].setPartition(share, sweeps.length);
        }
        for (int id = 0; id < count; id++) {
            x[id] = random.nextFloat(WIDTH);
            y[id] = random.nextFloat(HEIGHT);
        }
    }

    void step() {
        playerX = WIDTH * (0.5f + 0.3f * (float) Math.sin(frame * 0.006));
        playerY = HEIGHT * (0.5f + 0.25f * (float) Math.sin(frame * 0.012));
        for (int id = 0; id < count; id++) {
            x[id] += velocityX[id];
            y[id] += velocityY[id];
        }
        grid.rebuild(columns, count);
        workers.run(sweeps.length, steerShare);
        if (frame % FRAMES_PER_BLAST == 0) {
            blast(frame / FRAMES_PER_BLAST % BLASTS);
        }
        frame++;
    }

    /** Reads positions and writes only its own enemies' velocities, so the thread count cannot change the outcome. */
    private void steerShare(int share) {
        NeighborSweep sweep = sweeps[share];
        sweep.start(SPACING);
        while (sweep.next()) {
            steer(sweep.id(), neighbors[share], sweep.neighbors(neighbors[share]));
        }
    }

    private void steer(int id, int[] near, int nearCount) {
        float toPlayerX = playerX - x[id];
        float toPlayerY = playerY - y[id];
        float seek = SPEED / (length(toPlayerX, toPlayerY) + 1);
        float wishX = toPlayerX * seek;
        float wishY = toPlayerY * seek;
        for (int i = 0; i < nearCount; i++) {
            float awayX = x[id] - x[near[i]];
            float awayY = y[id] - y[near[i]];
            float distance = length(awayX, awayY);
            float push = PUSH * (1 - distance / SPACING) / (distance + 0.01f);
            wishX += awayX * push;
            wishY += awayY * push;
        }
        velocityX[id] = INERTIA * velocityX[id] + (1 - INERTIA) * wishX;
        velocityY[id] = INERTIA * velocityY[id] + (1 - INERTIA) * wishY;
    }

    private static float length(float dx, float dy) {
        return (float) Math.sqrt(dx * dx + dy * dy);
    }

    private void blast(int index) {
        blastX[index] = playerX + random.nextFloat(-170, 170);
        blastY[index] = playerY + random.nextFloat(-170, 170);
        int hit = reader.queryRadius(blastX[index], blastY[index], BLAST_RADIUS, victims);
        for (int i = 0; i < hit; i++) {
            respawnAtTheEdge(victims[i]);
        }
        kills += hit;
    }

    private void respawnAtTheEdge(int id) {
        boolean isAtASide = random.nextInt(WIDTH + HEIGHT) < HEIGHT;
        x[id] = WIDTH * (isAtASide ? random.nextInt(2) : random.nextFloat());
        y[id] = HEIGHT * (isAtASide ? random.nextFloat() : random.nextInt(2));
        grid.move(id, x[id], y[id]);
    }

    @Override
    public void close() {
        grid.close();
        workers.close();
    }
}
