package io.offgrid.benchmarks;

import java.util.SplittableRandom;

/** Boxes with sides from 0.25 to 4, one in a hundred four times that, each drifting to and fro. */
final class MovingBoxes {
    private static final float MAX_SPEED = 0.05f;
    private static final int FRAMES_PER_LEG = 64;

    final int count;
    final float side;
    final float[] minX;
    final float[] minY;
    final float[] maxX;
    final float[] maxY;
    final float[] stepX;
    final float[] stepY;

    private int frame;

    MovingBoxes(int count) {
        this.count = count;
        side = (float) Math.sqrt(count * 2.0);
        minX = new float[count];
        minY = new float[count];
        maxX = new float[count];
        maxY = new float[count];
        stepX = new float[count];
        stepY = new float[count];
        var random = new SplittableRandom(1);
        for (int id = 0; id < count; id++) {
            float scale = id % 100 == 0 ? 1 : 0.25f;
            minX[id] = random.nextFloat(side);
            minY[id] = random.nextFloat(side);
            maxX[id] = minX[id] + scale * (float) Math.pow(16, random.nextDouble());
            maxY[id] = minY[id] + scale * (float) Math.pow(16, random.nextDouble());
            stepX[id] = random.nextFloat(-MAX_SPEED, MAX_SPEED);
            stepY[id] = random.nextFloat(-MAX_SPEED, MAX_SPEED);
        }
    }

    void step() {
        float sign = ++frame % FRAMES_PER_LEG == 0 ? -1 : 1;
        for (int id = 0; id < count; id++) {
            stepX[id] *= sign;
            stepY[id] *= sign;
            minX[id] += stepX[id];
            maxX[id] += stepX[id];
            minY[id] += stepY[id];
            maxY[id] += stepY[id];
        }
    }

    boolean overlap(int a, int b) {
        return minX[a] <= maxX[b] && minX[b] <= maxX[a] && minY[a] <= maxY[b] && minY[b] <= maxY[a];
    }
}
