package io.offgrid.support;

import io.offgrid.Axis;
import io.offgrid.FloatGrid;
import io.offgrid.GridBuilder;
import io.offgrid.GridReader;
import io.offgrid.GridReader2D;
import io.offgrid.GridReader3D;
import io.offgrid.InterestSet;
import io.offgrid.Internals;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import io.offgrid.internal.base.GridMemory;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.GridSpec;
import io.offgrid.internal.store.LayerGroups;
import io.offgrid.internal.write.GridWriter;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The public API with positions as arrays, so that one test serves 2D and 3D. A 2D grid ignores a third value. */
public final class AnyGrid implements AutoCloseable {
    public final FloatGrid grid;
    public final GridReader reader;
    public final int dimensions;

    public AnyGrid(SpatialGrid grid) {
        this.grid = (FloatGrid) grid;
        reader = grid.newReader();
        dimensions = grid instanceof SpatialGrid3D ? 3 : 2;
    }

    public static GridBuilder<? extends SpatialGrid> builder(Axis... axes) {
        return axes.length == 2
                ? SpatialGrid2D.builder(axes[0], axes[1])
                : SpatialGrid3D.builder(axes[0], axes[1], axes[2]);
    }

    public static GridBuilder<? extends SpatialGrid> builder(int dimensions, Axis everyAxis) {
        Axis[] axes = new Axis[dimensions];
        Arrays.fill(axes, everyAxis);
        return builder(axes);
    }

    /** A square of 100 with cells of 10, for bodies. */
    public static GridBuilder<SpatialGrid2D> smallWorld(int capacity) {
        return SpatialGrid2D.builder(Axis.bounded(0, 100), Axis.bounded(0, 100))
                .capacity(capacity)
                .cellSize(10)
                .bodies();
    }

    /** A grid hashed into a table of any size, however badly its cells then collide. */
    public static SpatialGrid withBuckets(
            int buckets, Axis[] axes, float cellSize, int capacity, boolean bodies, int[] separate, Arena arena) {
        LayerGroups groups = LayerGroups.NONE;
        for (int layers : separate) {
            groups = groups.with(layers);
        }
        Space space = new Space(
                axes.length,
                Internals.metric(axes[0]),
                Internals.metric(axes[1]),
                axes.length == 3 ? Internals.metric(axes[2]) : AxisMetric.FLAT,
                cellSize);
        CellMap cells = CellMap.of(space);
        cells.hashInto(buckets);
        GridSpec spec = new GridSpec(space, cells, capacity, bodies, groups, null, 1);
        GridWriter editor = GridWriter.open(spec, GridMemory.borrowed(arena, GridWriter.slabBytes(spec)));
        return Internals.grid(axes.length, editor);
    }

    /** A position with zeros for the coordinates left out. */
    public static float[] at(float... coordinates) {
        return Arrays.copyOf(coordinates, 3);
    }

    public static int[] sorted(int[] ids, int count) {
        return Arrays.stream(ids, 0, count).sorted().toArray();
    }

    private SpatialGrid2D flat() {
        return (SpatialGrid2D) grid;
    }

    public void insert(int id, float[] p) {
        if (grid instanceof SpatialGrid3D solid) {
            solid.insert(id, p[0], p[1], p[2]);
        } else {
            flat().insert(id, p[0], p[1]);
        }
    }

    public void move(int id, float[] p) {
        if (grid instanceof SpatialGrid3D solid) {
            solid.move(id, p[0], p[1], p[2]);
        } else {
            flat().move(id, p[0], p[1]);
        }
    }

    public void insertBox(int id, float[] min, float[] max) {
        if (grid instanceof SpatialGrid3D solid) {
            solid.insertBox(id, min[0], min[1], min[2], max[0], max[1], max[2]);
        } else {
            flat().insertBox(id, min[0], min[1], max[0], max[1]);
        }
    }

    public void moveBox(int id, float[] min, float[] max) {
        if (grid instanceof SpatialGrid3D solid) {
            solid.moveBox(id, min[0], min[1], min[2], max[0], max[1], max[2]);
        } else {
            flat().moveBox(id, min[0], min[1], max[0], max[1]);
        }
    }

    public void insertBall(int id, float[] p, float radius) {
        if (grid instanceof SpatialGrid3D solid) {
            solid.insertSphere(id, p[0], p[1], p[2], radius);
        } else {
            flat().insertCircle(id, p[0], p[1], radius);
        }
    }

    public void moveBall(int id, float[] p, float radius) {
        if (grid instanceof SpatialGrid3D solid) {
            solid.moveSphere(id, p[0], p[1], p[2], radius);
        } else {
            flat().moveCircle(id, p[0], p[1], radius);
        }
    }

