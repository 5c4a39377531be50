package io.offgrid.internal.write;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Entries;
import java.util.Arrays;

/** A few hundred rows of the caller's columns, copied out so that one loop serves arrays and every kind of segment. */
final class RowBatch {
    static final int SIZE = SortBatch.SIZE;

    final int[] ids = new int[SIZE];
    final int[] layers = new int[SIZE];
    /** In the order of the table's values. */
    final float[][] values;

    final BodyInput body;
    int firstRow;
    int count;

    private final boolean is3D;
    private Table.Kind kind = Table.Kind.POINTS;

    RowBatch(Space space, boolean allowsBodies) {
        is3D = space.is3D;
        values = new float[allowsBodies ? 2 * space.dimensions : space.dimensions][SIZE];
        body = new BodyInput(space);
    }

    /** Reads the ids and layers of the rows from {@code firstRow}, as many as fit before {@code endRow}. */
    void readKeys(Table columns, int firstRow, int endRow) {
        this.firstRow = firstRow;
        count = Math.min(SIZE, endRow - firstRow);
        if (columns.ids != null) {
            columns.ids.read(firstRow, ids, count);
        } else {
            for (int i = 0; i < count; i++) {
                ids[i] = firstRow + i;
            }
        }
        if (columns.layers != null) {
            columns.layers.read(firstRow, layers, count);
        } else {
            Arrays.fill(layers, 0, count, Entries.DEFAULT_LAYERS);
        }
    }

    void read(Table columns, int firstRow, int endRow) {
        readKeys(columns, firstRow, endRow);
        kind = columns.kind;
        for (int column = 0; column < columns.values.length; column++) {
            columns.values[column].read(firstRow, values[column], count);
        }
    }

    boolean isSkipped(int i) {
        return layers[i] == 0;
    }

    /** Throws for the first row that cannot be stored. Skipped rows may hold anything. */
    void check() {
        if (kind == Table.Kind.POINTS && allStorable(0) && allStorable(1) && (!is3D || allStorable(2))) {
            return;
        }
        for (int i = 0; i < count; i++) {
            try {
                if (!isSkipped(i)) {
                    loadBody(i);
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("in row " + (firstRow + i) + ", " + e.getMessage(), e);
            }
        }
    }

    /** The maximum of floats is NaN if any is, and this loop vectorizes. */
    private boolean allStorable(int column) {
        float[] coordinates = values[column];
        float largest = 0;
        for (int i = 0; i < count; i++) {
            largest = Math.max(largest, Math.abs(coordinates[i]));
        }
        return Checks.isStorable(largest);
    }

    /** Checks a row and leaves it in {@link #body}. */
    void loadBody(int i) {
        float x = values[0][i];
        float y = values[1][i];
        float z = is3D ? values[2][i] : 0;
        int rest = is3D ? 3 : 2;
        if (kind == Table.Kind.BOXES) {
            body.setBox(x, y, z, values[rest][i], values[rest + 1][i], is3D ? values[rest + 2][i] : 0);
        } else {
            body.setBall(x, y, z, kind == Table.Kind.BALLS ? values[rest][i] : 0);
        }
    }
}
