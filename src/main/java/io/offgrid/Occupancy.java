package io.offgrid;

import static io.offgrid.internal.base.Reachability.keepAlive;
import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.WorldAxis;
import io.offgrid.internal.store.Store;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * How a grid's entries spread over its cells, for choosing a cell size and bounds. A body counts in the cell of its
 * center. The figures are those of the last {@link #measure}.
 *
 * <p>It counts as a reader of the grid, belongs to one thread at a time and allocates nothing, except once after the
 * grid has grown.
 */
public final class Occupancy {
    /** 2^64 divided by the golden ratio, which mixes every bit of a cell into the high half. */
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final SpatialGrid grid;
    private final Space space;
    private Store store;
    /**
     * A hash table of the occupied cells, with linear probing. Each position has two words: the id of one entry in the
     * cell, which serves as the key, and the cell's load. A free position has load 0.
     */
    private MemorySegment table;

    private int entries;
    private int occupiedCells;
    private int maxLoad;
    private int outsideBounds;
    private int oversizedBodies;

    Occupancy(SpatialGrid grid) {
        this.grid = grid;
        space = grid.space;
        bind();
    }

    private void bind() {
        table = grid.store.memory.allocateForReader(2 * positionsFor(grid.capacity()));
        store = grid.store;
    }

    private static int positionsFor(int entries) {
        return entries + entries / 2 + 1;
    }

    /**
     * Looks at the grid again, in time proportional to the number of entries.
     *
     * @return this object
     */
    public Occupancy measure() {
        if (store.isReplaced()) {
            bind();
        }
        store.memory.checkAccess();
        entries = store.size();
        occupiedCells = 0;
        maxLoad = 0;
        outsideBounds = 0;
        oversizedBodies = store.oversizedBodies();
        for (int position = 0; position < positionsFor(entries); position++) {
            setPosition(position, 0, 0);
        }
        // Counting no more ids than the table was sized for leaves a position free, so linear probing ends even if a
        // writer races this loop.
        for (int id = store.nextId(0), left = entries; id >= 0 && left > 0; id = store.nextId(id + 1), left--) {
            count(id);
        }
        keepAlive(this);
        return this;
    }

    private void count(int id) {
        int positions = positionsFor(entries);
        long hash = 0;
        boolean isOutside = false;
        for (int dimension = 0; dimension < space.dimensions; dimension++) {
            WorldAxis axis = space.world(dimension);
            double coordinate = store.world.center(id, dimension);
            isOutside |= coordinate < axis.min || coordinate > axis.max;
            hash = (hash ^ hash >>> 32) + cell(id, dimension);
            hash *= MIXER;
        }
        int position = (int) (((hash >>> 32) * positions) >>> 32);
        while (load(position) > 0 && !shareCell(id, member(position))) {
            position = position + 1 == positions ? 0 : position + 1;
        }
        int load = load(position) + 1;
        setPosition(position, id, load);
        occupiedCells += load == 1 ? 1 : 0;
        maxLoad = Math.max(maxLoad, load);
        outsideBounds += isOutside ? 1 : 0;
    }

    private void setPosition(int position, int member, int load) {
        setWord(2L * position, member);
        setWord(2L * position + 1, load);
    }

    private int member(int position) {
        return word(2L * position);
    }

    private int load(int position) {
        return word(2L * position + 1);
    }

    /** A heap table bypasses {@code Segments}, whose accessors are fast only while all their segments are native. */
    private int word(long index) {
        return table.isNative() ? getInt(table, index) : table.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, index);
    }

    private void setWord(long index, int value) {
        if (table.isNative()) {
            setInt(table, index, value);
        } else {
            table.setAtIndex(ValueLayout.JAVA_INT_UNALIGNED, index, value);
        }
    }

    private int cell(int id, int dimension) {
        return space.publicCells(dimension).at(store.world.center(id, dimension));
    }

    private boolean shareCell(int id, int other) {
        for (int dimension = 0; dimension < space.dimensions; dimension++) {
            if (cell(id, dimension) != cell(other, dimension)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Returns how many cells hold an entry.
     *
     * @return the count
     */
    public int occupiedCells() {
        return occupiedCells;
    }

    /**
     * Returns the most entries in one cell.
     *
     * @return the largest load
     */
    public int maxLoad() {
        return maxLoad;
    }

    /**
     * Returns the entries per occupied cell.
     *
     * @return the mean load, or 0 for an empty grid
     */
    public double meanLoad() {
        return occupiedCells == 0 ? 0 : (double) entries / occupiedCells;
    }

    /**
     * Returns how many entries lie outside a bounded axis. They cost what they would on an unbounded one.
     *
     * @return the count
     */
    public int outsideBounds() {
        return outsideBounds;
    }

    /**
     * Returns how many bodies every query has to test. These are unsorted bodies over 32,000 cells wide.
     *
     * @return the count
     */
    public int oversizedBodies() {
        return oversizedBodies;
    }

    @Override
    public String toString() {
        return entries + " entries in " + occupiedCells + " cells, at most " + maxLoad + " in one; " + outsideBounds
                + " outside the bounds; " + oversizedBodies + " oversized";
    }
}
