package io.offgrid.benchmarks.calls;

import io.offgrid.GridReader3D;
import io.offgrid.SpatialGrid3D;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.TearDown;

/** Every query of {@link GridReader3D}. */
public class Queries3D extends Queries {
    // Each of these sizes gives its region about the volume of one cell.
    private static final float RADIUS = 0.62f;
    private static final float CONE_RANGE = 1.177f;
    private static final float PATH_RADIUS = 0.42f;
    private static final float HALF_MOVER = 0.33f;

    // A box or a sphere of this size lies over about ten cells.
    private static final float HALF_TEN_CELLS = 0.577f;
    private static final float TEN_CELLS_RADIUS = 0.65f;

    private SpatialGrid3D grid;
    private SpatialGrid3D smallGrid;
    private GridReader3D reader;
    private GridReader3D smallReader;

    public Queries3D() {
        super(3);
    }

    @Override
    void open(Scene scene, int few) {
        grid = scene.newGrid3D();
        if (fill == Fill.REBUILD) {
            grid.rebuild(scene.columns, Scene.ENTRIES);
        } else {
            scene.insertInto(grid);
        }
        reader = grid.newReader();
        smallGrid = scene.newGrid3D();
        smallGrid.rebuild(scene.columns, few);
        smallReader = smallGrid.newReader();
    }

    @TearDown
    public void close() {
        grid.close();
        smallGrid.close();
    }

    @Benchmark
    public int queryBox() {
        Place p = next();
        return reader.queryBox(p.x - 0.5f, p.y - 0.5f, p.z - 0.5f, p.x + 0.5f, p.y + 0.5f, p.z + 0.5f, out);
    }

    @Benchmark
    public int queryRadius() {
        Place p = next();
        return reader.queryRadius(p.x, p.y, p.z, RADIUS, out);
    }

    @Benchmark
    public int queryCell() {
        Place p = next();
        return reader.queryCell(p.x, p.y, p.z, out);
    }

    @Benchmark
    public int queryCone() {
        Place p = next();
        return reader.queryCone(p.x - CONE_RANGE / 2, p.y, p.z, 1, 0, 0, COS_45, CONE_RANGE, out);
    }

    @Benchmark
    public int queryConvex() {
        return reader.queryConvex(next().planes, 6, out);
    }

    @Benchmark
    public int queryNearest() {
        Place p = next();
        return reader.queryNearest(p.x, p.y, p.z, 1, out, measures, 10);
    }

    @Benchmark
    public int queryRay() {
        Place p = next();
        return reader.queryRay(
                p.x - 0.5f, p.y - 0.5f, p.z, p.x + 0.5f, p.y + 0.5f, p.z, PATH_RADIUS, out, measures, BUFFER);
    }

    @Benchmark
    public int castBox() {
        Place p = next();
        float x = p.x - 0.5f;
        float y = p.y - 0.5f;
        return reader.castBox(
                x - HALF_MOVER,
                y - HALF_MOVER,
                p.z - HALF_MOVER,
                x + HALF_MOVER,
                y + HALF_MOVER,
                p.z + HALF_MOVER,
                1,
                1,
                0,
                hits);
    }

    @Benchmark
    public int castSphere() {
        Place p = next();
        return reader.castSphere(p.x - 0.5f, p.y - 0.5f, p.z, PATH_RADIUS, 1, 1, 0, hits);
    }

    @Benchmark
    public int cellsUnderBox() {
        Place p = next();
        float x = p.x + cellShift;
        return reader.cellsUnderBox(
                x - HALF_TEN_CELLS,
                p.y - HALF_TEN_CELLS,
                p.z - HALF_TEN_CELLS,
                x + HALF_TEN_CELLS,
                p.y + HALF_TEN_CELLS,
                p.z + HALF_TEN_CELLS,
                out);
    }

    @Benchmark
    public int cellsUnderSphere() {
        Place p = next();
        return reader.cellsUnderSphere(p.x + cellShift, p.y, p.z, TEN_CELLS_RADIUS, out);
    }

    /** Each place has an observer that stands still, so nobody enters or leaves after the first call. */
    @Benchmark
    public int updateInterest() {
        Place p = next();
        reader.updateInterest(p.interest, p.x, p.y, p.z, RADIUS, 1.2f * RADIUS);
        return p.interest.size();
    }

    /** This lists a whole grid, so it runs on one that holds nothing or ten entries. */
    @Benchmark
    public int idsInCellOrder() {
        return smallReader.idsInCellOrder(out);
    }
}
