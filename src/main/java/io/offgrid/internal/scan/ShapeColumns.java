package io.offgrid.internal.scan;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Sorted entries copied to the heap, where a loop needs no checks of lifetime and the JIT may vectorize it. The values
 * are in the order of the slots' columns: the anchor, and then a radius or the high edges.
 */
public final class ShapeColumns {
    public final int[] ids;

    /** The slot of each entry. A pair cursor may turn these into {@linkplain CandidateBlock#isForPairs ranks}. */
    public final int[] ranks;

    public final float[][] values;

    // The values by name. In 2D the z columns are the y columns again.
    public final float[] xs;
    public final float[] ys;
    public final float[] zs;

    // These follow the kind of the entries. The high edges of points and balls are their anchors, and the radii mean
    // nothing unless hasRadii is true.
    public float[] highXs;
    public float[] highYs;
    public float[] highZs;
    public float[] radii;
    public boolean hasRadii;

    private final SortedSlots sorted;
    private final int dimensions;
    private ShapeKind kind;

    public ShapeColumns(Store store, int length) {
        sorted = store.sorted;
        dimensions = store.space.dimensions;
        ids = new int[length];
        ranks = new int[length];
        values = new float[store.entries.hasBodies ? 2 * dimensions : dimensions][length];
        xs = values[0];
        ys = values[1];
        zs = values[dimensions - 1];
        setKind(ShapeKind.POINTS);
    }

    /** Points the named columns at the values of one kind of entry. */
    public void setKind(ShapeKind kind) {
        if (this.kind != kind) {
            this.kind = kind;
            int firstHigh = kind == ShapeKind.BOXES ? dimensions : 0;
            highXs = values[firstHigh];
            highYs = values[firstHigh + 1];
            highZs = values[firstHigh + dimensions - 1];
            hasRadii = kind == ShapeKind.BALLS;
            radii = values[hasRadii ? dimensions : 0];
        }
    }

    /** Copies consecutive slots of a table to an index. */
    public void copy(SortedTable table, int firstSlot, int count, int at) {
        Segments.read(sorted.slots, firstSlot, ids, at, count);
        for (int column = 0; column < table.kind.columns(dimensions); column++) {
            Segments.read(sorted.slots, sorted.column(column) + firstSlot, values[column], at, count);
        }
    }

    /** Notes that the entries from an index on came from consecutive slots. */
    public void numberFrom(int firstSlot, int count, int at) {
        int offset = firstSlot - at;
        for (int i = at; i < at + count; i++) {
            ranks[i] = offset + i;
        }
    }

    /** Copies the slots that {@link #ranks} lists between two indexes. */
    public void gather(SortedTable table, int from, int end) {
        for (int i = from; i < end; i++) {
            ids[i] = sorted.id(ranks[i]);
        }
        for (int column = 0; column < table.kind.columns(dimensions); column++) {
            float[] into = values[column];
            long first = sorted.column(column);
            for (int i = from; i < end; i++) {
                into[i] = Segments.getFloat(sorted.slots, first + ranks[i]);
            }
        }
    }
}