    public float[] position(int id) {
        return grid instanceof SpatialGrid3D solid
                ? new float[] {grid.x(id), grid.y(id), solid.z(id)}
                : new float[] {grid.x(id), grid.y(id)};
    }

    public int[] cellOf(float[] p) {
        return grid instanceof SpatialGrid3D solid
                ? new int[] {grid.cellX(p[0]), grid.cellY(p[1]), solid.cellZ(p[2])}
                : new int[] {grid.cellX(p[0]), grid.cellY(p[1])};
    }

    public int box(float[] min, float[] max, int[] out) {
        return reader instanceof GridReader3D solid
                ? solid.queryBox(min[0], min[1], min[2], max[0], max[1], max[2], out)
                : ((GridReader2D) reader).queryBox(min[0], min[1], max[0], max[1], out);
    }

    public int radius(float[] p, float radius, int[] out) {
        return reader instanceof GridReader3D solid
                ? solid.queryRadius(p[0], p[1], p[2], radius, out)
                : ((GridReader2D) reader).queryRadius(p[0], p[1], radius, out);
    }

    boolean anyInBox(float[] min, float[] max) {
        return reader instanceof GridReader3D solid
                ? solid.anyInBox(min[0], min[1], min[2], max[0], max[1], max[2])
                : ((GridReader2D) reader).anyInBox(min[0], min[1], max[0], max[1]);
    }

    public boolean anyInRadius(float[] p, float radius) {
        return reader instanceof GridReader3D solid
                ? solid.anyInRadius(p[0], p[1], p[2], radius)
                : ((GridReader2D) reader).anyInRadius(p[0], p[1], radius);
    }

    int cell(float[] p, int[] out) {
        return reader instanceof GridReader3D solid
                ? solid.queryCell(p[0], p[1], p[2], out)
                : ((GridReader2D) reader).queryCell(p[0], p[1], out);
    }

    public int cone(float[] p, float[] dir, float cos, float range, int[] out) {
        return reader instanceof GridReader3D solid
                ? solid.queryCone(p[0], p[1], p[2], dir[0], dir[1], dir[2], cos, range, out)
                : ((GridReader2D) reader).queryCone(p[0], p[1], dir[0], dir[1], cos, range, out);
    }

    public int nearest(float[] p, float maxDistance, int[] out, float[] distances, int k) {
        return reader instanceof GridReader3D solid
                ? solid.queryNearest(p[0], p[1], p[2], maxDistance, out, distances, k)
                : ((GridReader2D) reader).queryNearest(p[0], p[1], maxDistance, out, distances, k);
    }

    public int ray(float[] from, float[] to, float radius, int[] out, float[] fractions, int k) {
        return reader instanceof GridReader3D solid
                ? solid.queryRay(from[0], from[1], from[2], to[0], to[1], to[2], radius, out, fractions, k)
                : ((GridReader2D) reader).queryRay(from[0], from[1], to[0], to[1], radius, out, fractions, k);
    }

    public int cellsUnderBox(float[] min, float[] max, int[] out) {
        return reader instanceof GridReader3D solid
                ? solid.cellsUnderBox(min[0], min[1], min[2], max[0], max[1], max[2], out)
                : ((GridReader2D) reader).cellsUnderBox(min[0], min[1], max[0], max[1], out);
    }

    public int cellsUnderBall(float[] p, float radius, int[] out) {
        return reader instanceof GridReader3D solid
                ? solid.cellsUnderSphere(p[0], p[1], p[2], radius, out)
                : ((GridReader2D) reader).cellsUnderCircle(p[0], p[1], radius, out);
    }

    public void interest(InterestSet set, float[] p, float enter, float leave) {
        if (reader instanceof GridReader3D solid) {
            solid.updateInterest(set, p[0], p[1], p[2], enter, leave);
        } else {
            ((GridReader2D) reader).updateInterest(set, p[0], p[1], enter, leave);
        }
    }

    public int[] idsWithin(float[] p, float radius) {
        int[] out = new int[grid.capacity()];
        return sorted(out, radius(p, radius, out));
    }

    public int[] idsInBox(float[] min, float[] max) {
        int[] out = new int[grid.capacity()];
        return sorted(out, box(min, max, out));
    }

    /** Every remaining pair of a started cursor, in order. */
    public static List<List<Integer>> drain(PairCursor pairs, int batch) {
        List<List<Integer>> all = new ArrayList<>();
        int[] first = new int[batch];
        int[] second = new int[batch + 1];
        for (int count = pairs.next(first, second); count > 0; count = pairs.next(first, second)) {
            for (int i = 0; i < count; i++) {
                all.add(List.of(first[i], second[i]));
            }
        }
        return all;
    }

    public List<List<Integer>> pairs(float distance) {
        PairCursor pairs = grid.newPairCursor();
        pairs.start(distance);
        return drain(pairs, 100);
    }

    @Override
    public void close() {
        grid.close();
    }
}
