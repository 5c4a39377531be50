package io.offgrid.internal.write;

import io.offgrid.internal.sort.IdBatch;
import io.offgrid.internal.store.ChangeLog;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Finds the rows of a batch that differ from the stored entries, and adds their ids to the {@link ChangeLog}. The
 * columns that decide contacts are written through it, so it compares values in their stored form. While no set follows
 * the log, it only writes.
 */
final class ChangedRows {
    private static final float[] ZEROS = new float[IdBatch.MAX_SIZE];

    private final Store store;
    private final IdBatch batch;
    private final float[] storedFloats;
    private final int[] storedInts;
    private final int[] changedIds;

    /** Above zero for each row that differs. The JIT vectorizes a sum of distances, but not a comparison. */
    private final float[] differences;

    private boolean isComparing;

    ChangedRows(Store store, IdBatch batch) {
        this.store = store;
        this.batch = batch;
        storedFloats = new float[batch.size];
        differences = new float[batch.size];
        storedInts = batch.ints[0];
        changedIds = batch.ints[1];
    }

    /** Turns to the ids that the batch now has. */
    void start() {
        isComparing = store.changes.isFollowed();
        if (isComparing) {
            Arrays.fill(differences, 0);
        }
    }

    void write(MemorySegment column, float[] values) {
        if (isComparing) {
            batch.read(column, storedFloats);
            for (int i = 0, count = batch.count; i < count; i++) {
                differences[i] += Math.abs(values[i] - storedFloats[i]);
            }
        }
        batch.write(column, values);
    }

    void write(MemorySegment column, int[] values) {
        if (isComparing) {
            batch.read(column, storedInts);
            int end = batch.count;
            for (int i = 0, equal; (equal = Arrays.mismatch(values, i, end, storedInts, i, end)) >= 0; i++) {
                i += equal;
                differences[i] = 1;
            }
        }
        batch.write(column, values);
    }

    /** Takes the result of a comparison that the caller made. */
    void note(int row, boolean differs) {
        if (isComparing && differs) {
            differences[row] = 1;
        }
    }

    /** Logs the rows that differed in any column since {@link #start}. */
    void finish() {
        if (!isComparing) {
            return;
        }
        int count = 0;
        int end = batch.count;
        for (int i = 0, equal; (equal = Arrays.mismatch(differences, i, end, ZEROS, i, end)) >= 0; ) {
            // Movers often have neighboring rows, and a call for each would cost more than the comparison.
            for (i += equal; i < end && Float.floatToRawIntBits(differences[i]) != 0; i++) {
                changedIds[count++] = batch.id(i);
            }
        }
        store.changes.addBatch(changedIds, count, store.size());
    }
}
