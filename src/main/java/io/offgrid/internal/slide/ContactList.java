package io.offgrid.internal.slide;

import io.offgrid.internal.base.Checks;

/** Some entries that a mover met, each with the normal of the contact. */
public abstract class ContactList {
    final int[] ids;
    int size;

    /** The x, y and z of each normal in turn. */
    private final float[] normals;

    ContactList(int capacity) {
        ids = new int[capacity];
        normals = new float[3 * capacity];
    }

    final void setNormal(int index, double[] normal) {
        for (int axis = 0; axis < 3; axis++) {
            normals[3 * index + axis] = (float) normal[axis];
        }
    }

    public final int size() {
        return size;
    }

    public final int id(int index) {
        Checks.index("index", index, size);
        return ids[index];
    }

    public final float normal(int index, int axis) {
        Checks.index("index", index, size);
        return normals[3 * index + axis];
    }
}
