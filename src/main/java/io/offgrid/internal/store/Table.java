package io.offgrid.internal.store;

import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.Kind;
import io.offgrid.internal.geometry.Lattice;
import java.lang.foreign.MemorySegment;

/** The sorted entries of one kind and like size. Each has one slot, in the bucket of its anchor. */
public final class Table extends Part {
    public final Pyramid pyramid;

    public Kind kind = Kind.POINTS;
    public int firstSlot;
    public int endSlot;

    /** Where its buckets begin in {@link Runs#starts}. */
    public int firstBucket;

    public float spacing;

    Table(boolean is3D, MemorySegment pyramidWords) {
        super(new Lattice(is3D));
        pyramid = new Pyramid(lattice, pyramidWords);
    }

    /** In a direct table, the bucket of the first of some cells. */
    public int firstBucketOf(CellBox cells) {
        return firstBucket + lattice.row(cells.firstY, cells.firstZ) + cells.firstX;
    }

    @Override
    public int scanLength() {
        return endSlot - firstSlot;
    }

    @Override
    public float spacing() {
        return spacing;
    }

    void copyState(Table other) {
        lattice.copyFrom(other.lattice);
        envelope.copyFrom(other.envelope);
        pyramid.copyState(other.pyramid);
        kind = other.kind;
        firstSlot = other.firstSlot;
        endSlot = other.endSlot;
        firstBucket = other.firstBucket;
        spacing = other.spacing;
    }
}
