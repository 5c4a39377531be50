package io.offgrid.internal.write;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.sort.GroupSort;
import io.offgrid.internal.sort.IdBatch;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.LayerGroups;
import io.offgrid.internal.store.Store;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Writes a grid's contents from the caller's input rows. It reads them twice, first to check and then to store, so that
 * a bad input row changes nothing.
 */
final class BulkWrites {
    private final Store store;
    private final ParallelPasses passes;
    private final GroupSort sort;
    private final IdSet incoming;
    private final InputBatch[] batches;
    private final IntConsumer checkPass = this::checkRows;
    private final IntConsumer storePass = this::storeRows;

    // The arguments of the current write. The passes read them from fields, since a capturing lambda would allocate.
    private InputColumns rows;
    private int rowCount;
    private int tasks;
    private boolean keepsLayers;

    BulkWrites(Store store, ParallelPasses passes, GroupSort sort, IdBatch[] scratch, IdSet incoming) {
        this.store = store;
        this.passes = passes;
        this.sort = sort;
        this.incoming = incoming;
        batches = new InputBatch[scratch.length];
        Arrays.setAll(batches, task -> new InputBatch(store, scratch[task]));
    }

    void replace(InputColumns rows, int rowCount) {
        check(rows, rowCount);
        store.clear();
        addIncoming();
        keepsLayers = false;
        passes.runToEnd(tasks, storePass);
        sort.sort(0, tasks);
    }

    /** Inserts, replaces or removes the entries that the input rows name, and keeps all others. */
    void update(InputColumns rows, int rowCount) {
        check(rows, rowCount);
        int firstGroup = firstTouchedGroup();
        int sortTasks = Math.max(tasks, passes.tasksFor(sort.sizeFrom(firstGroup)));
        if (tasks == 1) {
            passes.checkWorkers(sortTasks);
        }
        sort.takeOut(firstGroup);
        logNewIds();
        if (rows.layers == null) {
            giveNewIdsLayers();
        } else {
            unchainNamedIds();
            removeDeadIds();
        }
        addIncoming();
        keepsLayers = true;
        passes.runToEnd(tasks, storePass);
        sort.sort(firstGroup, incoming, sortTasks);
    }

    /** The stale values of an absent id may equal its input row, so {@link ChangedRows} could miss its arrival. */
    private void logNewIds() {
        IdSet present = store.entries.present;
        int id = store.changes.isFollowed() ? incoming.nextNotIn(present, 0) : IdSet.NONE;
        for (; id != IdSet.NONE; id = incoming.nextNotIn(present, id + 1)) {
            store.changes.add(id);
        }
    }

    private void addIncoming() {
        store.entries.present.addAll(incoming);
        if (incoming.contains(0)) {
            store.entries.writerOfIdZero = rows.identity();
        }
    }

    /** The id of the present entry that a row of a batch replaces or takes out, or {@link IdSet#NONE}. */
    private int namedEntry(InputBatch batch, int i) {
        int id = batch.id(rows, i);
        if (id < 0 || id >= store.capacity || !store.contains(id)) {
            return IdSet.NONE;
        }
        boolean isUnfilled = id == 0
                && rows.ids != null
                && batch.isSkipped(rows, i)
                && !rows.hasIdentity(store.entries.writerOfIdZero);
        return isUnfilled ? IdSet.NONE : id;
    }

    /** The first group whose tables an input row takes an entry out of, or puts one in. */
    private int firstTouchedGroup() {
        LayerGroups groups = store.spec.groups();
        Entries entries = store.entries;
        InputBatch batch = batches[0];
        int touched = 0;
        for (int row = 0; groups.of(touched) > 0 && row < rowCount; row += batch.count) {
            batch.readKeys(rows, row, rowCount);
            for (int i = 0; i < batch.count; i++) {
                int id = namedEntry(batch, i);
                if (rows.layers == null) {
                    touched |= id == IdSet.NONE ? Entries.DEFAULT_LAYERS : entries.layers(id);
                } else {
                    boolean isSorted = id != IdSet.NONE && Entries.isSlot(entries.location(id));
                    touched |= batch.layers[i] | (isSorted ? entries.layers(id) : 0);
                }
            }
        }
        return groups.of(touched);
    }

