package io.offgrid.internal.kernel;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Sink;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/** The points that may be near any member of a group, copied side by side so that each member scans them at once. */
public final class Block extends PointList implements Sink {
    public final boolean is3D;
    /** Scratch for scans in two passes: the squared distance of each point. */
    final float[] squares = new float[ids.length];
    /**
     * A vector scan's step. The JIT prepares for long runs of a loop with a constant step, and these loops are short.
     */
    public final int lanes;

    private final Store store;
    /** Where the last subject stood; the next member of its group usually follows. */
    private int lastSelf;

    public Block(Store store, int lanes) {
        super(Batches.MAX_CANDIDATES + Batches.PADDING);
        this.store = store;
        this.lanes = lanes;
        is3D = store.space.is3D;
    }

    /** Appends entries by id, or stops the search if they do not fit. */
    @Override
    public boolean take(int[] found, int foundCount) {
        if (count + foundCount > Batches.MAX_CANDIDATES) {
            return false;
        }
        for (int i = 0; i < foundCount; i++) {
            append(store.entries, found[i]);
        }
        return true;
    }

    public void keepPointsOn(int layerMask) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            copy(i, kept);
            kept += store.bodies.contains(ids[i]) ? 0 : store.entries.onLayers(ids[i], layerMask);
        }
        count = kept;
    }

    public void clear() {
        count = 0;
        lastSelf = -1;
    }

    /** Like {@link Kernel#neighbors}, with distances that wrap. */
    public int neighborsAcrossSeams(int self, float x, float y, float z, float radius, int[] out) {
        Arrays.fill(squares, 0, count, 0);
        addSquaredDistances(xs, x, store.space.x.period);
        addSquaredDistances(ys, y, store.space.y.period);
        if (is3D) {
            addSquaredDistances(zs, z, store.space.z.period);
        }
        return select(0, self, radius, out);
    }

    private void addSquaredDistances(float[] values, float from, float period) {
        for (int i = 0; i < count; i++) {
            float direct = Math.abs(values[i] - from);
            float shortest = Math.min(direct, period - direct);
            squares[i] += shortest * shortest;
        }
    }

    /** Writes the ids, from an index on and other than {@code self}, whose {@link #squares} are within a radius. */
    int select(int from, int self, float radius, int[] out) {
        int limit = Bits.limit(radius);
        if (from == 0) { // a later start is already past the subject
            hide(self);
        }
        int hits = 0;
        for (int i = from; i < count; i++) {
            out[hits] = ids[i];
            hits += Bits.oneIfNegative(Bits.within(squares[i], limit));
        }
        return hits;
    }

    /** Finding the subject once is cheaper than comparing every id with it. */
    private void hide(int self) {
        for (int tries = count; tries != 0; tries--) {
            lastSelf = lastSelf + 1 == count ? 0 : lastSelf + 1;
            if (ids[lastSelf] == self) {
                squares[lastSelf] = Float.NaN; // its bits are above those of any limit
                return;
            }
        }
    }
}
