package io.offgrid.internal.write;

import io.offgrid.internal.base.GridMemory;
import io.offgrid.internal.base.ParallelPasses;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.sort.GroupSort;
import io.offgrid.internal.sort.IdBatch;
import io.offgrid.internal.sort.SlabLayout;
import io.offgrid.internal.store.GridSpec;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/** The writing side of a grid: the entry point for single writes, bulk writes, packing and copying. */
public final class GridWriter {
    public final Store store;
    public final SingleWrites singleWrites;

    /** Null in a grid in float. */
    public final DoubleWrites doubleWrites;

    private final ParallelPasses passes;
    private final GroupSort sort;
    private final BulkWrites bulkWrites;
    private final EntryTransfer transfer;

    private GridWriter(GridSpec spec, SlabLayout layout) {
        store = layout.store;
        singleWrites = new SingleWrites(store);
        doubleWrites = store.space.isDouble ? new DoubleWrites(store, singleWrites) : null;
        passes = new ParallelPasses(spec.workers(), spec.tasks());
        IdBatch[] batches = new IdBatch[spec.tasks()];
        Arrays.setAll(batches, task -> new IdBatch(store));
        sort = new GroupSort(layout, passes, batches);
        bulkWrites = new BulkWrites(store, passes, sort, batches, layout.incoming);
        transfer = new EntryTransfer(store);
    }

    /** The size of the slab that {@link #open} lays a grid out on. */
    public static long slabBytes(GridSpec spec) {
        Slab slab = Slab.measuring();
        new SlabLayout(spec, slab, null);
        return slab.used();
    }

    public static GridWriter open(GridSpec spec, GridMemory memory) {
        try {
            return new GridWriter(spec, new SlabLayout(spec, new Slab(memory.slab), memory));
        } catch (OutOfMemoryError heapIsFull) {
            memory.close();
            throw heapIsFull;
        }
    }

    /**
     * Moves the contents to a new store with room for some ids, and returns its writer. If this throws, nothing has
     * changed. Growing by at least half keeps the cost of all growth in proportion to the final size.
     */
    public GridWriter grow(int capacity) {
        int roomy = Math.min(store.capacity + Math.ceilDiv(store.capacity, 2), GridSpec.MAX_CAPACITY);
        GridSpec spec = store.spec.withCapacity(Math.max(capacity, roomy));
        GridWriter larger = open(spec, store.memory.another(slabBytes(spec)));
        try {
            larger.copyEntriesFrom(store);
            store.handOverTo(larger.store);
        } catch (RuntimeException | Error failure) {
            larger.store.close();
            throw failure;
        }
        return larger;
    }

    /** Memory is laid out by capacity, so the entries of a smaller grid have to be sorted anew. */
    public void copyFrom(Store source) {
        store.memory.checkAccess();
        source.memory.checkAccess();
        store.spec.checkCanCopy(source.spec);
        if (source.capacity == store.capacity) {
            store.copyFrom(source);
        } else {
            copyEntriesFrom(source);
        }
    }

    public void pack() {
        store.memory.checkAccess();
        int firstGroup = store.firstWrittenGroup();
        int tasks = passes.tasksFor(sort.sizeFrom(firstGroup));
        passes.checkWorkers(tasks);
        sort.takeOut(firstGroup);
        sort.sort(firstGroup, tasks);
    }

    public void rebuild(InputColumns columns, int rows) {
        bulkWrites.replace(columns, rows);
    }

    public void update(InputColumns columns, int rows) {
        bulkWrites.update(columns, rows);
    }

    @SuppressWarnings("ReferenceEquality") // clearing the grid would clear the source
    public void copyEntriesFrom(Store source) {
        if (source == store) {
            pack();
            return;
        }
        store.memory.checkAccess();
        transfer.check(source);
        int tasks = passes.tasksFor(source.size());
        passes.checkWorkers(tasks);
        store.clear();
        transfer.copy(source);
        sort.sort(0, tasks);
    }
}
