package io.offgrid.benchmarks;

import io.offgrid.Columns;
import io.offgrid.SpatialGrid2D;
import java.util.Arrays;

/** Rooms built of static tiles 1 wide, with a floor along the low side of each and a wall at its left. */
public final class Level {
    static final int WIDTH = 256;
    static final int HEIGHT = 256;
    static final int ROOM_WIDTH = 16;
    static final int ROOM_HEIGHT = 4;

    /** The edges of each tile, by id. */
    public final float[] minX, minY, maxX, maxY;

    final SpatialGrid2D grid;

    Level(World movers) {
        float[][] edges = new float[4][(WIDTH + 1) * (HEIGHT + 1)];
        int count = 0;
        for (int y = 0; y <= HEIGHT; y++) {
            for (int x = 0; x <= WIDTH; x++) {
                if (y % ROOM_HEIGHT != 0 && x % ROOM_WIDTH != 0) continue;
                edges[0][count] = x;
                edges[1][count] = y;
                edges[2][count] = x + 1;
                edges[3][count++] = y + 1;
            }
        }
        minX = Arrays.copyOf(edges[0], count);
        minY = Arrays.copyOf(edges[1], count);
        maxX = Arrays.copyOf(edges[2], count);
        maxY = Arrays.copyOf(edges[3], count);
        grid = (SpatialGrid2D) movers.gridBuilder().capacity(count).build();
        grid.rebuild(Columns.boxes(minX, minY, maxX, maxY), count);
    }
}
