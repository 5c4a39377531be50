package io.offgrid.benchmarks.calls;

import io.offgrid.GridReader2D;
import io.offgrid.SpatialGrid2D;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.TearDown;

/** Every query of {@link GridReader2D}. */
public class Queries2D extends Queries {
    // Each of these sizes gives its region about the area of one cell.
    private static final float RADIUS = 0.564f;
    private static final float CONE_RANGE = 1.128f;
    private static final float PATH_RADIUS = 0.29f;
    private static final float HALF_MOVER = 0.22f;

    // A box or a circle of this size lies over about ten cells.
    private static final float HALF_TEN_CELLS = 1.08f;
    private static final float TEN_CELLS_RADIUS = 1.17f;

    private SpatialGrid2D grid;
    private SpatialGrid2D smallGrid;
    private GridReader2D reader;
    private GridReader2D smallReader;

    public Queries2D() {
        super(2);
    }

    @Override
    void open(Scene scene, int few) {
        grid = scene.newGrid2D();
        if (fill == Fill.REBUILD) {
            grid.rebuild(scene.columns, Scene.ENTRIES);
        } else {
            scene.insertInto(grid);
        }
        reader = grid.newReader();
        smallGrid = scene.newGrid2D();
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
        return reader.queryBox(p.x - 0.5f, p.y - 0.5f, p.x + 0.5f, p.y + 0.5f, out);
    }

    @Benchmark
    public int queryRadius() {
        Place p = next();
        return reader.queryRadius(p.x, p.y, RADIUS, out);
    }

    @Benchmark
    public int queryCell() {
        Place p = next();
        return reader.queryCell(p.x, p.y, out);
    }

    @Benchmark
    public int queryCone() {
        Place p = next();
        return reader.queryCone(p.x - CONE_RANGE / 2, p.y, 1, 0, COS_45, CONE_RANGE, out);
    }

    @Benchmark
    public int queryConvex() {
        return reader.queryConvex(next().planes, 4, out);
    }

    @Benchmark
    public int queryNearest() {
        Place p = next();
        return reader.queryNearest(p.x, p.y, 1, out, measures, 10);
    }

    @Benchmark
    public int queryRay() {
        Place p = next();
        return reader.queryRay(p.x - 0.5f, p.y - 0.5f, p.x + 0.5f, p.y + 0.5f, PATH_RADIUS, out, measures, BUFFER);
    }

    @Benchmark
    public int castBox() {
        Place p = next();
        float x = p.x - 0.5f;
        float y = p.y - 0.5f;
        return reader.castBox(x - HALF_MOVER, y - HALF_MOVER, x + HALF_MOVER, y + HALF_MOVER, 1, 1, hits);
    }

    @Benchmark
    public int castCircle() {
        Place p = next();
        return reader.castCircle(p.x - 0.5f, p.y - 0.5f, PATH_RADIUS, 1, 1, hits);
    }

    @Benchmark
    public int cellsUnderBox() {
        Place p = next();
        float x = p.x + cellShift;
        return reader.cellsUnderBox(
                x - HALF_TEN_CELLS, p.y - HALF_TEN_CELLS, x + HALF_TEN_CELLS, p.y + HALF_TEN_CELLS, out);
    }

    @Benchmark
    public int cellsUnderCircle() {
        Place p = next();
        return reader.cellsUnderCircle(p.x + cellShift, p.y, TEN_CELLS_RADIUS, out);
    }

    /** Each place has an observer that stands still, so nobody enters or leaves after the first call. */
    @Benchmark
    public int updateInterest() {
        Place p = next();
        reader.updateInterest(p.interest, p.x, p.y, RADIUS, 1.2f * RADIUS);
        return p.interest.size();
    }

    /** This lists a whole grid, so it runs on one that holds nothing or ten entries. */
    @Benchmark
    public int idsInCellOrder() {
        return smallReader.idsInCellOrder(out);
    }
}
