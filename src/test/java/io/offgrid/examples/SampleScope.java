package io.offgrid.examples;

import io.offgrid.Columns;
import io.offgrid.GridReader2D;
import io.offgrid.NeighborSweep;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid2D;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;

/** The small game that the docs' samples assume. {@link DocsTest} makes each sample the body of {@link #run}. */
public abstract class SampleScope implements AutoCloseable {
    protected static final int BULLETS = 2;
    protected static final int ENEMIES = 4;

    protected final int count = 500;
    protected final int spareId = count;
    protected final float playerX = 400;
    protected final float playerY = 300;
    protected final float radius = 40;

    protected final float[] x = new float[count];
    protected final float[] y = new float[count];
    protected final float[] z = y;
    protected final float[] height = new float[count];
    protected final float[] viewDistance = new float[count];
    protected final int[] layers = new int[count];
    protected final int[] health = new int[count];
    protected final Columns columns = Columns.points(x, y);

    protected final int[] hits = new int[256];
    protected final float[] distances = new float[256];
    protected final int[] first = new int[64];
    protected final int[] second = new int[64];

    protected SpatialGrid2D grid = new SpatialGrid2D(800, 600, radius, 2 * count);
    protected GridReader2D reader = grid.newReader();
    protected final NeighborSweep sweep = grid.newNeighborSweep();
    protected final PairCursor pairs = grid.newPairCursor();

    protected int player;

    /** What the sample passed to {@link #chase}. */
    final BitSet chased = new BitSet();

    /** What the sample last passed to {@link #hit}. */
    float hitX;

    protected float runSpeed = 120;
    protected boolean jumpPressed;
    protected boolean downPressed;

    private int frames = 3;
    private int frame;
    private IntConsumer beforeFrame;

    protected SampleScope() {
        var random = new SplittableRandom(1);
        for (int id = 0; id < count; id++) {
            x[id] = random.nextFloat(800);
            y[id] = random.nextFloat(600);
            height[id] = id % 256;
            viewDistance[id] = id % 10 == 0 ? 300 : 50;
            layers[id] = 1 << random.nextInt(3);
            health[id] = random.nextInt(3);
        }
        grid.rebuild(columns.withLayers(layers), count);
    }

    public abstract void run();

    /** Runs the sample's loop for some frames. A callback, unless null, checks and sets the input before each. */
    void play(int frames, IntConsumer beforeFrame) {
        this.frames = frames;
        this.beforeFrame = beforeFrame;
        frame = 0;
        run();
    }

    protected boolean running() {
        if (beforeFrame != null) {
            beforeFrame.accept(frame);
        }
        return frame++ < frames;
    }

    protected void chase(int id) {
        chased.set(id);
    }

    protected void hit(int id, float atX, float atY) {
        hitX = atX;
    }

    // The game's own logic, which is not under test.

    protected void part(int one, int other) {}

    protected void steer(int id, int[] neighbors, int found) {}

    protected void collide(int one, int other) {}

    protected void spawn(int id) {}

    protected void despawn(int id) {}

    protected void greet(String name) {}

    @Override
    public void close() {
        grid.close();
    }
}
