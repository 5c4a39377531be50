package io.offgrid;

import java.util.Arrays;

/** The points that may be near any member of a group, copied side by side so that each member scans them at once. */
final class Block implements Sink {
    static final int CAPACITY = 2048;

    final boolean is3D;
    final int[] ids = new int[CAPACITY + Kernel.PADDING];
    final float[] xs = new float[ids.length];
    final float[] ys = new float[ids.length];
    final float[] zs = new float[ids.length];
    int count;

    private final Store store;

    Block(Store store) {
        this.store = store;
        is3D = store.space.is3D;
    }

    /** Appends entries by id, or stops the search if they do not fit. */
    @Override
    public boolean take(int[] found, int foundCount) {
        if (count + foundCount > CAPACITY) {
            return false;
        }
        Entries entries = store.entries;
        for (int i = 0; i < foundCount; i++) {
            put(count++, found[i], entries.x(found[i]), entries.y(found[i]), entries.z(found[i]));
        }
        return true;
    }

    private void put(int at, int id, float x, float y, float z) {
        ids[at] = id;
        xs[at] = x;
        ys[at] = y;
        zs[at] = z;
    }

    void keepPointsOn(int layerMask) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int id = ids[i];
            put(kept, id, xs[i], ys[i], zs[i]);
            kept += store.bodies.contains(id) ? 0 : store.entries.onLayers(id, layerMask);
        }
        count = kept;
    }

    /** Makes the lanes past the end fail every test, so that a scan needs no mask for them. */
    void seal() {
        Arrays.fill(xs, count, count + Kernel.PADDING, Float.NaN);
    }

    /** Like {@link Kernel#neighbors}, with distances that wrap. */
    int neighborsAcrossSeams(Subjects subjects, float radius, int[] out) {
        Space space = store.space;
        int limit = ScalarKernel.limit(radius);
        int hits = 0;
        for (int i = 0; i < count; i++) {
            float dx = space.x.axis.distance(subjects.x(), xs[i]);
            float dy = space.y.axis.distance(subjects.y(), ys[i]);
            float dz = space.z.axis.distance(subjects.z(), zs[i]);
            out[hits] = ids[i];
            hits += (ScalarKernel.within(dx * dx + dy * dy + dz * dz, limit)
                            & ScalarKernel.differs(ids[i], subjects.id()))
                    >>> 31;
        }
        return hits;
    }
}
