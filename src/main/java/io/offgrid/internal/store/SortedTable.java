package io.offgrid.internal.store;

import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.ShapeKind;
import java.lang.foreign.MemorySegment;

/** The sorted entries of one kind and of similar size. Each has one slot, in the bucket of its anchor. */
public final class SortedTable extends Index {
    /** Its position in {@link SortedSlots#tables}. */
    public final int number;

    public final LayerPyramid pyramid;

    public ShapeKind kind = ShapeKind.POINTS;

    /** The {@linkplain LayerGroups group} of its entries. */
    public int group;

    /** How many of its slots are holes. */
    int holes;

    public int firstSlot;
    public int endSlot;

    /** Where its buckets begin in {@link SortedSlots#starts}. */
    public int firstBucket;

    /** About how far apart its entries are where there are any. */
    public float spacing;

    SortedTable(int number, boolean is3D, MemorySegment pyramidWords) {
        super(new CellMap(is3D));
        this.number = number;
        pyramid = new LayerPyramid(cellMap, pyramidWords);
    }

    @Override
    public int size() {
        return endSlot - firstSlot;
    }

    void copyState(SortedTable other) {
        cellMap.copyFrom(other.cellMap);
        bounds.copyFrom(other.bounds);
        pyramid.copyState(other.pyramid);
        kind = other.kind;
        group = other.group;
        holes = other.holes;
        firstSlot = other.firstSlot;
        endSlot = other.endSlot;
        firstBucket = other.firstBucket;
        spacing = other.spacing;
    }
}
