package io.offgrid.benchmarks.rivals;

import io.offgrid.benchmarks.World;
import java.util.Arrays;

/** The textbook 2D grid: a head per cell and a next per link. A box is linked into every cell that it touches. */
public final class ChainGrid {
    private final int[] head, next, owner, seen;
    private final float[][] box;
    private final float[] x, y;
    private final int columns;
    private final float cellsPerUnit;
    private int epoch;

    public ChainGrid(World world) {
        box = world.columns;
        x = world.x;
        y = world.y;
        cellsPerUnit = 1 / world.cellSize;
        float margin = world.hasBodies ? 20 : 0;
        columns = along(world.extent[0] + margin) + 3;
        head = new int[columns * (along(world.extent[1] + margin) + 3)];
        seen = new int[world.hasBodies ? world.count : 0];
        owner = new int[8 * seen.length];
        next = new int[Math.max(world.count, owner.length)];
    }

    private int along(float value) {
        return (int) (value * cellsPerUnit) + 1;
    }

    public void refillPoints() {
        Arrays.fill(head, -1);
        for (int id = 0; id < x.length; id++) {
            int cell = along(y[id]) * columns + along(x[id]);
            next[id] = head[cell];
            head[cell] = id;
        }
    }

    /** The radius is at most the cell size. */
    public int queryRadius(float qx, float qy, float radius, int[] out) {
        int count = 0, cell = along(qy) * columns + along(qx);
        for (int row = cell - columns; row <= cell + columns; row += columns) {
            for (int at = row - 1; at <= row + 1; at++) {
                for (int id = head[at]; id >= 0; id = next[id]) {
                    float dx = x[id] - qx, dy = y[id] - qy;
                    if (dx * dx + dy * dy <= radius * radius) out[count++] = id;
                }
            }
        }
        return count;
    }

    public void refillBoxes() {
        Arrays.fill(head, -1);
        int links = 0;
        for (int id = 0; id < x.length; id++) {
            for (int row = along(box[1][id]); row <= along(box[3][id]); row++) {
                for (int column = along(box[0][id]); column <= along(box[2][id]); column++) {
                    owner[links] = id;
                    next[links] = head[row * columns + column];
                    head[row * columns + column] = links++;
                }
            }
        }
    }

    public int queryBox(float x0, float y0, float x1, float y1, int[] out) {
        int count = 0;
        epoch++;
        for (int row = along(y0); row <= along(y1); row++) {
            for (int column = along(x0); column <= along(x1); column++) {
                for (int link = head[row * columns + column]; link >= 0; link = next[link]) {
                    int id = owner[link];
                    if (box[0][id] <= x1
                            && x0 <= box[2][id]
                            && box[1][id] <= y1
                            && y0 <= box[3][id]
                            && seen[id] != epoch) {
                        seen[id] = epoch;
                        out[count++] = id;
                    }
                }
            }
        }
        return count;
    }
}
