package io.offgrid.internal.store;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.GridMemory;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.Buckets;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import java.lang.foreign.MemorySegment;
import java.util.ConcurrentModificationException;

/** The contents of a grid, in any dimension. Every present id is in exactly one layout: a chain or a run. */
public final class Store {
    public final GridSpec spec;
    public final Space space;
    public final Buckets buckets;
    public final int capacity;
    public final GridMemory memory;

    public final Entries entries;
    public final Chains chains;
    public final Runs runs;
    public final Bodies bodies;

    /** The slab holds contents up to here, and scratch space after. */
    private final long contentBytes;

    private long version;

    /** Lays the contents out at the start of a slab. On a measuring slab, the memory is null. */
    public Store(GridSpec spec, Slab slab, GridMemory memory) {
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
    }

    public int size() {
        return entries.present.size();
    }

    public boolean contains(int id) {
        return entries.present.contains(id);
    }

    /** The least present id at or above this one, or -1. */
    public int nextId(int from) {
        return entries.present.next(from);
    }

    /** How many bodies every query has to test. */
    public int oversizedBodies() {
        return bodies.links.oversizedCount();
    }

    public int pointCount() {
        return size() - bodies.size();
    }

    /** Whether the runs hold every entry, without holes, so that a slot is also a rank in cell order. */
    public boolean isPacked() {
        return chains.size() == 0 && runs.size() == runs.end();
    }

    public int bucketAt(float x, float y, float z) {
        return buckets.of(space.cellsX.cell(x), space.cellsY.cell(y), space.is3D ? space.cellsZ.cell(z) : 0);
    }

    public void loadShape(int id, Shape into) {
        if (bodies.contains(id)) {
            bodies.load(id, into);
        } else {
            loadCenter(id, into);
        }
    }

    public void loadCenter(int id, Shape into) {
        float x = entries.x(id);
        float y = entries.y(id);
        float z = entries.z(id);
        into.set(x, y, z, x, y, z, 0);
    }

    public void checkId(int id) {
        memory.checkAccess();
        Checks.id("id", id, capacity);
    }

    public void checkPresent(int id) {
        checkId(id);
        if (!entries.present.contains(id)) {
            throw absent(id);
        }
    }

    private static IllegalStateException absent(int id) {
        return new IllegalStateException("id " + id + " is not in the grid; insert it first, or test with contains");
    }

    public void checkAllowsBodies() {
        if (!spec.allowsBodies()) {
            throw new IllegalStateException("this grid holds only points; build it with bodies() to store shapes");
        }
    }

    public long version() {
        return version;
    }

    public void written() {
        version++;
    }

    public void checkUnwrittenSince(long earlierVersion, String fix) {
        if (version != earlierVersion) {
            memory.checkOpen();
            throw new ConcurrentModificationException("the grid was written to; " + fix);
        }
    }

    public static ConcurrentModificationException raced() {
        return new ConcurrentModificationException(
                "the grid was written to during a read; allow one writer or any number of readers, not both");
    }

    public void close() {
        memory.close();
        written();
    }

    public void clear() {
        memory.checkAccess();
        written();
        chains.clear();
        runs.reset(0);
        bodies.clear();
        entries.clear();
    }

    public void copyFrom(Store source) {
        memory.checkAccess();
        source.memory.checkAccess();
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
