package io.offgrid.internal.store;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.GridMemory;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Space;
import java.util.ConcurrentModificationException;

/**
 * The contents of a grid, in any dimension. Every present id is in exactly one {@link Index}: a sorted table, the point
 * chains or the body chains.
 */
public final class Store {
    public final GridSpec spec;
    public final Space space;
    public final int capacity;
    public final GridMemory memory;
    public final Entries entries;
    public final WorldEntries world;
    public final SortedSlots sorted;
    public final PointChains points;
    public final BodyChains bodies;
    public final ChangeLog changes;

    private long version;

    /** Whether a larger store has taken over. Its memory is then closed, though the grid is not. */
    private boolean isReplaced;

    /** No table of a group before this one has been written since its sort. The rest always counts as written. */
    private int firstWrittenGroup;

    /**
     * Takes the store's memory from a slab. On a measuring slab this only counts bytes, and the store cannot be used.
     */
    public Store(GridSpec spec, Slab slab, GridMemory memory) {
        this.spec = spec;
        this.memory = memory;
        space = spec.space();
        capacity = spec.capacity();
        entries = new Entries(slab, space, capacity, spec.allowsBodies());
        world = new WorldEntries(slab, space, entries, capacity);
        sorted = new SortedSlots(slab, space, entries, capacity, spec.groups());
        firstWrittenGroup = spec.groups().rest;
        points = new PointChains(slab, spec.chainCells(), entries, spec.groups(), capacity);
        bodies = new BodyChains(slab, space, entries, spec.groups(), spec.allowsBodies() ? capacity : 0);
        changes = new ChangeLog(slab, capacity);
    }

    public int size() {
        return entries.present.size();
    }

    /** How many entries are on chains. */
    public int chained() {
        return points.members.size() + bodies.members.size();
    }

    public boolean contains(int id) {
        return entries.present.contains(id);
    }

    /** The least present id at or above another, or -1. */
    public int nextId(int from) {
        return entries.present.next(from);
    }

    /** How many bodies every query has to test. */
    public int oversizedBodies() {
        return bodies.countAt(BodyChains.OVERSIZED);
    }

    /** Sets some bounds to those of the entries on chains. */
    public void findChainBounds(EntryBounds into) {
        into.copyFrom(points.bounds);
        if (bodies.size() > 0) {
            into.add(bodies.bounds);
        }
    }

    /**
     * About how far apart most entries on a mask are: those of the largest table, or of the chains if they are more.
     */
    public float typicalSpacing(int layerMask) {
        int most = chained();
        float spacing = points.spacing();
        for (int number = 0; number < sorted.tableCount; number++) {
            SortedTable table = sorted.tables[number];
            if (table.size() >= most && (table.bounds.layers & layerMask) != 0) {
                most = table.size();
                spacing = table.spacing;
            }
        }
        return spacing;
    }

    /** How many indexes {@link #index} has. Some may be empty. */
    public int indexCount() {
        return sorted.tableCount + 2;
    }

    /** The tables, then the chained points, then the chained bodies. */
    public Index index(int number) {
        return number < sorted.tableCount ? sorted.tables[number] : number == sorted.tableCount ? points : bodies;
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

    /** Notes a single write to the slot of a sorted entry that was on some layers until now. */
    public void slotWrittenOn(int layers) {
        if (firstWrittenGroup > 0) {
            firstWrittenGroup = Math.min(firstWrittenGroup, spec.groups().of(layers));
        }
    }

    /**
     * The first group that a sort would change: one whose tables were written, or that has an entry on the chains. An
     * unsorted entry counts only for the group that it is in now, not for those that it has passed through.
     */
    public int firstWrittenGroup() {
        return Math.min(firstWrittenGroup, Math.min(points.firstGroup(), bodies.firstGroup()));
    }

    /** Notes a sort of the groups from one on. */
    public void sortedFrom(int firstGroup) {
        firstWrittenGroup = firstWrittenGroup < firstGroup ? firstWrittenGroup : spec.groups().rest;
    }

    public void checkUnwrittenSince(long earlierVersion, String fix) {
        if (version != earlierVersion) {
            if (!isReplaced) {
                memory.checkOpen();
            }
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

    /** Ends this store in favor of a larger copy, which interest and contact sets then take for the same grid. */
    public void handOverTo(Store larger) {
        larger.entries.takeOverFrom(entries);
        isReplaced = true;
        close();
    }

    public boolean isReplaced() {
        return isReplaced;
    }

    public void clear() {
        memory.checkAccess();
        written();
        changes.addAll();
        clearIndexes();
        entries.present.clear();
    }

    /** Takes every entry out of its index, for a sort. Call it before any stored layers change. */
    public void clearIndexes() {
        points.clear();
        bodies.clear();
        sorted.dropGroups(0);
        firstWrittenGroup = spec.groups().rest;
    }

    /** Copies a store of the same spec, in time that follows the ids in use, whatever the capacity. */
    @SuppressWarnings("ReferenceEquality") // clearing the chains would clear those of the source
    public void copyFrom(Store source) {
        assert capacity == source.capacity;
        written();
        if (source != this) {
            changes.addAll();
            firstWrittenGroup = source.firstWrittenGroup;
            points.clear();
            bodies.clear();
            entries.copyFrom(source.entries);
            world.copyFrom(source.world);
            sorted.copyFrom(source.sorted);
            points.copyFrom(source.points);
            bodies.copyFrom(source.bodies);
        }
    }
}
