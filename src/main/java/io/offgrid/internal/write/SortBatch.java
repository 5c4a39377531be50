package io.offgrid.internal.write;

import static io.offgrid.internal.base.Segments.getFloat;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;

/**
 * One task's scratch for a sort: a few hundred positions in heap columns. Bulk copies in and out cost less than a
 * checked segment access per value, and the JIT vectorizes the loops in between.
 */
final class SortBatch {
    static final int SIZE = 512;

    /** The x, y and z columns. */
    final float[][] positions = new float[3][SIZE];
    /** Ids, buckets or slots, depending on the pass. */
    final int[] keys = new int[SIZE];

    private final Store store;
    private final Space space;
    private final Entries entries;
    private final float[] nodes = new float[4 * SIZE];
    private final int[] cellsY = new int[SIZE];
    private final int[] cellsZ = new int[SIZE];

    SortBatch(Store store) {
        this.store = store;
        space = store.space;
        entries = store.entries;
    }

    /** Reads the positions of consecutive ids. */
    void readNodes(int firstId, int count) {
        int nodeSize = entries.nodeSize;
        Segments.read(entries.nodes, entries.node(firstId), nodes, 0, count * nodeSize);
        for (int dimension = 0; dimension < space.dimensions; dimension++) {
            float[] column = positions[dimension];
            for (int i = 0; i < count; i++) {
                column[i] = nodes[i * nodeSize + Entries.X + dimension];
            }
        }
    }

    /** Stores the positions for consecutive ids, which must be on no chain. */
    void writeNodes(int firstId, int count) {
        float[] xs = positions[0];
        float[] ys = positions[1];
        float[] zs = positions[2];
        if (space.is3D) {
            for (int i = 0; i < count; i++) {
                nodes[4 * i + Entries.X] = xs[i];
                nodes[4 * i + Entries.Y] = ys[i];
                nodes[4 * i + Entries.Z] = zs[i];
            }
        } else {
            for (int i = 0; i < count; i++) {
                nodes[3 * i + Entries.X] = xs[i];
                nodes[3 * i + Entries.Y] = ys[i];
            }
        }
        Segments.write(entries.nodes, entries.node(firstId), nodes, count * entries.nodeSize);
    }

    /** Reads the positions of the ids in {@link #keys}. */
    void readNodesOfKeys(int count) {
        MemorySegment source = entries.nodes;
        float[] xs = positions[0];
        float[] ys = positions[1];
        float[] zs = positions[2];
        for (int i = 0; i < count; i++) {
            long node = entries.node(keys[i]);
            xs[i] = getFloat(source, node + Entries.X);
            ys[i] = getFloat(source, node + Entries.Y);
            if (space.is3D) {
                zs[i] = getFloat(source, node + Entries.Z);
            }
        }
    }

    /** Sets each key to the bucket of its position. */
    void findBuckets(int count) {
        space.cellsX.cells(positions[0], keys, count);
        space.cellsY.cells(positions[1], cellsY, count);
        if (space.is3D) {
            space.cellsZ.cells(positions[2], cellsZ, count);
        }
        store.buckets.ofAll(keys, cellsY, cellsZ, count);
    }
}
