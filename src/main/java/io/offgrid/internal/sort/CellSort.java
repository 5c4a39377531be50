package io.offgrid.internal.sort;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Writes the entries of one group into the sorted slots by a stable counting sort. It gathers statistics, plans the
 * tables, counts the entries per bucket, scatters the ids to their slots, and fills the other columns. The input is the
 * ids in ascending order, and each task takes a consecutive share of them, so the result depends on neither history nor
 * the number of tasks.
 */
final class CellSort {
    /** A tentative plan stands if an entry shares its bucket with at most this many, on average. */
    private static final int MAX_MEAN_BUCKET_LOAD = 64;

    /** Up to this many tables, a vectorized pass for each beats looking up each entry's own. */
    private static final int FEW_TABLES = 6;

    private final Entries entries;
    private final SortedSlots sorted;
    private final ParallelPasses passes;
    private final IdBatch[] batches;
    private final EntryStats[] taskStats;
    private final SizeClassMerger merger;
    private final DensitySample sample;
    private final BucketCounts bucketCounts;
    private final SlotFill fill;

    // The entries are in no index during a sort, so it borrows two columns for them. The links of the point chains hold
    // each id's size class. Entries.locations holds its bucket, from the count pass until the scatter pass.
    private final MemorySegment classById;
    private final MemorySegment bucketById;

    private final IntConsumer statsPass = this::gatherStats;
    private final IntConsumer countPass = this::count;
    private final IntConsumer scatterPass = this::scatter;
    private int tasks;
    private IdSet ids;
    private int firstId;
    private int endId;

    // The buckets of the new tables.
    private int firstBucket;
    private int endBucket;

    CellSort(Store store, ParallelPasses passes, IdBatch[] batches, MemorySegment[] spareCounts) {
        this.passes = passes;
        this.batches = batches;
        entries = store.entries;
        sorted = store.sorted;
        classById = store.points.next;
        bucketById = entries.locations;
        var classes = new SizeClasses(store.space, entries.hasBodies);
        taskStats = new EntryStats[batches.length];
        Arrays.setAll(taskStats, task -> new EntryStats(store, classes));
        sample = new DensitySample(store, batches[0]);
        merger = new SizeClassMerger(store, classes, sample);
        bucketCounts = new BucketCounts(sorted, batches, spareCounts);
        fill = new SlotFill(store, passes, batches);
    }

    /** Sorts the entries of a group, which are in no index, into tables after those that there are. */
    void run(IdSet ids, int group, int tasks) {
        if (ids.size() == 0) {
            return;
        }
        this.ids = ids;
        this.tasks = tasks;
        firstId = ids.next(0);
        endId = ids.end();
        sample.drawFrom(ids);
        passes.runToEnd(tasks, statsPass);
        EntryStats whole = taskStats[0];
        for (int task = 1; task < tasks; task++) {
            whole.add(taskStats[task]);
        }
        merger.run(whole, ids.size());
        planTables(whole.anchors, group);
        do {
            numberBuckets();
            assert StepCounter.add((long) endBucket - firstBucket + ids.size());
            passes.runToEnd(tasks, countPass);
        } while (replanOverloaded(whole.anchors));
        bucketCounts.turnIntoSlots(firstBucket, endBucket, sorted.end(), tasks);
        passes.runToEnd(tasks, scatterPass);
        sorted.tableCount += merger.count;
        fill.run(sorted.tableCount - merger.count, whole.anchors, tasks);
    }

    private IdBatch startShare(int task) {
        batches[task].start(ids, shareBoundary(task), Math.min(shareBoundary(task + 1), endId));
        return batches[task];
    }

    /** Shares begin on words of the id set. */
    private int shareBoundary(int task) {
        int firstWord = firstId / Long.SIZE;
        return (firstWord + ParallelPasses.boundary(Math.ceilDiv(endId, Long.SIZE) - firstWord, task, tasks))
                * Long.SIZE;
    }

    private void gatherStats(int task) {
        taskStats[task].run(startShare(task), classById);
    }

    private void planTables(Box anchors, int group) {
        for (int number = 0, slot = sorted.end(); number < merger.count; number++) {
            TablePlan plan = merger.plans[number];
            SortedTable table = sorted.tables[sorted.tableCount + number];
            plan.table = table;
            table.group = group;
            table.kind = plan.kind;
            table.firstSlot = slot;
            slot += plan.entries;
            table.endSlot = slot;
            plan.start(anchors);
        }
    }

