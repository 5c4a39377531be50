package io.offgrid.benchmarks.rivals;

import io.offgrid.benchmarks.Forces;
import io.offgrid.benchmarks.Pairs;
import io.offgrid.benchmarks.World;
import java.util.Arrays;

/** {@link SortedGrid} for points or spheres in a cube. */
public final class SortedGrid3D {
    private final World world;
    private final int[] ids, start, keys;
    private final float[] x, y, z, radii;
    private final int columns;
    private final float cellsPerUnit;

    /** From a cell to the middle of each row around it, in ascending order. Those from {@link #LATER} on follow it. */
    private final int[] rows = new int[9];

    private static final int LATER = 5;

    public SortedGrid3D(World world) {
        this.world = world;
        cellsPerUnit = 1 / world.cellSize;
        columns = along(world.extent[0]) + 2;
        start = new int[columns * columns * columns + 2];
        keys = new int[world.count];
        ids = new int[world.count];
        x = new float[world.count];
        y = new float[world.count];
        z = new float[world.count];
        radii = new float[world.hasBodies ? world.count : 0];
        Arrays.setAll(rows, i -> ((i / 3 - 1) * columns + i % 3 - 1) * columns);
    }

    private int along(float value) {
        return (int) (value * cellsPerUnit) + 1;
    }

    private int cell(float px, float py, float pz) {
        return (along(pz) * columns + along(py)) * columns + along(px);
    }

    public void rebuild() {
        float[] px = world.x, py = world.y, pz = world.columns[2];
        Arrays.fill(start, 0);
        for (int i = 0; i < ids.length; i++) {
            keys[i] = cell(px[i], py[i], pz[i]);
            start[keys[i] + 2]++;
        }
        for (int k = 2; k < start.length; k++) start[k] += start[k - 1];
        for (int i = 0; i < ids.length; i++) ids[start[keys[i] + 1]++] = i;
        gather(px, x);
        gather(py, y);
        gather(pz, z);
        if (world.hasBodies) gather(world.columns[3], radii);
    }

    private void gather(float[] byId, float[] bySlot) {
        for (int slot = 0; slot < ids.length; slot++) bySlot[slot] = byId[ids[slot]];
    }

    public int query(float px, float py, float pz, float radius, int[] out, int count) {
        int limit = Float.floatToRawIntBits(radius * radius) + 1, cell = cell(px, py, pz);
        for (int row : rows) {
            for (int j = start[cell + row - 1], end = start[cell + row + 2]; j < end; j++) {
                float dx = x[j] - px, dy = y[j] - py, dz = z[j] - pz;
                out[count] = ids[j];
                count += (Float.floatToRawIntBits(dx * dx + dy * dy + dz * dz) - limit) >>> 31;
            }
        }
        return count;
    }

    public int storeLists(int[] lists, int[] from, int[] to) {
        int count = 0;
        for (int slot = 0; slot < ids.length; slot++) {
            from[ids[slot]] = count;
            count = query(x[slot], y[slot], z[slot], 1, lists, count);
            to[ids[slot]] = count;
        }
        return count - ids.length;
    }

    public void pushEach(Forces forces) {
        for (int slot = 0; slot < ids.length; slot++) push(slot, forces);
    }

    private void push(int slot, Forces forces) {
        float px = x[slot], py = y[slot], pz = z[slot], sumX = 0, sumY = 0, sumZ = 0;
        int cell = cell(px, py, pz);
        for (int row : rows) {
            for (int j = start[cell + row - 1], end = start[cell + row + 2]; j < end; j++) {
                float dx = x[j] - px, dy = y[j] - py, dz = z[j] - pz, squared = dx * dx + dy * dy + dz * dz;
                if (squared <= 1) {
                    float weight = Forces.weight(squared);
                    sumX -= dx * weight;
                    sumY -= dy * weight;
                    sumZ -= dz * weight;
                }
            }
        }
        forces.x[ids[slot]] = sumX;
        forces.y[ids[slot]] = sumY;
        forces.z[ids[slot]] = sumZ;
    }

    public void pushPairs(Pairs pairs, Forces bySlot, Forces byId) {
        bySlot.clear();
        int count = 0;
        for (int slot = 0; slot < ids.length; slot++) {
            int cell = cell(x[slot], y[slot], z[slot]);
            count = near(slot, slot + 1, start[cell + 2], pairs, count);
            for (int i = LATER; i < rows.length; i++) {
                count = near(slot, start[cell + rows[i] - 1], start[cell + rows[i] + 2], pairs, count);
            }
            if (count >= Pairs.BATCH) {
                bySlot.addPairs(pairs, count);
                count = 0;
            }
        }
        bySlot.addPairs(pairs, count);
        bySlot.scatter(ids, byId);
    }

    private int near(int slot, int from, int to, Pairs pairs, int count) {
        float px = x[slot], py = y[slot], pz = z[slot];
        for (int j = from; j < to; j++) {
            float dx = x[j] - px, dy = y[j] - py, dz = z[j] - pz;
            pairs.first[count] = slot;
            pairs.second[count] = j;
            pairs.dx[count] = dx;
            pairs.dy[count] = dy;
            pairs.dz[count] = dz;
            count += ~Float.floatToRawIntBits(1 - (dx * dx + dy * dy + dz * dz)) >>> 31;
        }
        return count;
    }

    public long touchingPairs(Pairs pairs) {
        long sum = 0;
        int count = 0;
        for (int slot = 0; slot < ids.length; slot++) {
            int cell = cell(x[slot], y[slot], z[slot]);
            count = touching(slot, slot + 1, start[cell + 2], pairs, count);
            for (int i = LATER; i < rows.length; i++) {
                count = touching(slot, start[cell + rows[i] - 1], start[cell + rows[i] + 2], pairs, count);
            }
            if (count >= Pairs.BATCH) {
                sum += world.use(pairs, count);
                count = 0;
            }
        }
        return sum + world.use(pairs, count);
    }

    private int touching(int slot, int from, int to, Pairs pairs, int count) {
        for (int j = from; j < to; j++) {
            float dx = x[j] - x[slot], dy = y[j] - y[slot], dz = z[j] - z[slot], reach = radii[j] + radii[slot];
            pairs.first[count] = ids[slot];
            pairs.second[count] = ids[j];
            count += ~Float.floatToRawIntBits(reach * reach - (dx * dx + dy * dy + dz * dz)) >>> 31;
        }
        return count;
    }
}
