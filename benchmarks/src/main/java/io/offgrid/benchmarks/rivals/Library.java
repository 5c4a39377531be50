package io.offgrid.benchmarks.rivals;

import io.offgrid.benchmarks.Frame;
import io.offgrid.benchmarks.World;
import java.util.stream.IntStream;

/** A frame over an index of objects that only narrows down the candidates. Ids are boxed once. */
abstract class Library implements Frame {
    /** A little more than the radius of 1, since the exact test in float accepts a little more. */
    static final double REACH = 1.000001;

    final World world;
    final Integer[] ids;

    private final int[] hits = new int[1024];
    private int subject;
    private int count;

    Library(World world) {
        this.world = world;
        ids = IntStream.range(0, world.count).boxed().toArray(Integer[]::new);
    }

    /** Brings the index up to date with the world. */
    abstract void update();

    /** Offers the candidates for an entity. */
    abstract void search(int id);

    final void offer(int other) {
        if (world.hasBodies ? overlaps(other) : isNear(other)) hits[count++] = other;
    }

    private boolean isNear(int other) {
        float dx = world.x[other] - world.x[subject], dy = world.y[other] - world.y[subject];
        return dx * dx + dy * dy <= 1;
    }

    private boolean overlaps(int other) {
        float[] minX = world.x, minY = world.y, maxX = world.columns[2], maxY = world.columns[3];
        return minX[subject] <= maxX[other]
                && minX[other] <= maxX[subject]
                && minY[subject] <= maxY[other]
                && minY[other] <= maxY[subject];
    }

    @Override
    public final double run() {
        update();
        long sum = 0;
        for (subject = 0; subject < world.count; subject++) {
            count = 0;
            search(subject);
            sum += world.use(hits, count);
        }
        return (double) sum;
    }
}
