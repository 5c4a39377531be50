package io.offgrid.internal.sort;

import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The histograms of the counting sort, one per task. For each bucket they first hold how many ids the task has there,
 * and after {@link #turnIntoSlots} the task's next free slot there.
 */
final class BucketCounts {
    /**
     * In reverse order of tasks. The last task's histogram shares memory with {@link SortedSlots#starts}, shifted by
     * one bucket. Its next free slot in a bucket ends up where the next bucket starts, so the scatter pass leaves the
     * starts filled in.
     */
    private final MemorySegment[] countsByTask;

    private final IdBatch[] batches;
    private final int[] sums;
    private final int[] zeros;

    BucketCounts(SortedSlots sorted, IdBatch[] batches, MemorySegment[] spares) {
        this.batches = batches;
        sums = batches[0].spareInts;
        zeros = new int[sums.length];
        countsByTask = new MemorySegment[batches.length];
        countsByTask[0] = sorted.starts.asSlice(Math.min(Integer.BYTES, sorted.starts.byteSize()));
        System.arraycopy(spares, 0, countsByTask, 1, spares.length);
    }

    private MemorySegment of(int task, int tasks) {
        return countsByTask[tasks - 1 - task];
    }

    /** Zeroes a task's counts by copying, since filling a range of a segment takes a slice, which may allocate. */
    void clear(int task, int tasks, int firstBucket, int endBucket) {
        for (int first = firstBucket; first < endBucket; first += zeros.length) {
            Segments.write(of(task, tasks), first, zeros, Math.min(zeros.length, endBucket - first));
        }
    }

    void count(int task, int tasks, int[] buckets, int size) {
        MemorySegment counts = of(task, tasks);
        for (int i = 0; i < size; i++) {
            setInt(counts, buckets[i], getInt(counts, buckets[i]) + 1);
        }
    }

    /**
     * The sum of the squared loads of a table's buckets: how many candidates there are if each entry scans its own
     * bucket.
     */
    long sumOfSquares(SortedTable table, int tasks) {
        long total = 0;
        for (int first = table.firstBucket, end = first + table.cellMap.buckets; first < end; first += sums.length) {
            int size = Math.min(sums.length, end - first);
            sumCounts(first, size, tasks);
            for (int i = 0; i < size; i++) {
                total += (long) sums[i] * sums[i];
            }
        }
        return total;
    }

    /** Leaves the counts of a range of buckets in each task's batch, and their sums in {@link #sums}. */
    private void sumCounts(int first, int size, int tasks) {
        Arrays.fill(sums, 0, size, 0);
        for (int task = 0; task < tasks; task++) {
            Segments.read(of(task, tasks), first, batches[task].ints[0], 0, size);
            addCounts(task, size);
        }
    }

    private void addCounts(int task, int size) {
        int[] counts = batches[task].ints[0];
        for (int i = 0; i < size; i++) {
            sums[i] += counts[i];
        }
    }

    /**
     * Replaces each count by its first slot, with an exclusive prefix sum over buckets and then tasks. It takes a batch
     * of buckets at a time, so that the counts are read and written in bulk.
     */
    void turnIntoSlots(int firstBucket, int endBucket, int slot, int tasks) {
        for (int first = firstBucket; first < endBucket; first += sums.length) {
            int size = Math.min(sums.length, endBucket - first);
            sumCounts(first, size, tasks);
            for (int i = 0; i < size; i++) {
                int count = sums[i];
                sums[i] = slot;
                slot += count;
            }
            for (int task = 0; task < tasks; task++) {
                Segments.write(of(task, tasks), first, sums, size);
                addCounts(task, size);
            }
        }
    }

    /** Replaces each bucket in {@code keys} by the task's next free slot in that bucket. */
    void claimSlots(int task, int tasks, int[] keys, int size) {
        MemorySegment nextSlots = of(task, tasks);
        for (int i = 0; i < size; i++) {
            int slot = getInt(nextSlots, keys[i]);
            setInt(nextSlots, keys[i], slot + 1);
            keys[i] = slot;
        }
    }
}
