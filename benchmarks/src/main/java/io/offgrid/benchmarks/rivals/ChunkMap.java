package io.offgrid.benchmarks.rivals;

import io.offgrid.benchmarks.ServerIndex;
import java.util.Arrays;

/** What a block game's server keeps: for each kind of entity, a hash table of columns 16 wide, each a linked list. */
public final class ChunkMap implements ServerIndex {
    private static final int BUCKET_BITS = 14;
    private static final int KINDS = 4;

    private final int[] heads = new int[KINDS << BUCKET_BITS];
    private final int[] next, previous, kinds;
    private final long[] chunks;
    private final double[] xs, ys, zs;

    public ChunkMap(int count) {
        Arrays.fill(heads, -1);
        next = new int[count];
        previous = new int[count];
        kinds = new int[count];
        chunks = new long[count];
        xs = new double[count];
        ys = new double[count];
        zs = new double[count];
    }

    private static int chunkOf(double coordinate) {
        return (int) Math.floor(coordinate) >> 4;
    }

    private static long key(int chunkX, int chunkZ) {
        return (long) chunkX << 32 | Integer.toUnsignedLong(chunkZ);
    }

    private static int bucket(int kind, long key) {
        return kind << BUCKET_BITS | (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - BUCKET_BITS));
    }

    @Override
    public void add(int id, double x, double y, double z, int layer) {
        kinds[id] = Integer.numberOfTrailingZeros(layer);
        link(id, key(chunkOf(x), chunkOf(z)));
        move(id, x, y, z);
    }

    private void link(int id, long key) {
        int bucket = bucket(kinds[id], key);
        chunks[id] = key;
        previous[id] = -1;
        next[id] = heads[bucket];
        if (next[id] >= 0) previous[next[id]] = id;
        heads[bucket] = id;
    }

    @Override
    public void move(int id, double x, double y, double z) {
        xs[id] = x;
        ys[id] = y;
        zs[id] = z;
        long key = key(chunkOf(x), chunkOf(z));
        if (key == chunks[id]) return;
        if (previous[id] < 0) heads[bucket(kinds[id], chunks[id])] = next[id];
        else next[previous[id]] = next[id];
        if (next[id] >= 0) previous[next[id]] = previous[id];
        link(id, key);
    }

    @Override
    public int within(double x, double y, double z, double radius, int mask, int[] out) {
        int count = 0, lastX = chunkOf(x + radius), firstZ = chunkOf(z - radius), lastZ = chunkOf(z + radius);
        for (; mask != 0; mask &= mask - 1) {
            for (int chunkX = chunkOf(x - radius); chunkX <= lastX; chunkX++) {
                for (int chunkZ = firstZ; chunkZ <= lastZ; chunkZ++) {
                    long key = key(chunkX, chunkZ);
                    for (int id = heads[bucket(Integer.numberOfTrailingZeros(mask), key)]; id >= 0; id = next[id]) {
                        double dx = xs[id] - x, dy = ys[id] - y, dz = zs[id] - z;
                        if (dx * dx + dy * dy + dz * dz <= radius * radius && chunks[id] == key) out[count++] = id;
                    }
                }
            }
        }
        return count;
    }
}
