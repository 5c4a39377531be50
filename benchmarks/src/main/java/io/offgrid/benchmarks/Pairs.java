package io.offgrid.benchmarks;

/** Buffers for a batch of pairs and their offsets. */
public final class Pairs {
    public static final int BATCH = 1024;

    public final int[] first, second;
    public final float[] dx, dy, dz;
    final float[][] offsets;

    /** With room to finish the entity that fills a batch, since the hand-written scans cannot pause. */
    public Pairs() {
        this(2 * BATCH);
    }

    Pairs(int room) {
        first = new int[room];
        second = new int[room];
        offsets = new float[3][room];
        dx = offsets[0];
        dy = offsets[1];
        dz = offsets[2];
    }
}
