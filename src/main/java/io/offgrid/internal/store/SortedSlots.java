package io.offgrid.internal.store;

import static io.offgrid.internal.base.Segments.getFloat;
import static io.offgrid.internal.base.Segments.getInt;
import static io.offgrid.internal.base.Segments.setFloat;
import static io.offgrid.internal.base.Segments.setInt;

import io.offgrid.internal.base.Batches;
import io.offgrid.internal.base.Segments;
import io.offgrid.internal.base.Slab;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.LayerBounds;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The slots that a sort writes, one per entry. They are divided among a few {@link SortedTable}s, largest first, each
 * in bucket order, so that a row of cells is one range of slots. An entry that leaves its cell leaves a hole until the
 * next sort, with id {@link #HOLE}, no layers and an x of NaN.
 */
public final class SortedSlots {
    public static final int HOLE = -1;
    public static final int MAX_TABLES_PER_KIND = 6;

    /** Irrational, so that a hashed table has no round size. */
    private static final double BUCKETS_PER_ENTRY = Math.sqrt(2);

    private static final int SPARE_BUCKETS = 31;

    /** A table is mostly holes once it has this many for each entry. */
    private static final int HOLES_PER_ENTRY = 3;

    public final boolean is3D;
    public final SortedTable[] tables;

    /** The most buckets of all tables together. */
    public final int bucketLimit;

    /** The first slot of each bucket of each table, and then the end of the last. */
    public final MemorySegment starts;

    /** Every column in one segment, so that a scan checks one lifetime. Ids come first. */
    public final MemorySegment slots;

    /** Whether the slots lie in a mapped file. */
    public final boolean isMapped;

    // Where each column begins, in words.
    public final long layers;
    public final long lowX;
    public final long lowY;
    public final long lowZ;

    /** For boxes, {@linkplain Shape#unwrappedHigh unwrapped}. */
    public final long highX;

    public final long highY;
    public final long highZ;

    /** For balls. It shares its memory with a column that only boxes use. */
    public final long radii;

    /** By group, for all of its tables together. */
    public final LayerBounds[] layerBounds;

    public int tableCount;

    private final Entries entries;
    private final MemorySegment pyramids;
    private int holes;

    // The slots that are left of a table that is being emptied.
    private int emptyFrom;
    private int emptyEnd;

    SortedSlots(Slab slab, Space space, Entries entries, int capacity, LayerGroups groups) {
        this.entries = entries;
        boolean hasBodies = entries.hasBodies;
        is3D = space.is3D;
        // A vector load that starts at the last slot reads on into the padding.
        long length = (long) capacity + Batches.PADDING;
        layers = length;
        lowX = 2 * length;
        lowY = 3 * length;
        lowZ = 4 * length;
        highX = lowX + space.dimensions * length;
        highY = highX + length;
        highZ = highY + length;
        radii = highX;
        slots = slab.take(hasBodies ? highX + space.dimensions * length : highX);
        isMapped = slots.isMapped();
        tables = new SortedTable[maxTablesPerGroup() * (groups.rest + 1)];
        layerBounds = new LayerBounds[groups.rest + 1];
        bucketLimit = maxBuckets(capacity) + (tables.length - 1) * SPARE_BUCKETS;
        starts = slab.take(bucketLimit + 1L);
        pyramids = slab.take(LayerPyramid.maxWords(capacity) + (long) tables.length * LayerPyramid.maxWords(1));
        // A slab that only measures hands out empty segments, and nothing will use its tables.
        if (slots.byteSize() > 0) {
            Arrays.setAll(layerBounds, group -> new LayerBounds());
            Arrays.setAll(tables, number -> new SortedTable(number, is3D, pyramids));
        }
    }

    /** The most buckets that a table of this many entries may have. */
    public static int maxBuckets(int entries) {
        return (int) (entries * BUCKETS_PER_ENTRY) + SPARE_BUCKETS;
    }

    /** Where a column of shapes begins, counted as {@link ShapeKind#columns} lists them. */
    public long column(int column) {
        return lowX + column * (lowY - lowX);
    }

    public long low(int axis) {
        return axis == 0 ? lowX : axis == 1 ? lowY : lowZ;
    }

    public long high(int axis) {
        return axis == 0 ? highX : axis == 1 ? highY : highZ;
    }

    /**
     * The offset in words from the low edges of a kind of entry to its high edges. It is 0 for points and balls, whose
     * two edges are the same.
     */
    public long toHighs(ShapeKind kind) {
        return kind == ShapeKind.BOXES ? highX - lowX : 0;
    }

    /** Slots in use, holes included. */
    public int end() {
        return tableCount == 0 ? 0 : tables[tableCount - 1].endSlot;
    }

    public int maxTablesPerGroup() {
        return entries.hasBodies ? 1 + 2 * MAX_TABLES_PER_KIND : 1;
    }

    /** Where the slots of a group begin, or would begin. */
    public int firstSlotOf(int group) {
        int number = tableCount;
        while (number > 0 && tables[number - 1].group >= group) {
            number--;
        }
        return number == 0 ? 0 : tables[number - 1].endSlot;
    }

    public int holes() {
        return holes;
    }

    public int start(int bucket) {
        return getInt(starts, bucket);
    }

    public int id(int slot) {
        return getInt(slots, slot);
    }

    public int layersAt(int slot) {
        return getInt(slots, layers + slot);
    }

    public float anchor(int slot, int axis) {
        return axis < 2 || is3D ? getFloat(slots, low(axis) + slot) : 0;
    }

    /** Loads the shape in a slot of a table. */
    public void loadShape(SortedTable table, int slot, Shape into) {
        float x = getFloat(slots, lowX + slot);
        float y = getFloat(slots, lowY + slot);
        float z = is3D ? getFloat(slots, lowZ + slot) : 0;
        into.setEdges(x, y, z, x, y, z);
        into.radius = table.kind == ShapeKind.BALLS ? getFloat(slots, radii + slot) : 0;
        if (table.kind == ShapeKind.BOXES) {
            into.highX = getFloat(slots, highX + slot);
            into.highY = getFloat(slots, highY + slot);
            into.highZ = is3D ? getFloat(slots, highZ + slot) : 0;
            if (into.extendsPastSeam()) { // Unwrapping rounded that edge, and Entries has the exact one.
                entries.loadShape(id(slot), into);
            }
        }
    }

    /** Sets a box to one that holds the anchors of a table's entries on a mask. */
    public void findAnchorsOn(SortedTable table, int layerMask, Box into) {
        if (table.bounds.isAllOn(layerMask)) {
            into.setEdges(table.bounds);
        } else {
            layerBounds[table.group].findAnchorsOn(layerMask, into);
            into.clip(table.bounds);
            if (!is3D) {
                into.setSide(2, 0, 0);
            }
        }
    }

    /** The number of the table that has a slot. */
    public int tableNumberOf(int slot) {
        int number = 0;
        while (slot >= tables[number].endSlot) {
            number++;
        }
        return number;
    }

    /**
     * Gives a slot a new shape and returns true, if the shape keeps its cell and kind and fits the table's bounds.
     * Otherwise it changes nothing.
     */
    public boolean replace(int slot, Shape shape) {
        SortedTable table = tables[tableNumberOf(slot)];
        if (!isInCell(table, slot, shape) || shape.kind() != table.kind || !table.bounds.encloses(shape)) {
            return false;
        }
        setFloat(slots, lowX + slot, shape.lowX);
        setFloat(slots, lowY + slot, shape.lowY);
        if (is3D) {
            setFloat(slots, lowZ + slot, shape.lowZ);
        }
        if (table.kind == ShapeKind.BOXES) {
            for (int axis = 0; axis < (is3D ? 3 : 2); axis++) {
                setFloat(slots, high(axis) + slot, shape.unwrappedHigh(axis));
            }
        } else if (table.kind == ShapeKind.BALLS) {
            setFloat(slots, radii + slot, shape.radius);
        }
        layerBounds[table.group].add(layersAt(slot), shape.lowX, shape.lowY, shape.lowZ);
        return true;
    }

    private boolean isInCell(SortedTable table, int slot, Shape shape) {
        CellMap cells = table.cellMap;
        return cells.x.areInOneCell(shape.lowX, getFloat(slots, lowX + slot))
                && cells.y.areInOneCell(shape.lowY, getFloat(slots, lowY + slot))
                && (!is3D || cells.z.areInOneCell(shape.lowZ, getFloat(slots, lowZ + slot)));
    }

    public void setLayers(int slot, int value) {
        SortedTable table = tables[tableNumberOf(slot)];
        setInt(slots, layers + slot, value);
        table.bounds.addLayers(value);
        layerBounds[table.group].add(value, anchor(slot, 0), anchor(slot, 1), anchor(slot, 2));
        table.pyramid.add(anchor(slot, 0), anchor(slot, 1), anchor(slot, 2), value);
    }

    public void vacate(int slot) {
        setInt(slots, slot, HOLE);
        setInt(slots, layers + slot, 0);
        setFloat(slots, lowX + slot, Float.NaN);
        holes++;
        SortedTable table = tables[tableNumberOf(slot)];
        if (++table.holes == table.size()) {
            table.bounds.layers = 0; // Every search skips a table whose layers miss its mask.
        }
    }

    /**
     * Begins to empty the table of a slot, if so few entries are left in it, beside its holes and the unsorted entries,
     * that they cost a query less on the chains than a search of the table does. One table is emptied at a time.
     */
    public void emptyIfMostlyHoles(int slot, int unsorted) {
        SortedTable table = tables[tableNumberOf(slot)];
        if (!isEmptyingTable() && table.size() - table.holes <= Math.min(table.holes, unsorted) / HOLES_PER_ENTRY) {
            emptyFrom = table.firstSlot;
            emptyEnd = table.endSlot;
        }
    }

    public boolean isEmptyingTable() {
        return emptyFrom < emptyEnd;
    }

    /**
     * Goes on to the next slot of the table being emptied. Returns its id, which the caller must take out, or
     * {@link #HOLE}.
     */
    public int nextToUnsort() {
        return id(emptyFrom++);
    }

    /** Drops the tables of the groups from one on. */
    public void dropGroups(int firstGroup) {
        for (; tableCount > 0 && tables[tableCount - 1].group >= firstGroup; tableCount--) {
            holes -= tables[tableCount - 1].holes;
            tables[tableCount - 1].holes = 0;
        }
        emptyEnd = Math.min(emptyEnd, end());
        for (int group = firstGroup; group < layerBounds.length; group++) {
            layerBounds[group].clear();
        }
    }

    void copyFrom(SortedSlots other) {
        dropGroups(0);
        tableCount = other.tableCount;
        holes = other.holes;
        emptyFrom = other.emptyFrom;
        emptyEnd = other.emptyEnd;
        for (int group = 0; group < layerBounds.length; group++) {
            layerBounds[group].add(other.layerBounds[group]);
        }
        long pyramidWords = 0;
        for (int number = 0; number < tableCount; number++) {
            SortedTable table = tables[number];
            table.copyState(other.tables[number]);
            Segments.copy(other.starts, starts, table.firstBucket, table.cellMap.buckets + 1L);
            pyramidWords += LayerPyramid.maxWords(table.size());
        }
        Segments.copy(other.pyramids, pyramids, 0, pyramidWords);
        for (long columnAt = 0; columnAt < slots.byteSize() / Integer.BYTES; columnAt += layers) {
            Segments.copy(other.slots, slots, columnAt, end());
        }
    }
}