    /** Takes off the chains those entries that the input rows move out of a group that is not being sorted. */
    private void unchainNamedIds() {
        InputBatch batch = batches[0];
        for (int row = 0; store.chained() > 0 && row < rowCount; row += batch.count) {
            batch.readKeys(rows, row, rowCount);
            for (int i = 0; i < batch.count; i++) {
                int id = namedEntry(batch, i);
                if (id != IdSet.NONE && store.points.members.contains(id)) {
                    store.points.remove(id);
                } else if (id != IdSet.NONE && store.entries.hasBodies && store.bodies.members.contains(id)) {
                    store.bodies.remove(id);
                }
            }
        }
    }

    private void giveNewIdsLayers() {
        IdSet present = store.entries.present;
        for (int id = incoming.nextNotIn(present, 0); id != IdSet.NONE; id = incoming.nextNotIn(present, id + 1)) {
            store.entries.setLayers(id, Entries.DEFAULT_LAYERS);
        }
    }

    /**
     * Removes the ids of input rows whose layers are 0. It may remove those of other input rows too, since the caller
     * adds them again.
     */
    private void removeDeadIds() {
        IdSet present = store.entries.present;
        if (rows.ids == null) {
            // These rows are stored even if skipped, and so are logged by the change in their layers.
            present.removeFirst(Math.min(rowCount, store.capacity));
            return;
        }
        InputBatch batch = batches[0];
        for (int row = 0; row < rowCount; row += batch.count) {
            batch.readKeys(rows, row, rowCount);
            for (int i = 0; i < batch.count; i++) {
                int id = batch.isSkipped(rows, i) ? namedEntry(batch, i) : IdSet.NONE;
                if (id != IdSet.NONE) {
                    present.remove(id);
                    store.changes.add(id);
                }
            }
        }
    }

    private void check(InputColumns rows, int rowCount) {
        store.memory.checkAccess();
        rows.check(store.space, rowCount);
        if (rows.kind != ShapeKind.POINTS) {
            store.checkAllowsBodies();
        }
        this.rows = rows;
        this.rowCount = rowCount;
        tasks = rows.isShared ? passes.tasksFor(rowCount) : 1;
        collectIds();
        passes.runOrFail(tasks, checkPass);
    }

    private void collectIds() {
        incoming.clear();
        if (rows.ids == null && rows.layers == null) {
            if (rowCount > store.capacity) {
                throw Checks.badId("the id of the last of " + rowCount + " rows", rowCount - 1, store.capacity);
            }
            incoming.addFirst(rowCount);
            return;
        }
        InputBatch batch = batches[0];
        for (int row = 0; row < rowCount; row += batch.count) {
            batch.readKeys(rows, row, rowCount);
            if (rows.ids == null && row + batch.count <= store.capacity) {
                incoming.addUnlessZero(row, batch.layers, batch.count);
                continue;
            }
            for (int i = 0; i < batch.count; i++) {
                if (!batch.isSkipped(rows, i)) {
                    collectId(row + i, batch.id(rows, i));
                }
            }
        }
    }

    private void collectId(int row, int id) {
        if (id < 0 || id >= store.capacity) {
            throw Checks.badId("the id in row " + row, id, store.capacity);
        }
        if (!incoming.add(id)) {
            throw new IllegalArgumentException(
                    "the id in row " + row + " is " + id + ", as in an earlier row; give each id one row");
        }
    }

    private void checkRows(int task) {
        InputBatch batch = batches[task];
        int end = ParallelPasses.boundary(rowCount, task + 1, tasks);
        for (int row = ParallelPasses.boundary(rowCount, task, tasks); row < end; row += batch.count) {
            batch.read(rows, row, end);
            batch.check(rows);
        }
    }

    private void storeRows(int task) {
        InputBatch batch = batches[task];
        // Without an id column, the check has shown that every input row past the capacity is skipped.
        int stored = rows.ids == null ? Math.min(rowCount, store.capacity) : rowCount;
        int end = ParallelPasses.boundary(stored, task + 1, tasks);
        for (int row = ParallelPasses.boundary(stored, task, tasks); row < end; row += batch.count) {
            batch.read(rows, row, end);
            batch.store(rows, keepsLayers);
        }
    }
}
