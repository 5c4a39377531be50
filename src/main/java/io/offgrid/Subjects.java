package io.offgrid;

/**
 * The entries that a cursor visits, in cell order, and in groups that lie close enough together to share candidates.
 *
 * <p>Batches start at fixed ranks, and groups are formed from the start of a batch. A subject therefore has the same
 * group in any partition, and its neighbors come in the same order.
 */
final class Subjects {
    private static final int BATCH = 256;

    /** The box around the current group, grown by the cursor's radius. */
    final Shape group;

    private final Store store;
    private final Entries entries;
    private final CellOrder order;
    private final int[] ids = new int[BATCH];
    private final float[] xs = new float[BATCH];
    private final float[] ys = new float[BATCH];
    private final float[] zs = new float[BATCH];

    private int layerMask;
    private float maxGroupLength;
    private int firstRank;
    private int endRank;
    private int batchRank;

    // Indexes into the batch.
    private int index;
    private int partitionEnd;
    private int batchSize;
    private int groupStart;
    private int groupEnd;

    Subjects(Store store) {
        this.store = store;
        entries = store.entries;
        order = new CellOrder(store);
        group = new Shape(store.space);
    }

    void start(float radius, int layerMask, int partition, int partitions) {
        this.layerMask = layerMask;
        group.radius = radius;
        // A 2D cell has few members, so there it pays to share among several cells.
        maxGroupLength = (store.space.is3D ? 1 : 2) * Math.max(store.space.cellSize, radius);
        firstRank = Rounds.boundary(store.size(), partition, partitions);
        endRank = Rounds.boundary(store.size(), partition + 1, partitions);
        int firstBatchRank = firstRank - firstRank % BATCH;
        order.seek(store.isPacked() ? 0 : firstBatchRank);
        batchRank = firstBatchRank - BATCH;
        index = -1;
        partitionEnd = 0;
    }

    boolean next() {
        return ++index < partitionEnd || nextBatch();
    }

    boolean hasCurrent() {
        return index >= 0 && index < partitionEnd;
    }

    int id() {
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
        batchSize = Math.min(BATCH, store.size() - batchRank);
        index = Math.max(firstRank - batchRank, 0);
        partitionEnd = Math.min(endRank - batchRank, batchSize);
        groupEnd = 0;
        if (store.isPacked()) {
            Runs runs = store.runs;
            Segments.read(runs.slots, batchRank, ids, batchSize);
            Segments.read(runs.slots, runs.columnX + batchRank, xs, batchSize);
            Segments.read(runs.slots, runs.columnY + batchRank, ys, batchSize);
            if (runs.is3D) {
                Segments.read(runs.slots, runs.columnZ + batchRank, zs, batchSize);
            }
        } else {
            for (int i = 0; i < batchSize; i++) {
                int id = order.next();
                put(i, id, entries.x(id), entries.y(id), entries.z(id));
            }
        }
        if (!entries.matchesEveryEntry(layerMask)) {
            dropMasked();
        }
    }

    private void put(int at, int id, float x, float y, float z) {
        ids[at] = id;
        xs[at] = x;
        ys[at] = y;
        zs[at] = z;
    }

    private void dropMasked() {
        int kept = 0;
        int keptBefore = 0;
        int keptToEnd = 0;
        for (int i = 0; i < batchSize; i++) {
            put(kept, ids[i], xs[i], ys[i], zs[i]);
            kept += entries.onLayers(ids[i], layerMask);
            keptBefore = i < index ? kept : keptBefore;
            keptToEnd = i < partitionEnd ? kept : keptToEnd;
        }
        batchSize = kept;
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
        float maxWidth = store.space.cellSize;
        float minX = xs[start];
        float minY = ys[start];
        float minZ = zs[start];
        float maxX = minX;
        float maxY = minY;
        float maxZ = minZ;
        int end = start + 1;
        while (end < batchSize
                && Math.abs(xs[end] - xs[start]) <= maxGroupLength
                && Math.abs(ys[end] - ys[start]) + Math.abs(zs[end] - zs[start]) <= 2 * maxWidth) {
            minX = Math.min(minX, xs[end]);
            maxX = Math.max(maxX, xs[end]);
            minY = Math.min(minY, ys[end]);
            maxY = Math.max(maxY, ys[end]);
            minZ = Math.min(minZ, zs[end]);
            maxZ = Math.max(maxZ, zs[end]);
            end++;
        }
        groupStart = start;
        groupEnd = end;
        group.set(minX, minY, minZ, maxX, maxY, maxZ, group.radius);
    }
}
