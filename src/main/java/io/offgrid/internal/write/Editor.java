package io.offgrid.internal.write;

import io.offgrid.internal.base.GridMemory;
import io.offgrid.internal.base.Rounds;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.store.GridSpec;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/** The writing side of a grid: it owns every writer. */
public final class Editor {
    public final Store store;
    public final Writer writer;

    private final Rounds rounds;
    private final CellSort sort;
    private final Rebuild rebuild;
    private final Transfer transfer;

    private Editor(GridSpec spec, Layout layout) {
        store = layout.store;
        writer = new Writer(store);
        rounds = new Rounds(spec.workers(), spec.tasks());
        IdBatch[] batches = new IdBatch[spec.tasks()];
        Arrays.setAll(batches, task -> new IdBatch(store));
        sort = new CellSort(store, rounds, batches, layout.spareTallies);
        rebuild = new Rebuild(store, rounds, sort, batches, layout.incoming);
        transfer = new Transfer(store);
    }

    /** The size of the slab that {@link #open} lays a grid out on. */
    public static long slabBytes(GridSpec spec) {
        Slab slab = Slab.measuring();
        new Layout(spec, slab, null);
        return slab.used();
    }

    public static Editor open(GridSpec spec, GridMemory memory) {
        try {
            return new Editor(spec, new Layout(spec, new Slab(memory.slab), memory));
        } catch (OutOfMemoryError heapIsFull) {
            memory.close();
            throw heapIsFull;
        }
    }

    public void pack() {
        store.memory.checkAccess();
        int tasks = rounds.tasksFor(store.size());
        rounds.checkWorkers(tasks);
        store.written();
        store.clearLayouts();
        sort.run(tasks);
    }

    public void rebuild(Rows columns, int rows) {
        rebuild.replace(columns, rows);
    }

    public void update(Rows columns, int rows) {
        rebuild.update(columns, rows);
    }

    @SuppressWarnings("ReferenceEquality") // clearing the grid would clear the source
    public void copyEntriesFrom(Store source) {
        if (source == store) {
            pack();
            return;
        }
        store.memory.checkAccess();
        transfer.check(source);
        int tasks = rounds.tasksFor(source.size());
        rounds.checkWorkers(tasks);
        store.clear();
        transfer.copy(source);
        sort.run(tasks);
    }
}
