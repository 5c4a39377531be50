package io.offgrid.internal.sweep;

import static io.offgrid.internal.base.Bits.fromOrdered;
import static io.offgrid.internal.base.Bits.ordered;

import io.offgrid.internal.base.Rounds;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.kernel.PointList;
import io.offgrid.internal.store.CellOrder;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/**
 * The entries that a cursor visits, in cell order, and in groups that lie close enough together to share candidates.
 *
 * <p>Batches start at fixed ranks, and groups are formed from the start of a batch. A subject therefore has the same
 * group in any partition, and its neighbors come in the same order.
 */
public final class Subjects extends PointList {
    private static final int BATCH = 256;

    /** The box around the current group, grown by the cursor's radius. */
    public final Shape group;

    private final Store store;
    private final Entries entries;
    private final CellOrder order;

    private int layerMask;
    private float maxGroupLength;
    private int firstRank;
    private int endRank;
    private int batchRank;

    // Indexes into the batch.
    private int index;
    private int partitionEnd;
    private int groupStart;
    private int groupEnd;

    Subjects(Store store) {
        super(BATCH);
        this.store = store;
        entries = store.entries;
        order = new CellOrder(store);
        group = new Shape(store.space);
    }

    public void start(float radius, int layerMask, int partition, int partitions) {
        this.layerMask = layerMask;
        group.radius = radius;
        // A 2D cell has few members, so there it pays to share among several cells.
        maxGroupLength = (store.space.is3D ? 1 : 3) * Math.max(store.space.cellSize, radius);
        firstRank = Rounds.boundary(store.size(), partition, partitions);
        endRank = Rounds.boundary(store.size(), partition + 1, partitions);
        int firstBatchRank = firstRank - firstRank % BATCH;
        order.seek(store.isPacked() ? 0 : firstBatchRank);
        batchRank = firstBatchRank - BATCH;
        index = -1;
        partitionEnd = 0;
    }

    public boolean next() {
        return ++index < partitionEnd || nextBatch();
    }

    public boolean hasCurrent() {
        return index >= 0 && index < partitionEnd;
    }

    public int id() {
        return ids[index];
    }

    public float x() {
        return xs[index];
    }

    public float y() {
        return ys[index];
    }

    public float z() {
        return zs[index];
    }

    int indexInGroup() {
        return index - groupStart;
    }

    // In a packed grid with no subject masked out, ranks are slots.

    int groupStartRank() {
        return batchRank + groupStart;
    }

    int groupEndRank() {
        return batchRank + groupEnd;
    }

    private boolean nextBatch() {
        while (batchRank + BATCH < endRank) {
            batchRank += BATCH;
            loadBatch();
            if (index < partitionEnd) {
                return true;
            }
        }
        index = partitionEnd;
        return false;
    }

    private void loadBatch() {
        int size = Math.min(BATCH, store.size() - batchRank);
        index = Math.max(firstRank - batchRank, 0);
        partitionEnd = Math.min(endRank - batchRank, size);
        groupEnd = 0;
        count = 0;
        if (store.isPacked()) {
            append(store.runs, batchRank, size);
        } else {
            while (count < size) {
                append(entries, order.next());
            }
        }
        if (!entries.matchesEveryEntry(layerMask)) {
            dropMasked();
        }
    }

    private void dropMasked() {
        int kept = 0;
        int keptBefore = 0;
        int keptToEnd = 0;
        for (int i = 0; i < count; i++) {
            copy(i, kept);
            kept += entries.onLayers(ids[i], layerMask);
            keptBefore = i < index ? kept : keptBefore;
            keptToEnd = i < partitionEnd ? kept : keptToEnd;
        }
        count = kept;
        index = keptBefore;
        partitionEnd = keptToEnd;
    }

    /** Whether the current subject is past the end of {@link #group}. */
    boolean needsNewGroup() {
        return index >= groupEnd;
    }

    /** Moves {@link #group} on to the one that holds the current subject. */
    void regroup() {
        do {
            formGroup(groupEnd);
        } while (needsNewGroup());
    }

    private void formGroup(int start) {
        boolean is3D = store.space.is3D;
        float maxWidth = store.space.cellSize;
        float x = xs[start];
        float y = ys[start];
        float z = zs[start];
        int minX = ordered(x);
        int minY = ordered(y);
        int minZ = ordered(z);
        int maxX = minX;
        int maxY = minY;
        int maxZ = minZ;
        int end = start + 1;
        for (; end != count && Math.abs(xs[end] - x) <= maxGroupLength && Math.abs(ys[end] - y) <= maxWidth; end++) {
            if (is3D) {
                if (Math.abs(zs[end] - z) > maxWidth) {
                    break;
                }
                minZ = Math.min(minZ, ordered(zs[end]));
                maxZ = Math.max(maxZ, ordered(zs[end]));
            }
            minX = Math.min(minX, ordered(xs[end]));
            maxX = Math.max(maxX, ordered(xs[end]));
            minY = Math.min(minY, ordered(ys[end]));
            maxY = Math.max(maxY, ordered(ys[end]));
        }
        groupStart = start;
        groupEnd = end;
        group.set(
                fromOrdered(minX),
                fromOrdered(minY),
                fromOrdered(minZ),
                fromOrdered(maxX),
                fromOrdered(maxY),
                fromOrdered(maxZ),
                group.radius);
    }
}
