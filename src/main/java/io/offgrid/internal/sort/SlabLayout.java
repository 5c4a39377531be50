package io.offgrid.internal.sort;

import io.offgrid.internal.base.GridMemory;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.store.GridSpec;
import io.offgrid.internal.store.IdSet;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** All that a grid cuts from its slab: the store, and the scratch space of its sorts. */
public final class SlabLayout {
    public final Store store;

    /** The bucket counts of a sort's tasks but the last. */
    final MemorySegment[] spareCounts;

    /** The ids of a bulk write's input rows. */
    public final IdSet incoming;

    // These serve GroupSort, and are null without separate groups.
    final IdSet waiting;
    final IdSet groupMembers;

    public SlabLayout(GridSpec spec, Slab slab, GridMemory memory) {
        store = new Store(spec, slab, memory);
        spareCounts = new MemorySegment[spec.tasks() - 1];
        Arrays.setAll(spareCounts, task -> slab.take(store.sorted.bucketLimit));
        incoming = new IdSet(slab, store.capacity);
        boolean hasGroups = spec.groups().rest > 0;
        waiting = hasGroups ? new IdSet(slab, store.capacity) : null;
        groupMembers = hasGroups ? new IdSet(slab, store.capacity) : null;
    }
}