    private void numberBuckets() {
        SortedTable before = sorted.tableCount == 0 ? null : sorted.tables[sorted.tableCount - 1];
        firstBucket = before == null ? 0 : before.firstBucket + before.cellMap.buckets;
        endBucket = firstBucket;
        for (int number = 0; number < merger.count; number++) {
            SortedTable table = merger.plans[number].table;
            table.firstBucket = endBucket;
            endBucket += table.cellMap.buckets;
        }
    }

    /** Gives new cells to each tentative table whose buckets are too full, and returns whether there was any. */
    private boolean replanOverloaded(Box anchors) {
        boolean changed = false;
        for (int number = 0; number < merger.count; number++) {
            TablePlan plan = merger.plans[number];
            if (plan.isTentative
                    && bucketCounts.sumOfSquares(plan.table, tasks) > (long) MAX_MEAN_BUCKET_LOAD * plan.entries) {
                plan.retry(anchors, sample);
                changed = true;
            }
        }
        return changed;
    }

    private void count(int task) {
        bucketCounts.clear(task, tasks, firstBucket, endBucket);
        IdBatch batch = startShare(task);
        while (batch.next()) {
            for (int axis = 0; axis < entries.lows.length; axis++) {
                batch.read(entries.lows[axis], batch.floats[axis]);
            }
            if (merger.count == 1) {
                findBuckets(batch, merger.plans[0].table);
            } else if (merger.count <= FEW_TABLES) {
                findBucketsInEachTable(batch);
            } else {
                findBucketsByClass(batch);
            }
            bucketCounts.count(task, tasks, batch.ints[0], batch.count);
            // This borrows Entries.locations, which holds buckets and not locations until the scatter pass.
            batch.write(bucketById, batch.ints[0]);
        }
    }

    private void findBuckets(IdBatch batch, SortedTable table) {
        CellMap cellMap = table.cellMap;
        for (int axis = 0; axis < entries.lows.length; axis++) {
            cellMap.along(axis).cells(batch.floats[axis], batch.ints[axis], batch.count);
        }
        cellMap.toBuckets(batch.ints[0], batch.ints[1], batch.ints[2], batch.count);
        for (int i = 0; table.firstBucket > 0 && i < batch.count; i++) {
            batch.ints[0][i] += table.firstBucket;
        }
    }

    /**
     * Finds the buckets of the whole batch in one table after another, and keeps each entry's own. Until then its key
     * is the complement of its table's first bucket, which is negative and so equals no bucket.
     */
    private void findBucketsInEachTable(IdBatch batch) {
        int[] keys = batch.spareInts;
        int[] found = batch.ints[0];
        int count = batch.count;
        batch.read(classById, keys);
        for (int i = 0; i < count; i++) {
            keys[i] = ~merger.planOf(keys[i]).table.firstBucket;
        }
        for (int number = 0; number < merger.count; number++) {
            SortedTable table = merger.plans[number].table;
            findBuckets(batch, table);
            replaceMarked(keys, ~table.firstBucket, found, count);
        }
        System.arraycopy(keys, 0, found, 0, count);
    }

    /** Replaces each key that equals a mark by the bucket found for it, without a branch. */
    private static void replaceMarked(int[] keys, int mark, int[] found, int count) {
        for (int i = 0; i < count; i++) {
            keys[i] ^= (keys[i] ^ found[i]) & (Bits.oneUnlessZero(keys[i] ^ mark) - 1);
        }
    }

    private void findBucketsByClass(IdBatch batch) {
        int[] keys = batch.ints[0];
        float[] xs = batch.floats[0];
        float[] ys = batch.floats[1];
        float[] zs = batch.floats[2];
        batch.read(classById, keys);
        for (int i = 0; i < batch.count; i++) {
            SortedTable table = merger.planOf(keys[i]).table;
            keys[i] = table.firstBucket + table.cellMap.bucketAt(xs[i], ys[i], zs[i]);
        }
    }

    /** Only ids are scattered. Fetching the other columns afterward misses the cache less than scattering each. */
    private void scatter(int task) {
        IdBatch batch = startShare(task);
        int[] keys = batch.ints[0];
        while (batch.next()) {
            batch.read(bucketById, keys);
            bucketCounts.claimSlots(task, tasks, keys, batch.count);
            batch.writeIds(sorted.slots, keys);
            // Each slot replaces the bucket that the count pass left here, so these are locations again.
            batch.write(entries.locations, keys);
        }
    }
}
