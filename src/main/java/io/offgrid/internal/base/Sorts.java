package io.offgrid.internal.base;

/**
 * A heapsort that never allocates. {@code Arrays.sort} allocates when its input has long sorted stretches, as ids in
 * cell order do.
 */
public final class Sorts {
    private static final int SHORT = 32;

    private Sorts() {}

    public static void sort(int[] values, int count) {
        if (count <= SHORT) {
            insertionSort(values, count);
            return;
        }
        for (int root = count / 2 - 1; root >= 0; root--) {
            siftDown(values, root, values[root], count);
        }
        for (int last = count - 1; last > 0; last--) {
            int displaced = values[last];
            values[last] = values[0];
            siftDown(values, 0, displaced, last);
        }
    }

    private static void insertionSort(int[] values, int count) {
        for (int i = 1; i < count; i++) {
            int value = values[i];
            int at = i;
            for (; at > 0 && values[at - 1] > value; at--) {
                values[at] = values[at - 1];
            }
            values[at] = value;
        }
    }

    private static void siftDown(int[] heap, int at, int value, int size) {
        for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && heap[child + 1] > heap[child]) {
                child++;
            }
            if (heap[child] < value) {
                break;
            }
            heap[at] = heap[child];
            at = child;
        }
        heap[at] = value;
    }
}
