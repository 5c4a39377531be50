package io.offgrid;

import java.lang.foreign.MemorySegment;
import java.util.ConcurrentModificationException;

/** The contents of a grid, in any dimension. Every present id is in exactly one layout: a chain or a run. */
final class Store {
    final GridSpec spec;
    final Space space;
    final Buckets buckets;
    final int capacity;
    final GridMemory memory;

    final Entries entries;
    final Chains chains;
    final Runs runs;
    final Bodies bodies;

    final Rounds rounds;
    final CellSort sort;
    final Rebuild rebuild;
    final long layoutBytes;

    /** The slab holds contents up to here, and scratch space after. */
    private final long contentBytes;

    private long version;

    /** Lays the grid out. Without memory, on a measuring slab, only {@link #layoutBytes} is of use. */
    Store(GridSpec spec, Slab slab, GridMemory memory) {
        this.spec = spec;
        this.memory = memory;
        space = spec.space();
        buckets = spec.buckets();
        capacity = spec.capacity();
        entries = new Entries(slab, space, capacity);
        chains = new Chains(slab, entries, buckets.count, capacity);
        runs = new Runs(slab, space, buckets.count, capacity);
        bodies = new Bodies(slab, space, spec.allowsBodies() ? capacity : 0);
        contentBytes = slab.used();
        rounds = new Rounds(spec.workers(), spec.tasks());
        sort = new CellSort(this, slab);
        rebuild = new Rebuild(this, slab);
        layoutBytes = slab.used();
    }

    static Store open(GridSpec spec, GridMemory memory) {
        try {
            return new Store(spec, new Slab(memory.slab), memory);
        } catch (OutOfMemoryError heapIsFull) {
            memory.close();
            throw heapIsFull;
        }
    }

    int size() {
        return entries.present.size();
    }

    int pointCount() {
        return size() - bodies.size();
    }

    /** Whether the runs hold every entry, without holes, so that a slot is also a rank in cell order. */
    boolean isPacked() {
        return chains.size() == 0 && runs.size() == runs.end();
    }

    int bucketAt(float x, float y, float z) {
        return buckets.of(space.x.cell(x), space.y.cell(y), space.is3D ? space.z.cell(z) : 0);
    }

    void loadShape(int id, Shape into) {
        if (bodies.contains(id)) {
            bodies.load(id, into);
        } else {
            loadCenter(id, into);
        }
    }

    void loadCenter(int id, Shape into) {
        float x = entries.x(id);
        float y = entries.y(id);
        float z = entries.z(id);
        into.set(x, y, z, x, y, z, 0);
    }

    void checkId(int id) {
        memory.checkOpen();
        Checks.id("id", id, capacity);
    }

    void checkPresent(int id) {
        checkId(id);
        if (!entries.present.contains(id)) {
            throw absent(id);
        }
    }

    private static IllegalStateException absent(int id) {
        return new IllegalStateException("id " + id + " is not in the grid; insert it first, or test with contains");
    }

    void checkAllowsBodies() {
        if (!spec.allowsBodies()) {
            throw new IllegalStateException("this grid holds only points; build it with bodies() to store shapes");
        }
    }

    long version() {
        return version;
    }

    void written() {
        version++;
    }

    void checkUnwrittenSince(long earlierVersion, String fix) {
        if (version != earlierVersion) {
            memory.checkOpen();
            throw new ConcurrentModificationException("the grid was written to; " + fix);
        }
    }

    static ConcurrentModificationException raced() {
        return new ConcurrentModificationException(
                "the grid was written to during a read; allow one writer or any number of readers, not both");
    }

    void close() {
        memory.close();
        written();
    }

    void clear() {
        memory.checkOpen();
        written();
        chains.clear();
        runs.reset(0);
        bodies.clear();
        entries.clear();
    }

    void pack() {
        memory.checkOpen();
        int tasks = rounds.tasksFor(size());
        rounds.checkWorkers(tasks);
        written();
        chains.clear();
        sort.run(CellSort.STORED, tasks);
        bodies.relinkAll();
    }

    void copyFrom(Store source) {
        memory.checkOpen();
        source.memory.checkOpen();
        if (!spec.hasSameShape(source.spec)) {
            throw new IllegalArgumentException(
                    "source is " + source.spec + ", but this grid is " + spec + "; build both from one builder");
        }
        MemorySegment.copy(source.memory.slab, 0, memory.slab, 0, contentBytes);
        written();
        entries.copyCounts(source.entries);
        chains.copyCounts(source.chains);
        runs.copyCounts(source.runs);
        bodies.copyCounts(source.bodies);
    }
}
