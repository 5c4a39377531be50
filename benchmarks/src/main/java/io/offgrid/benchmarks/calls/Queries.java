package io.offgrid.benchmarks.calls;

import io.offgrid.CastHits;
import io.offgrid.InterestSet;
import java.lang.reflect.Method;
import java.util.IntSummaryStatistics;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * What the benchmarks of queries share. Each makes one query at the next of many places, and returns how much it found.
 * A region has about the volume of one cell, so the density of the scene decides what it finds.
 */
public abstract class Queries extends Calls {
    /** How much a query finds. */
    public enum Finds {
        NOTHING,
        TEN
    }

    /** How the entries got into the grid, which decides how it stores them. */
    public enum Fill {
        REBUILD,
        INSERT
    }

    static final int BUFFER = 64;
    static final float COS_45 = (float) Math.sqrt(0.5);
    private static final int PLACES = 1024;

    @Param
    public Finds finds;

    @Param("REBUILD")
    public Fill fill;

    final int[] out = new int[3 * BUFFER];
    final float[] measures = new float[BUFFER];
    final CastHits hits = new CastHits(BUFFER);

    /** A listing of cells finds nothing only beyond the bounds, so its place is shifted along x by this much. */
    float cellShift;

    private final int dimensions;
    private final Place[] places = new Place[PLACES];
    private int turn;

    /** A place to query, with the arguments that a caller would keep ready. In 2D, z is 0. */
    static final class Place {
        final float x;
        final float y;
        final float z;
        final float[] planes;
        final InterestSet interest = new InterestSet(BUFFER);

        /** The planes enclose a unit square that stands on a corner, or in 3D a unit cube that stands on an edge. */
        Place(float[] position) {
            x = position[0];
            y = position[1];
            z = position.length == 3 ? position[2] : 0;
            float[] c = {COS_45 - x - y, COS_45 - x + y, COS_45 + x - y, COS_45 + x + y};
            planes = position.length == 2
                    ? new float[] {1, 1, c[0], 1, -1, c[1], -1, 1, c[2], -1, -1, c[3]}
                    : new float[] {
                        1, 1, 0, c[0], 1, -1, 0, c[1], -1, 1, 0, c[2], -1, -1, 0, c[3], 0, 0, 1, 0.5f - z, 0, 0, -1,
                        0.5f + z
                    };
        }
    }

    Queries(int dimensions) {
        this.dimensions = dimensions;
    }

    /** Builds the grids and their readers. The small grid holds only the first {@code few} entries. */
    abstract void open(Scene scene, int few);

    @Setup
    public void setUp(BenchmarkParams params) throws ReflectiveOperationException {
        startKernels();
        boolean nothing = finds == Finds.NOTHING;
        var scene = new Scene(dimensions, shape, nothing ? 0.1 : 10);
        for (int i = 0; i < PLACES; i++) places[i] = new Place(scene.drawPlace(nothing));
        cellShift = nothing ? 2 * scene.side : 0;
        open(scene, nothing ? 0 : 10);
        String name = params.getBenchmark();
        checkCounts(getClass().getMethod(name.substring(name.lastIndexOf('.') + 1)));
    }

    /** Calls the benchmark itself at every place, so that what is checked cannot differ from what is measured. */
    private void checkCounts(Method benchmark) throws ReflectiveOperationException {
        var counts = new IntSummaryStatistics();
        for (int i = 0; i < PLACES; i++) counts.accept((int) benchmark.invoke(this));
        boolean asNamed = finds == Finds.NOTHING ? counts.getMax() == 0 : Math.abs(counts.getAverage() - 10) <= 2;
        if (!asNamed) {
            throw new IllegalStateException(benchmark.getName() + " should find " + finds + ", but found " + counts);
        }
    }

    final Place next() {
        turn = (turn + 1) % PLACES;
        return places[turn];
    }
}
