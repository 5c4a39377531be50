package io.offgrid.examples.dyn4j;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;

/**
 * The grid that one would write by hand, to measure against: hashed cells in {@code int[]} chains, with each box in
 * every cell that it covers, refilled after any change. It serves pairs; other searches scan every box.
 */
final class NaiveBoxIndex implements BoxIndex {
    private final float cellSize;

    /** For each id, minX, minY, maxX and maxY. */
    private float[] boxes = new float[64];

    private int size;
    private boolean isStale;

    /** Links count from 1, so that 0 ends a chain. */
    private int[] heads = {};

    private int[] nextLink = new int[64];
    private int[] idOfLink = new int[64];

    /** The last query that met each id, which keeps a box in several cells from being found twice. */
    private long[] metBy = {};

    private long query;

    NaiveBoxIndex(float cellSize) {
        this.cellSize = cellSize;
    }

    @Override
    public void put(int id, float minX, float minY, float maxX, float maxY) {
        if (4 * id == boxes.length) {
            boxes = Arrays.copyOf(boxes, 8 * id);
        }
        size = Math.max(size, id + 1);
        boxes[4 * id] = minX;
        boxes[4 * id + 1] = minY;
        boxes[4 * id + 2] = maxX;
        boxes[4 * id + 3] = maxY;
        isStale = true;
    }

    @Override
    public void removeLast() {
        size--;
        isStale = true;
    }

    private int cell(int id, int edge) {
        return (int) Math.floor(boxes[4 * id + edge] / cellSize);
    }

    private int bucket(int x, int y) {
        return (x + y * 0x9E3779B1) & (heads.length - 1);
    }

    private void refill() {
        if (heads.length != boxes.length) {
            heads = new int[boxes.length];
            metBy = new long[boxes.length / 4];
        }
        Arrays.fill(heads, 0);
        int link = 0;
        for (int id = 0; id < size; id++) {
            for (int y = cell(id, 1), lastY = cell(id, 3); y <= lastY; y++) {
                for (int x = cell(id, 0), lastX = cell(id, 2); x <= lastX; x++) {
                    if (++link == nextLink.length) {
                        nextLink = Arrays.copyOf(nextLink, 2 * link);
                        idOfLink = Arrays.copyOf(idOfLink, 2 * link);
                    }
                    idOfLink[link] = id;
                    nextLink[link] = heads[bucket(x, y)];
                    heads[bucket(x, y)] = link;
                }
            }
        }
        isStale = false;
    }

    @Override
    public void findPairs(BitSet subjects, PairConsumer found) {
        if (isStale) {
            refill();
        }
        for (int id = subjects.nextSetBit(0); id >= 0; id = subjects.nextSetBit(id + 1)) {
            query++;
            for (int y = cell(id, 1), lastY = cell(id, 3); y <= lastY; y++) {
                for (int x = cell(id, 0), lastX = cell(id, 2); x <= lastX; x++) {
                    findInChain(heads[bucket(x, y)], id, subjects, found);
                }
            }
        }
    }

    private void findInChain(int head, int id, BitSet subjects, PairConsumer found) {
        int at = 4 * id;
        for (int link = head; link != 0; link = nextLink[link]) {
            int other = idOfLink[link];
            if (metBy[other] != query
                    && (other > id || !subjects.get(other))
                    && touches(other, boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3])) {
                metBy[other] = query;
                found.accept(id, other);
            }
        }
    }

    private boolean touches(int id, float minX, float minY, float maxX, float maxY) {
        int at = 4 * id;
        return boxes[at] <= maxX && boxes[at + 1] <= maxY && boxes[at + 2] >= minX && boxes[at + 3] >= minY;
    }

    @Override
    public void findInBox(float minX, float minY, float maxX, float maxY, IntConsumer found) {
        for (int id = 0; id < size; id++) {
            if (touches(id, minX, minY, maxX, maxY)) {
                found.accept(id);
            }
        }
    }

    @Override
    public void findAlong(float x0, float y0, float x1, float y1, float radius, IntConsumer found) {
        for (int id = 0; id < size; id++) {
            found.accept(id);
        }
    }

    @Override
    public void close() {
        // It holds no native memory.
    }
}
