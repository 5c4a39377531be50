package io.offgrid.internal.write;

import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.Rounds;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.Store;
import java.util.function.IntConsumer;

/** Replaces a grid's contents from columns. It reads them twice: once to check, so that a bad row changes nothing. */
final class Rebuild {
    private final Store store;
    private final Space space;
    private final Entries entries;
    private final Rounds rounds;
    private final CellSort sort;
    private final IdSet incoming;
    private final RowBatch[] batches;
    private final IntConsumer checkPass = this::checkRows;
    private final IntConsumer loadPass = this::loadPoints;

    private final CellSort.Source rowsAsIds = this::loadForSort;

    private Table columns;
    private int rows;
    private int tasks;

    Rebuild(Store store, Rounds rounds, CellSort sort, Slab slab) {
        this.store = store;
        space = store.space;
        entries = store.entries;
        this.rounds = rounds;
        this.sort = sort;
        incoming = new IdSet(slab, store.capacity);
        batches = new RowBatch[rounds.maxTasks];
        for (int task = 0; task < batches.length; task++) {
            batches[task] = new RowBatch(space, store.spec.allowsBodies());
        }
    }

    void run(Table columns, int rows) {
        store.memory.checkAccess();
        columns.check(space.dimensions, rows);
        if (columns.kind != Table.Kind.POINTS) {
            store.checkAllowsBodies();
        }
        this.columns = columns;
        this.rows = rows;
        tasks = columns.isShared ? rounds.tasksFor(rows) : 1;
        collectIds();
        rounds.runOrFail(tasks, checkPass);

        store.clear();
        entries.present.setTo(incoming);
        if (columns.kind != Table.Kind.POINTS) {
            loadBodies();
        } else if (columns.ids != null) {
            rounds.runToEnd(tasks, loadPass);
        } else {
            sort.run(rowsAsIds, tasks);
            return;
        }
        sort.run(CellSort.STORED, tasks);
    }

    private void collectIds() {
        if (columns.ids == null && columns.layers == null) {
            if (rows > store.capacity) {
                throw Checks.badId("the id of the last of " + rows + " rows", rows - 1, store.capacity);
            }
            incoming.setToFirst(rows);
            return;
        }
        incoming.clear();
        RowBatch batch = batches[0];
        for (int row = 0; row < rows; row += batch.count) {
            batch.readKeys(columns, row, rows);
            for (int i = 0; i < batch.count; i++) {
                if (!batch.isSkipped(i)) {
                    collectId(row + i, batch.ids[i]);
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
        RowBatch batch = batches[task];
        int end = Rounds.boundary(rows, task + 1, tasks);
        for (int row = Rounds.boundary(rows, task, tasks); row < end; row += batch.count) {
            batch.read(columns, row, end);
            batch.check();
        }
    }

    /** When rows are ids, loading is part of the sort's first pass. A skipped row lands on an absent id, harmlessly. */
    private void loadForSort(int task, int firstRow, int count, SortBatch target) {
        RowBatch batch = batches[task];
        batch.readKeys(columns, firstRow, Math.min(firstRow + count, rows));
        for (int dimension = 0; dimension < space.dimensions; dimension++) {
            columns.values[dimension].read(firstRow, target.positions[dimension], batch.count);
            space.ruler(dimension).wrapAll(target.positions[dimension], batch.count);
        }
        target.writeNodes(firstRow, batch.count);
        Segments.write(entries.layers, firstRow, batch.layers, batch.count);
    }

    private void loadPoints(int task) {
        RowBatch batch = batches[task];
        float[][] values = batch.values;
        int end = Rounds.boundary(rows, task + 1, tasks);
        for (int row = Rounds.boundary(rows, task, tasks); row < end; row += batch.count) {
            batch.read(columns, row, end);
            for (int i = 0; i < batch.count; i++) {
                if (!batch.isSkipped(i)) {
                    load(batch.ids[i], batch.layers[i], values[0][i], values[1][i], space.is3D ? values[2][i] : 0);
                }
            }
        }
    }

    /** On one thread, since bodies share their lists. */
    private void loadBodies() {
        RowBatch batch = batches[0];
        BodyInput body = batch.body;
        for (int row = 0; row < rows; row += batch.count) {
            batch.read(columns, row, rows);
            for (int i = 0; i < batch.count; i++) {
                if (batch.isSkipped(i)) {
                    continue;
                }
                batch.loadBody(i);
                load(batch.ids[i], batch.layers[i], body.centerX, body.centerY, body.centerZ);
                if (!body.isPoint()) {
                    store.bodies.setSize(batch.ids[i], body.shape);
                    store.bodies.put(batch.ids[i], body.shape);
                }
            }
        }
        if (columns.ids != null) {
            store.bodies.relinkAll();
        }
    }

    private void load(int id, int layers, float x, float y, float z) {
        if (space.wraps) {
            x = space.x.image(x);
            y = space.y.image(y);
            z = space.z.image(z);
        }
        entries.setPosition(id, x, y, z);
        setInt(entries.layers, id, layers);
    }
}
