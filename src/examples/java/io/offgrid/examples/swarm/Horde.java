package io.offgrid.examples.swarm;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.GridReader2D;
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

    /** How much of the last step was spent inside OffGrid. */
    long gridNanos;

    private final float[] velocityX;
    private final float[] velocityY;
    private final Columns columns;
    private final WorkerPool workers;
    private final Separation[] separations;
    private final IntConsumer separate = this::separate;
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
        separations = new Separation[threads];
        for (int thread = 0; thread < threads; thread++) {
            separations[thread] = new Separation(grid, SPACING);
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
        long start = System.nanoTime();
        grid.rebuild(columns, count);
        long rebuilt = System.nanoTime();
        workers.run(separations.length, separate);
        gridNanos = rebuilt - start + gridsPartOf(System.nanoTime() - rebuilt);
        workers.run(separations.length, steerShare);
        if (frame % FRAMES_PER_BLAST == 0) {
            blast(frame / FRAMES_PER_BLAST % BLASTS);
        }
        frame++;
    }

    private void separate(int thread) {
        separations[thread].run(thread, separations.length);
    }

    /** Splits the time of the parallel round in the proportion in which its threads spent theirs. */
    private long gridsPartOf(long roundNanos) {
        double inGrid = 0;
        double inAll = 1;
        for (Separation separation : separations) {
            inGrid += (double) separation.gridNanos;
            inAll += (double) separation.nanos;
        }
        return (long) (roundNanos * inGrid / inAll);
    }

    /** Collects every thread's pushes on a range of enemies, and leaves zeros for the next step. */
    private void steerShare(int share) {
        int end = count * (share + 1) / separations.length;
        for (int id = count * share / separations.length; id < end; id++) {
            int pushX = 0;
            int pushY = 0;
            for (Separation separation : separations) {
                pushX += separation.pushX[id];
                pushY += separation.pushY[id];
                separation.pushX[id] = 0;
                separation.pushY[id] = 0;
            }
            steer(id, pushX / Separation.UNIT, pushY / Separation.UNIT);
        }
    }

    private void steer(int id, float pushX, float pushY) {
        float toPlayerX = playerX - x[id];
        float toPlayerY = playerY - y[id];
        float seek = SPEED / (length(toPlayerX, toPlayerY) + 1);
        float wishX = toPlayerX * seek + PUSH * pushX;
        float wishY = toPlayerY * seek + PUSH * pushY;
        velocityX[id] = INERTIA * velocityX[id] + (1 - INERTIA) * wishX;
        velocityY[id] = INERTIA * velocityY[id] + (1 - INERTIA) * wishY;
    }

    private static float length(float dx, float dy) {
        return (float) Math.sqrt(dx * dx + dy * dy);
    }

    private void blast(int index) {
        blastX[index] = playerX + random.nextFloat(-170, 170);
        blastY[index] = playerY + random.nextFloat(-170, 170);
        long start = System.nanoTime();
        int hit = reader.queryRadius(blastX[index], blastY[index], BLAST_RADIUS, victims);
        gridNanos += System.nanoTime() - start;
        for (int i = 0; i < hit; i++) {
            respawnAtTheEdge(victims[i]);
        }
        kills += hit;
    }

    private void respawnAtTheEdge(int id) {
        boolean isAtASide = random.nextInt(WIDTH + HEIGHT) < HEIGHT;
        x[id] = WIDTH * (isAtASide ? random.nextInt(2) : random.nextFloat());
        y[id] = HEIGHT * (isAtASide ? random.nextFloat() : random.nextInt(2));
        long start = System.nanoTime();
        grid.move(id, x[id], y[id]);
        gridNanos += System.nanoTime() - start;
    }

    @Override
    public void close() {
        grid.close();
        workers.close();
    }
}
