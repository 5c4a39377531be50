package io.offgrid.benchmarks.calls;

import io.offgrid.SpatialGrid2D;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The writes of {@link SpatialGrid2D}, at ten entries per cell. */
public class Writes2D extends Calls {
    private Scene scene;
    private SpatialGrid2D grid;
    private int id;
    private float step = 0.1f;

    @Setup
    public void setUp() {
        startKernels();
        scene = new Scene(2, shape, 10);
        grid = scene.newGrid2D();
        scene.insertInto(grid);
    }

    @TearDown
    public void close() {
        grid.close();
    }

    /** An id must be absent to be added, so the time of an insert includes its share of one clear. */
    @Benchmark
    @OperationsPerInvocation(Scene.ENTRIES)
    public void insert() {
        grid.clear();
        scene.insertInto(grid);
    }

    /** The entries take turns to step back and forth along x, and one move in five changes the cell. */
    @Benchmark
    public void move() {
        grid.move(id, scene.centers[0][id] + step, scene.centers[1][id]);
        if (++id == Scene.ENTRIES) {
            id = 0;
            step = -step;
        }
    }

    /** One call replaces all the entries. */
    @Benchmark
    public void rebuild() {
        grid.rebuild(scene.columns, Scene.ENTRIES);
    }
}
