package io.offgrid;

import static io.offgrid.Segments.getInt;
import static io.offgrid.Segments.setInt;

import java.lang.foreign.MemorySegment;
import java.util.function.IntConsumer;

/**
 * Writes every entry into the runs by a stable counting sort. The input is the ids in ascending order, and each task
 * takes a consecutive share of them, so the result depends on neither history nor the number of tasks.
 *
 * <p>Only ids are scattered; positions are then fetched in slot order. That is two cache misses per entry in a large
 * grid, where scattering every column would be one per column.
 */
final class CellSort {
    private static final int WORDS_PER_BATCH = 8;

    private final Store store;
    private final Entries entries;
    private final Runs runs;
    private final Rounds rounds;
    private final int bucketCount;

    /**
     * Per task and bucket: first a count, then the next free slot. Table 0 belongs to the last task and overlays {@link
     * Runs#starts} one bucket on, because where the last task ends a bucket is where the next bucket starts.
     */
    private final MemorySegment[] cursors;

    private final int[][] batches;
    private final IntConsumer countPass = this::count;
    private final IntConsumer scatterPass = this::scatter;
    private final IntConsumer fetchPass = this::fetch;
    private int tasks;

    CellSort(Store store, Slab slab) {
        this.store = store;
        entries = store.entries;
        runs = store.runs;
        rounds = store.rounds;
        bucketCount = store.buckets.count;
        batches = new int[rounds.maxTasks][WORDS_PER_BATCH * Long.SIZE];
        cursors = new MemorySegment[rounds.maxTasks];
        cursors[0] = runs.starts.asSlice(Math.min(Integer.BYTES, runs.starts.byteSize()));
        for (int table = 1; table < cursors.length; table++) {
            cursors[table] = slab.take(bucketCount);
        }
    }

    /** The chains must be empty. */
    void run() {
        entries.present.trim();
        runs.reset(store.size());
        if (store.size() > 0) {
            tasks = rounds.tasksFor(store.size());
            rounds.runToEnd(tasks, countPass);
            turnCountsIntoSlots();
            rounds.runToEnd(tasks, scatterPass);
            rounds.runToEnd(tasks, fetchPass);
        }
    }

    private MemorySegment cursorsOf(int task) {
        return cursors[tasks - 1 - task];
    }

    private int firstWord(int task) {
        return Rounds.boundary(entries.present.wordCount(), task, tasks);
    }

    private int listBatch(int task, int word) {
        return entries.present.list(word, Math.min(word + WORDS_PER_BATCH, firstWord(task + 1)), batches[task]);
    }

    private void count(int task) {
        MemorySegment counts = cursorsOf(task).fill((byte) 0);
        for (int word = firstWord(task); word < firstWord(task + 1); word += WORDS_PER_BATCH) {
            count(batches[task], listBatch(task, word), counts);
        }
    }

    /** Leaves each entry's bucket in its place, for the scatter. */
    private void count(int[] ids, int idCount, MemorySegment counts) {
        for (int i = 0; i < idCount; i++) {
            int id = ids[i];
            int bucket = store.bucketAt(entries.x(id), entries.y(id), entries.z(id));
            entries.setPlace(id, bucket);
            setInt(counts, bucket, getInt(counts, bucket) + 1);
        }
    }

    private void turnCountsIntoSlots() {
        int slot = 0;
        for (int bucket = 0; bucket < bucketCount; bucket++) {
            for (int task = 0; task < tasks; task++) {
                MemorySegment table = cursorsOf(task);
                int count = getInt(table, bucket);
                setInt(table, bucket, slot);
                slot += count;
            }
        }
    }

    private void scatter(int task) {
        for (int word = firstWord(task); word < firstWord(task + 1); word += WORDS_PER_BATCH) {
            scatter(batches[task], listBatch(task, word), cursorsOf(task));
        }
    }

    private void scatter(int[] ids, int idCount, MemorySegment nextSlots) {
        MemorySegment places = entries.places;
        MemorySegment slots = runs.slots;
        for (int i = 0; i < idCount; i++) {
            int id = ids[i];
            int bucket = getInt(places, id);
            int slot = getInt(nextSlots, bucket);
            setInt(nextSlots, bucket, slot + 1);
            setInt(places, id, slot);
            setInt(slots, slot, id);
        }
    }

    private void fetch(int task) {
        int end = Rounds.boundary(runs.end(), task + 1, tasks);
        for (int slot = Rounds.boundary(runs.end(), task, tasks); slot < end; slot++) {
            int id = runs.id(slot);
            runs.setPosition(slot, entries.x(id), entries.y(id), entries.z(id));
        }
    }
}
