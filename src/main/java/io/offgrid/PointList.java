package io.offgrid;

/** Ids and their positions in heap columns of a fixed size. In 2D, z stays 0. */
abstract class PointList {
    final int[] ids;
    final float[] xs;
    final float[] ys;
    final float[] zs;
    int count;

    PointList(int length) {
        ids = new int[length];
        xs = new float[length];
        ys = new float[length];
        zs = new float[length];
    }

    final void append(Runs runs, int firstSlot, int slots) {
        runs.read(firstSlot, slots, this, count);
        count += slots;
    }

    final void append(Entries entries, int id) {
        ids[count] = id;
        xs[count] = entries.x(id);
        ys[count] = entries.y(id);
        zs[count++] = entries.z(id);
    }

    final void copy(int from, int to) {
        ids[to] = ids[from];
        xs[to] = xs[from];
        ys[to] = ys[from];
        zs[to] = zs[from];
    }
}
