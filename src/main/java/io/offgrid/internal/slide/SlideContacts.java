package io.offgrid.internal.slide;

import io.offgrid.internal.base.Checks;

/** The first entries that stopped or pushed a mover, each once. */
public final class SlideContacts {
    private static final int CAPACITY = 16;

    private final int[] ids = new int[CAPACITY];

    /** The x, y and z of each normal in turn. */
    private final float[] normals = new float[3 * CAPACITY];

    private int size;

    void clear() {
        size = 0;
    }

    /** An entry that is met again keeps its place in the list, and takes the later normal. */
    void add(int id, double[] normal) {
        int index = 0;
        while (index < size && ids[index] != id) {
            index++;
        }
        if (index < CAPACITY) {
            size = Math.max(size, index + 1);
            ids[index] = id;
            for (int axis = 0; axis < 3; axis++) {
                normals[3 * index + axis] = (float) normal[axis];
            }
        }
    }

    public int size() {
        return size;
    }

    public int id(int index) {
        Checks.index("index", index, size);
        return ids[index];
    }

    public float normal(int index, int axis) {
        Checks.index("index", index, size);
        return normals[3 * index + axis];
    }
}
