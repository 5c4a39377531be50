package io.offgrid.internal.kernel;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.Projection;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * Sorted entries copied to the heap, where a loop needs no checks of lifetime and the JIT may vectorize it. The values
 * are in the order of the slots' columns: the anchor, and then a radius or the high edges.
 */
public final class ShapeColumns {
    public final int[] ids;

    /** The slot of each entry. It is null unless they are subjects. */
    public final int[] slots;

    /** The shapes, by column and then by entry. */
    public final float[][] values;

    // The values by name. In 2D the z columns are the y columns again.
    public final float[] xs;
    public final float[] ys;
    public final float[] zs;

    // These follow the kind of the entries. The high edges of points and balls are their anchors, and only balls have a
    // radius other than 0, apart from {@link #padRadii}.
    public float[] highXs;
    public float[] highYs;
    public float[] highZs;
    public float[] radii;

    /** The radii of points and boxes. */
    private final float[] paddings;

    private final SortedSlots sorted;
    private final int dimensions;
    private ShapeKind kind;

    /**
     * Makes columns for subjects, which may be of any kind that the grid allows, or for candidates, which are points.
     */
    public ShapeColumns(Store store, int length, boolean areSubjects) {
        sorted = store.sorted;
        dimensions = store.space.dimensions;
        ids = new int[length];
        slots = areSubjects ? new int[length] : null;
        paddings = areSubjects ? new float[length] : null;
        values = new float[areSubjects && store.entries.hasBodies ? 2 * dimensions : dimensions][length];
        xs = values[0];
        ys = values[1];
        zs = values[dimensions - 1];
        setKind(ShapeKind.POINTS);
    }

    /** Points the named columns at the values of one kind of entry. */
    public void setKind(ShapeKind kind) {
        if (this.kind != kind) {
            this.kind = kind;
            highXs = highs(0);
            highYs = highs(1);
            highZs = highs(dimensions - 1);
            radii = kind == ShapeKind.BALLS ? values[dimensions] : paddings;
        }
    }

    /** The high edges along an axis. Those of points and balls are their anchors. */
    public float[] highs(int axis) {
        return values[kind == ShapeKind.BOXES ? dimensions + axis : axis];
    }

    /**
     * In a grid in double, gives each point or box its rounding error as a radius. That of a ball includes it already.
     */
    public void padRadii(Projection projection, int count) {
        Arrays.fill(paddings, 0, count, 0);
        for (int axis = 0; axis < dimensions; axis++) {
            float[] lows = values[axis];
            float[] highs = highs(axis);
            for (int i = 0; i < count; i++) {
                paddings[i] += Math.max(Math.abs(lows[i]), Math.abs(highs[i]));
            }
        }
        for (int i = 0; i < count; i++) {
            paddings[i] = projection.errorAt(paddings[i]);
        }
    }

    /** Copies consecutive slots of a table to an index. */
    public void copy(SortedTable table, int firstSlot, int count, int at) {
        Segments.read(sorted.slots, firstSlot, ids, at, count);
        for (int column = 0; column < table.kind.columns(dimensions); column++) {
            Segments.read(sorted.slots, sorted.column(column) + firstSlot, values[column], at, count);
        }
    }

    /** Fills the first {@link #slots} with consecutive slots. */
    public void numberFrom(int firstSlot, int count) {
        for (int i = 0; i < count; i++) {
            slots[i] = firstSlot + i;
        }
    }

    /** Copies some listed slots of a table to an index. */
    public void gather(SortedTable table, int[] listed, int count, int at) {
        for (int i = 0; i < count; i++) {
            ids[at + i] = sorted.id(listed[i]);
        }
        for (int column = 0; column < table.kind.columns(dimensions); column++) {
            float[] into = values[column];
            long first = sorted.column(column);
            for (int i = 0; i < count; i++) {
                into[at + i] = Segments.getFloat(sorted.slots, first + listed[i]);
            }
        }
    }
}
