package io.offgrid.examples.dyn4j;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.GridReader2D;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid2D;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;

/**
 * Boxes in an endless grid that grows. Changes wait in columns until the next search: then a few become single writes,
 * and many become one rebuild.
 */
final class OffGridBoxIndex implements BoxIndex {
    private static final int FIRST_CAPACITY = 64;
    private static final int PAIRS_PER_BATCH = 1024;

    /** Once more than one box in this many is involved, a pass over all of them is faster than a call for each. */
    private static final int BULK_SHARE = 8;

    private final float cellSize;
    private final BitSet changed = new BitSet();
    private final int[] first = new int[PAIRS_PER_BATCH];
    private final int[] second = new int[PAIRS_PER_BATCH];

    private float[] minX = {};
    private float[] minY = {};
    private float[] maxX = {};
    private float[] maxY = {};
    private int size;
    private int writesSinceRebuild;

    private SpatialGrid2D grid;
    private GridReader2D reader;
    private PairCursor pairs;
    private Columns columns;

    /** As long as the capacity, so that no query overflows. */
    private int[] hits;

    private float[] fractions;

    OffGridBoxIndex(float cellSize) {
        this.cellSize = cellSize;
        allocate(FIRST_CAPACITY);
    }

    /** A grid's capacity is fixed, so growing makes a new one, with its own reader and cursor. */
    private void allocate(int capacity) {
        SpatialGrid2D old = grid;
        grid = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                .capacity(capacity)
                .cellSize(cellSize)
                .bodies()
                .build();
        if (old != null) {
            old.close();
        }
        reader = grid.newReader();
        pairs = grid.newPairCursor();
        minX = Arrays.copyOf(minX, capacity);
        minY = Arrays.copyOf(minY, capacity);
        maxX = Arrays.copyOf(maxX, capacity);
        maxY = Arrays.copyOf(maxY, capacity);
        columns = Columns.boxes(minX, minY, maxX, maxY);
        hits = new int[capacity];
        fractions = new float[capacity];
        changed.set(0, size);
    }

    @Override
    public void put(int id, float lowX, float lowY, float highX, float highY) {
        if (id == grid.capacity()) {
            allocate(2 * id);
        }
        size = Math.max(size, id + 1);
        minX[id] = lowX;
        minY[id] = lowY;
        maxX[id] = highX;
        maxY[id] = highY;
        changed.set(id);
    }

    @Override
    public void removeLast() {
        changed.clear(--size);
        grid.remove(size);
    }

    private void writeChanges() {
        if (changed.isEmpty()) {
            return;
        }
        writesSinceRebuild += changed.cardinality();
        if (writesSinceRebuild > size / BULK_SHARE) {
            grid.rebuild(columns, size);
            writesSinceRebuild = 0;
        } else {
            for (int id = changed.nextSetBit(0); id >= 0; id = changed.nextSetBit(id + 1)) {
                grid.insertBox(id, minX[id], minY[id], maxX[id], maxY[id]);
            }
        }
        changed.clear();
    }

    @Override
    public void findPairs(BitSet subjects, PairConsumer found) {
        writeChanges();
        if (subjects.cardinality() > size / BULK_SHARE) {
            filterAllPairs(subjects, found);
        } else {
            queryEach(subjects, found);
        }
    }

    private void filterAllPairs(BitSet subjects, PairConsumer found) {
        pairs.start(0);
        for (int count; (count = pairs.next(first, second)) > 0; ) {
            for (int i = 0; i < count; i++) {
                if (subjects.get(first[i]) || subjects.get(second[i])) {
                    found.accept(first[i], second[i]);
                }
            }
        }
    }

    private void queryEach(BitSet subjects, PairConsumer found) {
        for (int id = subjects.nextSetBit(0); id >= 0; id = subjects.nextSetBit(id + 1)) {
            int count = reader.queryBox(minX[id], minY[id], maxX[id], maxY[id], hits);
            for (int i = 0; i < count; i++) {
                // Two subjects find each other, and the lower id reports the pair.
                if (hits[i] > id || !subjects.get(hits[i])) {
                    found.accept(id, hits[i]);
                }
            }
        }
    }

    @Override
    public void findInBox(float lowX, float lowY, float highX, float highY, IntConsumer found) {
        writeChanges();
        report(reader.queryBox(lowX, lowY, highX, highY, hits), found);
    }

    @Override
    public void findAlong(float x0, float y0, float x1, float y1, float radius, IntConsumer found) {
        writeChanges();
        report(reader.queryRay(x0, y0, x1, y1, radius, hits, fractions, hits.length), found);
    }

    private void report(int count, IntConsumer found) {
        for (int i = 0; i < count; i++) {
            found.accept(hits[i]);
        }
    }

    @Override
    public void close() {
        grid.close();
    }
}
