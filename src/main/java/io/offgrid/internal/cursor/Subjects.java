package io.offgrid.internal.cursor;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Index;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * The entries that a sweep visits. Points come in groups that lie close enough together to share candidates.
 *
 * <p>Batches start at fixed positions, and groups are formed from the start of a batch. A subject therefore has the
 * same group in any partition, and its neighbors come in the same order.
 */
public final class Subjects {
    /** The box around the current group, and the sweep's radius. */
    final Probe group;

    /** Whether the current subject is a point. */
    boolean isPoint;

    private final Store store;
    private final Entries entries;
    private final SortedSlots sorted;
    private final Pass pass;
    private final int[] ids;
    private final int[] layers;
    private final float[] xs;
    private final float[] ys;
    private final float[] zs;
    private int layerMask;
    private float maxGroupLength;
    private float maxGroupWidth;

    /** The position at which the next batch starts, or in which it lies. */
    private int position;

    // Indexes into the batch.
    private int index;
    private int count;
    private int shareEnd;
    private int groupStart;
    private int groupEnd;

    Subjects(Store store, Pass pass) {
        this.store = store;
        this.pass = pass;
        entries = store.entries;
        sorted = store.sorted;
        int size = Batches.sizeFor(store.capacity, Batches.SIZE);
        ids = new int[size];
        layers = new int[size];
        xs = new float[size];
        ys = new float[size];
        zs = new float[size];
        group = new Probe(store.space);
    }

    void start(float radius, int layerMask) {
        this.layerMask = layerMask;
        group.within(radius);
        position = pass.first;
        index = -1;
        shareEnd = 0;
    }

    public boolean next() {
        return ++index < shareEnd || nextBatch();
    }

    public boolean hasCurrent() {
        return index >= 0 && index < shareEnd;
    }

    public int id() {
        return ids[index];
    }

    float x() {
        return xs[index];
    }

    float y() {
        return ys[index];
    }

    float z() {
        return zs[index];
    }

    private boolean nextBatch() {
        while (position < pass.end) {
            if (position < sorted.end()) {
                SortedTable table = sorted.tables[sorted.tableNumberOf(position)];
                loadBatch(table, table.kind == ShapeKind.POINTS, table.firstSlot, table.endSlot);
            } else if (position < pass.order.firstChainedBody()) {
                loadBatch(store.points, true, sorted.end(), pass.order.firstChainedBody());
            } else {
                loadBatch(store.bodies, false, pass.order.firstChainedBody(), pass.order.end());
            }
            if (index < shareEnd) {
                return true;
            }
        }
        index = shareEnd;
        return false;
    }

    /** Loads the batch that holds {@link #position}, from a part that lies between two positions. */
    private void loadBatch(Index part, boolean hasPoints, int partStart, int partEnd) {
        if (position >= partEnd) {
            throw Store.raced();
        }
        int first = position - (position - partStart) % ids.length;
        count = Math.min(ids.length, partEnd - first);
        index = position - first;
        shareEnd = Math.min(pass.end - first, count);
        position = first + count;
        groupEnd = 0;
        isPoint = hasPoints;
        // A 2D cell has few members, so there it pays to share among more cells.
        maxGroupWidth = (float) part.cellMap.y.width();
        maxGroupLength = (sorted.is3D ? 1.5f : 3) * Math.max(maxGroupWidth, group.distance);
        pass.order.read(first, ids, count);
        boolean isSorted = first < sorted.end();
        if (hasPoints) {
            loadPositions(isSorted, first);
        }
        if (!part.bounds.isAllOn(layerMask) || (isSorted && sorted.holes() > 0)) {
            if (isSorted) {
                Segments.read(sorted.slots, sorted.layers + first, layers, 0, count);
            } else {
                Segments.gather(entries.layers, ids, layers, count);
            }
            dropMasked();
        }
    }

    private void loadPositions(boolean isSorted, int first) {
        for (int axis = 0; axis < entries.centers.length; axis++) {
            float[] into = axis == 0 ? xs : axis == 1 ? ys : zs;
            if (isSorted) {
                Segments.read(sorted.slots, sorted.low(axis) + first, into, 0, count);
            } else {
                Segments.gather(entries.centers[axis], ids, into, count);
            }
        }
    }

    /** Holes have no layers, so they go too. */
    private void dropMasked() {
        int kept = 0;
        int keptBefore = 0;
        int keptToEnd = 0;
        for (int i = 0; i < count; i++) {
            ids[kept] = ids[i];
            xs[kept] = xs[i];
            ys[kept] = ys[i];
            zs[kept] = zs[i];
            kept += Bits.oneUnlessZero(layers[i] & layerMask);
            keptBefore = i < index ? kept : keptBefore;
            keptToEnd = i < shareEnd ? kept : keptToEnd;
        }
        count = kept;
        index = keptBefore;
        shareEnd = keptToEnd;
    }

    /** Whether the current subject is past the end of {@link #group}. */
    boolean needsNewGroup() {
        return index >= groupEnd;
    }

    /** Moves {@link #group} on to the one that holds the current subject, and returns its size. */
    int regroup() {
        assert isPoint;
        do {
            formGroup(groupEnd);
        } while (needsNewGroup());
        return groupEnd - groupStart;
    }

    private void formGroup(int start) {
        float x = xs[start];
        float y = ys[start];
        float z = zs[start];
        int minX = Bits.ordered(x);
        int minY = Bits.ordered(y);
        int minZ = Bits.ordered(z);
        int maxX = minX;
        int maxY = minY;
        int maxZ = minZ;
        int end = start + 1;
        for (;
                end != count && Math.abs(xs[end] - x) <= maxGroupLength && Math.abs(ys[end] - y) <= maxGroupWidth;
                end++) {
            if (sorted.is3D) {
                if (Math.abs(zs[end] - z) > maxGroupWidth) {
                    break;
                }
                minZ = Math.min(minZ, Bits.ordered(zs[end]));
                maxZ = Math.max(maxZ, Bits.ordered(zs[end]));
            }
            minX = Math.min(minX, Bits.ordered(xs[end]));
            maxX = Math.max(maxX, Bits.ordered(xs[end]));
            minY = Math.min(minY, Bits.ordered(ys[end]));
            maxY = Math.max(maxY, Bits.ordered(ys[end]));
        }
        groupStart = start;
        groupEnd = end;
        group.setEdges(
                Bits.fromOrdered(minX),
                Bits.fromOrdered(minY),
                Bits.fromOrdered(minZ),
                Bits.fromOrdered(maxX),
                Bits.fromOrdered(maxY),
                Bits.fromOrdered(maxZ));
    }
}
