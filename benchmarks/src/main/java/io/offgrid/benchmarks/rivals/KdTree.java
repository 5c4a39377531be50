package io.offgrid.benchmarks.rivals;

import java.util.Arrays;

/** A 2D kd-tree: median splits in place, a box per node, leaves of up to 16. */
public final class KdTree {
    private static final int LEAF = 16;

    private final float[] x, y, boxes;
    private final float[] best = new float[64];
    private int size, k;
    private float qx, qy;

    public KdTree(int capacity) {
        x = new float[capacity];
        y = new float[capacity];
        boxes = new float[4 * (capacity / 4 + 8)];
    }

    public void rebuild(float[] px, float[] py, int[] layers, int mask) {
        size = 0;
        for (int i = 0; i < px.length; i++) {
            if ((layers[i] & mask) != 0) {
                x[size] = px[i];
                y[size++] = py[i];
            }
        }
        build(1, 0, size);
    }

    private void build(int node, int from, int to) {
        float x0 = Float.MAX_VALUE, y0 = x0, x1 = -x0, y1 = -x0;
        for (int i = from; i < to; i++) {
            if (x[i] < x0) x0 = x[i];
            if (x[i] > x1) x1 = x[i];
            if (y[i] < y0) y0 = y[i];
            if (y[i] > y1) y1 = y[i];
        }
        boxes[4 * node] = x0;
        boxes[4 * node + 1] = y0;
        boxes[4 * node + 2] = x1;
        boxes[4 * node + 3] = y1;
        if (to - from <= LEAF) return;
        int middle = (from + to) >>> 1;
        select(x1 - x0 >= y1 - y0 ? x : y, from, to - 1, middle);
        build(2 * node, from, middle);
        build(2 * node + 1, middle, to);
    }

    private void select(float[] keys, int low, int high, int rank) {
        while (low < high) {
            float pivot = keys[rank];
            int i = low, j = high;
            while (i <= j) {
                while (keys[i] < pivot) i++;
                while (keys[j] > pivot) j--;
                if (i <= j) {
                    swap(x, i, j);
                    swap(y, i++, j--);
                }
            }
            if (j < rank) low = i;
            if (rank < i) high = j;
        }
    }

    private static void swap(float[] values, int i, int j) {
        float kept = values[i];
        values[i] = values[j];
        values[j] = kept;
    }

    /** The distance to the k-th nearest. */
    public float nearest(float px, float py, int k) {
        qx = px;
        qy = py;
        this.k = k;
        Arrays.fill(best, 0, k, Float.POSITIVE_INFINITY);
        search(1, 0, size);
        return (float) Math.sqrt(best[k - 1]);
    }

    private float gap(int node) {
        float a = boxes[4 * node] - qx,
                b = qx - boxes[4 * node + 2],
                c = boxes[4 * node + 1] - qy,
                d = qy - boxes[4 * node + 3];
        float dx = (a + Math.abs(a) + (b + Math.abs(b))) / 2, dy = (c + Math.abs(c) + (d + Math.abs(d))) / 2;
        return dx * dx + dy * dy;
    }

    private void search(int node, int from, int to) {
        if (to - from <= LEAF) {
            for (int i = from; i < to; i++) {
                float dx = x[i] - qx, dy = y[i] - qy, squared = dx * dx + dy * dy;
                if (squared < best[k - 1]) {
                    int at = k - 1;
                    for (; at > 0 && best[at - 1] > squared; at--) best[at] = best[at - 1];
                    best[at] = squared;
                }
            }
            return;
        }
        int middle = (from + to) >>> 1;
        float left = gap(2 * node), right = gap(2 * node + 1);
        if (left <= right && left < best[k - 1]) search(2 * node, from, middle);
        if (right < best[k - 1]) search(2 * node + 1, middle, to);
        if (left > right && left < best[k - 1]) search(2 * node, from, middle);
    }
}
