package io.offgrid.internal.kernel;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Runs;

/** Ids and their positions in heap columns of a fixed size. In 2D, z stays 0. */
public abstract class PointList {
    public final int[] ids;
    public final float[] xs;
    public final float[] ys;
    public final float[] zs;
    public int count;

    public PointList(int length) {
        ids = new int[length];
        xs = new float[length];
        ys = new float[length];
        zs = new float[length];
    }

    public final void append(Runs runs, int firstSlot, int slots) {
        Segments.read(runs.slots, firstSlot, ids, count, slots);
        Segments.read(runs.slots, runs.columnX + firstSlot, xs, count, slots);
        Segments.read(runs.slots, runs.columnY + firstSlot, ys, count, slots);
        if (runs.is3D) {
            Segments.read(runs.slots, runs.columnZ + firstSlot, zs, count, slots);
        }
        count += slots;
    }

    public final void append(Entries entries, int id) {
        ids[count] = id;
        xs[count] = entries.x(id);
        ys[count] = entries.y(id);
        zs[count++] = entries.z(id);
    }

    public final void copy(int from, int to) {
        ids[to] = ids[from];
        xs[to] = xs[from];
        ys[to] = ys[from];
        zs[to] = zs[from];
    }
}
