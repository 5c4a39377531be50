package io.offgrid.benchmarks;

import io.offgrid.SpatialGrid;
import io.offgrid.benchmarks.rivals.BoxLibraries;
import io.offgrid.benchmarks.rivals.ChainGrid;
import io.offgrid.benchmarks.rivals.PointLibraries;
import io.offgrid.benchmarks.rivals.SortedBoxes;
import io.offgrid.benchmarks.rivals.SortedBoxes3D;
import io.offgrid.benchmarks.rivals.SortedGrid;
import io.offgrid.benchmarks.rivals.SortedGrid3D;
import java.util.function.Function;
import org.openjdk.jol.info.GraphLayout;

/** Heap and native bytes per entity, without the world's own arrays. */
final class Memory {
    private static final int COUNT = 20_000;

    private Memory() {}

    static String table() {
        World points = World.points(2, COUNT), points3D = World.points(3, COUNT);
        World boxes = World.boxes(2, COUNT), boxes3D = World.boxes(3, COUNT);
        return Tables.heading(1, "Bytes per entity", "2D points", "3D points", "2D boxes", "3D boxes")
                + Tables.row("OffGrid", offGrid(points), offGrid(points3D), offGrid(boxes), offGrid(boxes3D))
                + Tables.row(
                        "Sorted grid",
                        of(points, SortedGrid::new),
                        of(points3D, SortedGrid3D::new),
                        of(boxes, SortedBoxes::new),
                        of(boxes3D, SortedBoxes3D::new))
                + Tables.row("Chained grid", of(points, ChainGrid::new), "", of(boxes, ChainGrid::new), "")
                + Tables.row("`HashMap` grid", of(points, PointLibraries::hashMap), "", "", "")
                + Tables.row("JTS HPRtree", of(points, PointLibraries::jts), "", "", "")
                + Tables.row("dyn4j", "", "", of(boxes, BoxLibraries::dyn4j), "");
    }

    /** Counts what a second grid adds, because every grid also reaches the cleaner's thread and its class loader. */
    private static String offGrid(World world) {
        try (SpatialGrid first = world.gridBuilder().build();
                SpatialGrid grid = world.gridBuilder().build()) {
            long heap = GraphLayout.parseInstance(first, grid, grid.newReader()).totalSize()
                    - GraphLayout.parseInstance(first).totalSize();
            return perEntity(heap + grid.byteSize());
        }
    }

    private static String of(World world, Function<World, Object> setUp) {
        Object index = setUp.apply(world);
        if (index instanceof Frame frame) frame.run();
        return perEntity(GraphLayout.parseInstance(world, index).totalSize()
                - GraphLayout.parseInstance(world).totalSize());
    }

    private static String perEntity(long bytes) {
        return Tables.format("%.0f", (double) bytes / COUNT);
    }
}
