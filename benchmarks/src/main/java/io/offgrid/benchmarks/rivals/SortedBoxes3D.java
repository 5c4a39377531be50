package io.offgrid.benchmarks.rivals;

import static io.offgrid.benchmarks.rivals.SortedBoxes.LONGEST;
import static io.offgrid.benchmarks.rivals.SortedBoxes.bits;

import io.offgrid.benchmarks.Pairs;
import io.offgrid.benchmarks.World;
import java.util.Arrays;

/** {@link SortedBoxes} in a cube. */
public final class SortedBoxes3D {
    private final World world;
    private final Pairs hits = new Pairs();
    private final int[] columns = new int[3], rows = new int[3], base = new int[4];
    private final float[] perWidth = new float[3], perHeight = new float[3];
    private final int[] start, keys, ids;
    private final float[][] sorted;
    private final float[] minX, minY, minZ, maxX, maxY, maxZ;

    public SortedBoxes3D(World world) {
        this.world = world;
        for (int size = 0; size < 3; size++) {
            perWidth[size] = 2 / LONGEST[size];
            perHeight[size] = 1 / LONGEST[size];
            columns[size] = (int) (world.extent[0] * perWidth[size]) + 1;
            rows[size] = (int) (world.extent[0] * perHeight[size]) + 1;
            base[size + 1] = base[size] + columns[size] * rows[size] * rows[size];
        }
        start = new int[base[3] + 2];
        keys = new int[world.count];
        ids = new int[world.count];
        sorted = new float[6][world.count];
        minX = sorted[0];
        minY = sorted[1];
        minZ = sorted[2];
        maxX = sorted[3];
        maxY = sorted[4];
        maxZ = sorted[5];
    }

    private int rowAt(int size, int row, int plane) {
        return base[size] + (plane * rows[size] + row) * columns[size];
    }

    public void rebuild() {
        float[][] box = world.columns;
        float[] x0 = box[0], y0 = box[1], z0 = box[2], x1 = box[3], y1 = box[4], z1 = box[5];
        Arrays.fill(start, 0);
        for (int i = 0; i < ids.length; i++) {
            int longest = Math.max(bits(x1[i] - x0[i]), Math.max(bits(y1[i] - y0[i]), bits(z1[i] - z0[i])));
            int size = SortedBoxes.classOf(longest);
            int at = rowAt(size, (int) (y0[i] * perHeight[size]), (int) (z0[i] * perHeight[size]));
            keys[i] = at + (int) (x0[i] * perWidth[size]);
            start[keys[i] + 2]++;
        }
        for (int k = 2; k < start.length; k++) start[k] += start[k - 1];
        for (int i = 0; i < ids.length; i++) ids[start[keys[i] + 1]++] = i;
        for (int column = 0; column < 6; column++) {
            float[] byId = box[column], bySlot = sorted[column];
            for (int slot = 0; slot < ids.length; slot++) bySlot[slot] = byId[ids[slot]];
        }
    }

    public long touchingPairs() {
        long sum = 0;
        int count = 0;
        for (int own = 0; own < 3; own++) {
            for (int slot = start[base[own]], end = start[base[own + 1]]; slot < end; slot++) {
                count = scanClass(own, slot, slot + 1, (int) (minZ[slot] * perHeight[own]), count);
                for (int size = 0; size < own; size++) {
                    count = scanClass(size, slot, 0, lowest(minZ[slot], size, perHeight), count);
                }
                if (count >= Pairs.BATCH) {
                    sum += world.use(hits, count);
                    count = 0;
                }
            }
        }
        return sum + world.use(hits, count);
    }

    private static int lowest(float edge, int size, float[] perUnit) {
        return Math.max(0, (int) ((edge - LONGEST[size]) * perUnit[size]));
    }

    private int scanClass(int size, int slot, int firstSlot, int firstPlane, int count) {
        int low = lowest(minX[slot], size, perWidth), firstRow = lowest(minY[slot], size, perHeight);
        int high = Math.min(columns[size], (int) (maxX[slot] * perWidth[size]) + 1);
        int lastRow = Math.min(rows[size] - 1, (int) (maxY[slot] * perHeight[size]));
        int lastPlane = Math.min(rows[size] - 1, (int) (maxZ[slot] * perHeight[size]));
        for (int plane = firstPlane; plane <= lastPlane; plane++) {
            for (int row = firstRow; row <= lastRow; row++) {
                int at = rowAt(size, row, plane);
                count = scan(Math.max(firstSlot, start[at + low]), start[at + high], slot, count);
            }
        }
        return count;
    }

    private int scan(int from, int to, int slot, int count) {
        float x0 = minX[slot], y0 = minY[slot], z0 = minZ[slot], x1 = maxX[slot], y1 = maxY[slot], z1 = maxZ[slot];
        int id = ids[slot];
        for (int j = from; j < to; j++) {
            hits.first[count] = id;
            hits.second[count] = ids[j];
            int below = bits(maxX[j] - x0) | bits(maxY[j] - y0) | bits(maxZ[j] - z0);
            count += ~(below | bits(x1 - minX[j]) | bits(y1 - minY[j]) | bits(z1 - minZ[j])) >>> 31;
        }
        return count;
    }
}
