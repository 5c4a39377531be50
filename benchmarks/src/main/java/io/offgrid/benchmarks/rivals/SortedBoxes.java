package io.offgrid.benchmarks.rivals;

import io.offgrid.benchmarks.Pairs;
import io.offgrid.benchmarks.World;
import java.util.Arrays;

/** 2D boxes with one slot each, sorted by size class and then by the cell of the low corner. */
public final class SortedBoxes {
    /** The longest side in each class, chosen for {@link World#boxes}. */
    static final float[] LONGEST = {1.5f, 4.01f, 16.01f};

    public final Pairs hits = new Pairs();

    private final World world;
    private final int[] first = hits.first, second = hits.second;
    private final int[] columns = new int[3], base = new int[4];
    private final float[] perWidth = new float[3], perHeight = new float[3];
    private final int[] start, keys, ids;
    private final float[] minX, minY, maxX, maxY;
    private int count;

    public SortedBoxes(World world) {
        this.world = world;
        float side = world.extent[0] + 20;
        for (int size = 0; size < 3; size++) {
            perWidth[size] = 2 / LONGEST[size];
            perHeight[size] = 1 / LONGEST[size];
            columns[size] = (int) (side * perWidth[size]) + 1;
            base[size + 1] = base[size] + columns[size] * ((int) (side * perHeight[size]) + 1);
        }
        start = new int[base[3] + 2];
        keys = new int[world.count];
        ids = new int[world.count];
        minX = new float[world.count];
        minY = new float[world.count];
        maxX = new float[world.count];
        maxY = new float[world.count];
    }

    static int bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    static int classOf(int longestBits) {
        return ((bits(LONGEST[0]) - longestBits) >>> 31) + ((bits(LONGEST[1]) - longestBits) >>> 31);
    }

    public void rebuild() {
        float[] x0 = world.x, y0 = world.y, x1 = world.columns[2], y1 = world.columns[3];
        Arrays.fill(start, 0);
        for (int i = 0; i < ids.length; i++) {
            int size = classOf(Math.max(bits(x1[i] - x0[i]), bits(y1[i] - y0[i])));
            int row = (int) (y0[i] * perHeight[size]);
            keys[i] = base[size] + row * columns[size] + (int) (x0[i] * perWidth[size]);
            start[keys[i] + 2]++;
        }
        for (int k = 2; k < start.length; k++) start[k] += start[k - 1];
        for (int i = 0; i < ids.length; i++) ids[start[keys[i] + 1]++] = i;
        for (int slot = 0; slot < ids.length; slot++) {
            int id = ids[slot];
            minX[slot] = x0[id];
            minY[slot] = y0[id];
            maxX[slot] = x1[id];
            maxY[slot] = y1[id];
        }
    }

    /** Hands every pair to the world. Each box looks forward in its own class, and all around in the smaller ones. */
    public long touchingPairs() {
        long sum = 0;
        count = 0;
        for (int size = 0; size < 3; size++) {
            for (int slot = start[base[size]], end = start[base[size + 1]]; slot < end; slot++) {
                pairsOf(size, slot);
                if (count >= Pairs.BATCH) {
                    sum += world.use(hits, count);
                    count = 0;
                }
            }
        }
        return sum + world.use(hits, count);
    }

    private void pairsOf(int size, int slot) {
        float x0 = minX[slot], y0 = minY[slot], x1 = maxX[slot], y1 = maxY[slot];
        int row = (int) (y0 * perHeight[size]), at = base[size] + row * columns[size];
        int high = (int) (x1 * perWidth[size]) + 1;
        scan(slot + 1, start[at + high], ids[slot], x0, y0, x1, y1);
        if ((int) (y1 * perHeight[size]) > row) {
            at += columns[size];
            int low = Math.max(0, (int) ((x0 - LONGEST[size]) * perWidth[size]));
            scan(start[at + low], start[at + high], ids[slot], x0, y0, x1, y1);
        }
        scanClassesBelow(size, ids[slot], x0, y0, x1, y1);
    }

    /** Leaves the ids in {@code hits.second}. */
    public int query(float x0, float y0, float x1, float y1) {
        count = 0;
        scanClassesBelow(3, -1, x0, y0, x1, y1);
        return count;
    }

    private void scanClassesBelow(int sizes, int id, float x0, float y0, float x1, float y1) {
        for (int size = 0; size < sizes; size++) {
            int low = Math.max(0, (int) ((x0 - LONGEST[size]) * perWidth[size]));
            int high = (int) (x1 * perWidth[size]) + 1, last = (int) (y1 * perHeight[size]);
            for (int row = Math.max(0, (int) ((y0 - LONGEST[size]) * perHeight[size])); row <= last; row++) {
                int at = base[size] + row * columns[size];
                scan(start[at + low], start[at + high], id, x0, y0, x1, y1);
            }
        }
    }

    private void scan(int from, int to, int id, float x0, float y0, float x1, float y1) {
        int n = count;
        for (int j = from; j < to; j++) {
            first[n] = id;
            second[n] = ids[j];
            n += ~(bits(x1 - minX[j]) | bits(maxX[j] - x0) | bits(y1 - minY[j]) | bits(maxY[j] - y0)) >>> 31;
        }
        count = n;
    }
}
