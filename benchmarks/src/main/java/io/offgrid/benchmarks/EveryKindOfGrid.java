package io.offgrid.benchmarks;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.GridBuilder;
import io.offgrid.GridReader2D;
import io.offgrid.GridReader3D;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** Runs every kind of grid and query until it is compiled, so that the JIT's shared profiles have seen them all. */
final class EveryKindOfGrid {
    private static final int ROUNDS = 4;

    private EveryKindOfGrid() {}

    static void run() {
        for (int round = 0; round < ROUNDS; round++) {
            for (Points points : List.of(Points.named("U2(1k)"), Points.named("U3(1k)"))) {
                for (Axis axis :
                        List.of(Axis.bounded(0, points.max(0)), Axis.wrapped(0, points.max(0)), Axis.unbounded())) {
                    run(points, axis, false, round % 2 == 0);
                    run(points, axis, true, round % 2 == 0);
                }
            }
        }
    }

    private static void run(Points points, Axis axis, boolean bodies, boolean confined) {
        GridBuilder<? extends SpatialGrid> builder =
                points.is3D ? SpatialGrid3D.builder(axis, axis, axis) : SpatialGrid2D.builder(axis, axis);
        builder.capacity(points.count).cellSize(1);
        try (Arena arena = confined ? Arena.ofConfined() : Arena.ofShared()) {
            SpatialGrid grid = (bodies ? builder.bodies() : builder).build(arena);
            MemorySegment[] segments =
                    Arrays.stream(points.columns).map(MemorySegment::ofArray).toArray(MemorySegment[]::new);
            grid.rebuild(confined ? Columns.points(segments) : Columns.points(points.columns), points.count);
            read(grid, points);
            for (int id = 0; id < points.count; id += 3) {
                write(grid, id, points.ys[id], points.xs[id], points.zs[id], bodies);
                grid.setLayers(id, id % 4);
            }
            read(grid, points);
            grid.pack();
        }
    }

    private static void write(SpatialGrid grid, int id, float x, float y, float z, boolean bodies) {
        if (grid instanceof SpatialGrid3D solid) {
            solid.move(id, x, y, z);
            if (bodies) {
                solid.moveSphere(id, x, y, z, 0.5f);
            }
        } else if (grid instanceof SpatialGrid2D flat) {
            flat.move(id, x, y);
            if (bodies) {
                flat.moveBox(id, x, y, x + 1, y + 2);
            }
        }
    }

    private static void read(SpatialGrid grid, Points points) {
        int[] ids = new int[256];
        int[] others = new int[8];
        float[] keys = new float[8];
        var reader = grid.newReader();
        for (int id = 0; id < points.count; id++) {
            float x = points.xs[id];
            float y = points.ys[id];
            float z = points.zs[id];
            reader.setFilter(id % 5 == 0 ? other -> other % 2 == 0 : null);
            reader.setExcluded(id % 3 == 0 ? id : -1);
            if (reader instanceof GridReader3D solid) {
                solid.queryRadius(x, y, z, 1, id % 2 == 0 ? ids : others);
                solid.queryBox(x, y, z, x + 1, y + 1, z + 1, ids);
                solid.queryCone(x, y, z, 1, 0, 0, 0.5f, 1, ids);
                solid.queryNearest(x, y, z, 9, ids, keys, 4);
            } else if (reader instanceof GridReader2D flat) {
                flat.queryRadius(x, y, 1, id % 2 == 0 ? ids : others);
                flat.queryBox(x, y, x + 1, y + 1, ids);
                flat.queryNearest(x, y, 9, ids, keys, 4);
                flat.queryRay(x, y, y, x, 0.1f, ids, keys, 1);
            }
        }
        var sweep = grid.newNeighborSweep();
        for (sweep.start(1); sweep.next(); ) {
            sweep.neighbors(ids);
        }
        var pairs = grid.newPairCursor();
        pairs.start(1);
        while (pairs.next(ids, others) > 0) {
            // Only the profile matters.
        }
    }
}
