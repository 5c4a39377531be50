package io.offgrid.internal.scan;

import io.offgrid.internal.base.Segments;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import java.util.Arrays;

/** The shapes that one call of a kernel tests entries against, and the rules that they share. */
public final class Probes {
    /** The scalar kernels keep a probe's index above a slot's 27 bits. */
    public static final int MAX = 32;

    /** Adding it changes no float, not even -0. */
    public static final float NO_SHIFT = -0f;

    // Where each column begins in the values.
    public static final int LOW_X = 0;
    public static final int LOW_Y = MAX;
    public static final int LOW_Z = 2 * MAX;
    public static final int RADIUS = 3 * MAX;
    public static final int HIGH_X = 4 * MAX;
    public static final int HIGH_Y = 5 * MAX;
    public static final int HIGH_Z = 6 * MAX;

    /** One array, so that a scan needs one register for it. */
    public final float[] values = new float[7 * MAX];

    /** The entry that each probe stands for, where hits have owners. */
    public final int[] ids = new int[MAX];

    /** How far apart a match may be: the shapes, or in an overlap test each pair of edges. */
    public float distance;

    /** Whether the next two apply. */
    public boolean isFiltered;

    public int layerMask;
    public int excluded = SortedSlots.HOLE;

    // What the kernels for round shapes add to each direct offset, to measure across a seam.
    public float shiftX = NO_SHIFT;
    public float shiftY = NO_SHIFT;
    public float shiftZ = NO_SHIFT;

    /** Makes the entries in consecutive slots of a table the probes. */
    public void load(SortedSlots sorted, SortedTable table, int slot, int count) {
        Segments.read(sorted.slots, slot, ids, 0, count);
        for (int axis = 0; axis < (sorted.is3D ? 3 : 2); axis++) {
            long lows = sorted.low(axis) + slot;
            Segments.read(sorted.slots, lows, values, low(axis), count);
            Segments.read(sorted.slots, lows + sorted.toHighs(table), values, high(axis), count);
        }
        if (table.kind == ShapeKind.BALLS) {
            Segments.read(sorted.slots, sorted.radii + slot, values, RADIUS, count);
        } else {
            Arrays.fill(values, RADIUS, RADIUS + MAX, 0);
        }
    }

    public static int low(int axis) {
        return LOW_X + axis * MAX;
    }

    public static int high(int axis) {
        return HIGH_X + axis * MAX;
    }

    public void setShifts(float x, float y, float z) {
        shiftX = x;
        shiftY = y;
        shiftZ = z;
    }

    /** Moves the first probes instead, with some rounding, for the kernels that take no shifts. */
    public void applyShifts(int count) {
        for (int axis = 0; axis < 3; axis++) {
            float shift = axis == 0 ? shiftX : axis == 1 ? shiftY : shiftZ;
            for (int probe = 0; probe < count; probe++) {
                values[low(axis) + probe] -= shift;
                values[high(axis) + probe] -= shift;
            }
        }
        setShifts(NO_SHIFT, NO_SHIFT, NO_SHIFT);
    }
}
