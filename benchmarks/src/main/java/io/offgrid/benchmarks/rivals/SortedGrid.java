package io.offgrid.benchmarks.rivals;

import io.offgrid.benchmarks.Forces;
import io.offgrid.benchmarks.Pairs;
import io.offgrid.benchmarks.World;
import java.util.Arrays;

/** A counting sort of 2D points or circles by cell. No query radius or circle is wider than a cell. */
public final class SortedGrid {
    private final World world;
    private final int[] ids, start, keys;
    private final float[] x, y, radii;
    private final int columns;
    private final float cellsPerUnit;

    public SortedGrid(World world) {
        this.world = world;
        cellsPerUnit = 1 / world.cellSize;
        columns = along(world.extent[0]) + 3;
        start = new int[columns * (along(world.extent[1]) + 3) + 2];
        keys = new int[world.count];
        ids = new int[world.count];
        x = new float[world.count];
        y = new float[world.count];
        radii = new float[world.hasBodies ? world.count : 0];
    }

    private int along(float value) {
        return (int) (value * cellsPerUnit) + 1;
    }

    private int cell(float px, float py) {
        return along(py) * columns + along(px);
    }

    public void rebuild() {
        float[] px = world.x, py = world.y;
        Arrays.fill(start, 0);
        for (int i = 0; i < ids.length; i++) {
            keys[i] = cell(px[i], py[i]);
            start[keys[i] + 2]++;
        }
        for (int k = 2; k < start.length; k++) start[k] += start[k - 1];
        for (int i = 0; i < ids.length; i++) ids[start[keys[i] + 1]++] = i;
        gather(px, x);
        gather(py, y);
        if (world.hasBodies) gather(world.columns[2], radii);
    }

    private void gather(float[] byId, float[] bySlot) {
        for (int slot = 0; slot < ids.length; slot++) bySlot[slot] = byId[ids[slot]];
    }

    /** Appends the ids within a radius to the first {@code count}, and returns the new count. */
    public int query(float px, float py, float radius, int[] out, int count) {
        int limit = Float.floatToRawIntBits(radius * radius) + 1, cell = cell(px, py);
        for (int row = cell - columns; row <= cell + columns; row += columns) {
            for (int j = start[row - 1], end = start[row + 2]; j < end; j++) {
                float dx = x[j] - px, dy = y[j] - py;
                out[count] = ids[j];
                count += (Float.floatToRawIntBits(dx * dx + dy * dy) - limit) >>> 31;
            }
        }
        return count;
    }

    /** Stores every point's neighbors, and returns how many there are. A list also holds the point itself. */
    public int storeLists(int[] lists, int[] from, int[] to) {
        int count = 0;
        for (int slot = 0; slot < ids.length; slot++) {
            from[ids[slot]] = count;
            count = query(x[slot], y[slot], 1, lists, count);
            to[ids[slot]] = count;
        }
        return count - ids.length;
    }

    /** Computes each point's force inside its scan. */
    public void pushEach(Forces forces) {
        for (int slot = 0; slot < ids.length; slot++) push(slot, forces);
    }

    private void push(int slot, Forces forces) {
        float px = x[slot], py = y[slot], sumX = 0, sumY = 0;
        int cell = cell(px, py);
        for (int row = cell - columns; row <= cell + columns; row += columns) {
            for (int j = start[row - 1], end = start[row + 2]; j < end; j++) {
                float dx = x[j] - px, dy = y[j] - py, squared = dx * dx + dy * dy;
                if (squared <= 1) {
                    float weight = Forces.weight(squared);
                    sumX -= dx * weight;
                    sumY -= dy * weight;
                }
            }
        }
        forces.x[ids[slot]] = sumX;
        forces.y[ids[slot]] = sumY;
    }

    /** Finds each pair once, in batches, and sums the forces by slot, where neighbors are close in memory. */
    public void pushPairs(Pairs pairs, Forces bySlot, Forces byId) {
        bySlot.clear();
        int count = 0;
        for (int slot = 0; slot < ids.length; slot++) {
            int cell = cell(x[slot], y[slot]);
            count = near(slot, slot + 1, start[cell + 2], pairs, count);
            count = near(slot, start[cell + columns - 1], start[cell + columns + 2], pairs, count);
            if (count >= Pairs.BATCH) {
                bySlot.addPairs(pairs, count);
                count = 0;
            }
        }
        bySlot.addPairs(pairs, count);
        bySlot.scatter(ids, byId);
    }

    private int near(int slot, int from, int to, Pairs pairs, int count) {
        float px = x[slot], py = y[slot];
        for (int j = from; j < to; j++) {
            float dx = x[j] - px, dy = y[j] - py;
            pairs.first[count] = slot;
            pairs.second[count] = j;
            pairs.dx[count] = dx;
            pairs.dy[count] = dy;
            count += ~Float.floatToRawIntBits(1 - (dx * dx + dy * dy)) >>> 31;
        }
        return count;
    }

    /** Hands every pair of touching circles to the world. */
    public long touchingPairs(Pairs pairs) {
        return touchingPairs(pairs, null);
    }

    /** The same, but if there is a set, it gets the pairs instead. */
    public long touchingPairs(Pairs pairs, StampedPairs set) {
        long sum = 0;
        int count = 0;
        for (int slot = 0; slot < ids.length; slot++) {
            int cell = cell(x[slot], y[slot]);
            count = touching(slot, slot + 1, start[cell + 2], pairs, count);
            count = touching(slot, start[cell + columns - 1], start[cell + columns + 2], pairs, count);
            if (count >= Pairs.BATCH) {
                sum += use(pairs, count, set);
                count = 0;
            }
        }
        return sum + use(pairs, count, set);
    }

    private long use(Pairs pairs, int count, StampedPairs set) {
        if (set == null) return world.use(pairs, count);
        set.add(pairs, count);
        return 0;
    }

    private int touching(int slot, int from, int to, Pairs pairs, int count) {
        for (int j = from; j < to; j++) {
            float dx = x[j] - x[slot], dy = y[j] - y[slot], reach = radii[j] + radii[slot];
            pairs.first[count] = ids[slot];
            pairs.second[count] = ids[j];
            count += ~Float.floatToRawIntBits(reach * reach - (dx * dx + dy * dy)) >>> 31;
        }
        return count;
    }

    /** The fraction at which a short segment first touches a circle, or 1. */
    public double firstHit(float x0, float y0, float x1, float y1) {
        double stepX = (double) x1 - x0, stepY = (double) y1 - y0, length = stepX * stepX + stepY * stepY, best = 1;
        float maxRadius = world.cellSize / 2;
        int low = along(Math.min(x0, x1) - maxRadius), high = along(Math.max(x0, x1) + maxRadius);
        for (int row = along(Math.min(y0, y1) - maxRadius); row <= along(Math.max(y0, y1) + maxRadius); row++) {
            for (int j = start[row * columns + low], end = start[row * columns + high + 1]; j < end; j++) {
                double dx = (double) x[j] - x0, dy = (double) y[j] - y0, ahead = dx * stepX + dy * stepY;
                double outside = dx * dx + dy * dy - (double) radii[j] * radii[j];
                double root = ahead * ahead - length * outside;
                if (outside <= 0) return 0;
                if (root >= 0 && ahead > 0) best = Math.min(best, (ahead - Math.sqrt(root)) / length);
            }
        }
        return best;
    }
}
