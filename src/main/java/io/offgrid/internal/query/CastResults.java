package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;

/** The first hits of a cast, by fraction and then id. */
public final class CastResults {
    private final int[] ids;
    private final float[] fractions;

    /** The x, y and z of each hit's normal in turn. */
    private final float[] normals;

    private int size;

    public CastResults(int capacity) {
        ids = new int[capacity];
        fractions = new float[capacity];
        normals = new float[3 * capacity];
    }

    /** Replaces the hits, and returns their number. If a filter throws, there are none. */
    public int find(Cast cast, PathSearch paths) {
        size = 0;
        int count = paths.run(cast, ids, fractions, ids.length);
        for (int index = 0; index < count; index++) {
            double[] normal = cast.normalOn(ids[index]);
            for (int axis = 0; axis < 3; axis++) {
                normals[3 * index + axis] = (float) normal[axis];
            }
        }
        size = count;
        return count;
    }

    public int size() {
        return size;
    }

    public int id(int index) {
        Checks.index("index", index, size);
        return ids[index];
    }

    public float fraction(int index) {
        Checks.index("index", index, size);
        return fractions[index];
    }

    public float normal(int index, int axis) {
        Checks.index("index", index, size);
        return normals[3 * index + axis];
    }
}
