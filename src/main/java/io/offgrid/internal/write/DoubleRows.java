package io.offgrid.internal.write;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.WorldAxis;
import io.offgrid.internal.sort.IdBatch;
import io.offgrid.internal.store.Store;
import io.offgrid.internal.store.WorldEntries;

/**
 * The shapes of an {@link InputBatch} in a grid in double. It writes only the records; the sort fills the index from
 * them.
 */
final class DoubleRows {
    private final Space space;
    private final WorldEntries world;
    private final boolean hasBodies;
    private final IdBatch target;
    private final CheckedDoubleShape input;

    /** In the order of the caller's columns. */
    private final double[][] values;

    DoubleRows(Store store, IdBatch target) {
        this.target = target;
        space = store.space;
        world = store.world;
        hasBodies = store.entries.hasBodies;
        input = new CheckedDoubleShape(store);
        values = new double[hasBodies ? 2 * space.dimensions : space.dimensions][target.size];
    }

    /** Reads some rows. If there is a column of layers, those with layers 0 are read as zeros. */
    void read(InputColumns rows, int firstRow, int count, int[] layers) {
        for (int column = 0; column < rows.values.length; column++) {
            double[] into = values[column];
            rows.values[column].read(firstRow, into, count, target.spareFloats);
            for (int i = 0; rows.layers != null && i < count; i++) {
                into[i] = layers[i] == 0 ? 0 : into[i];
            }
        }
    }

    /** Whether all rows are points that can be stored. Other shapes are checked one by one. */
    boolean areValidPoints(ShapeKind kind, int count) {
        for (int axis = 0; kind == ShapeKind.POINTS && axis < space.dimensions; axis++) {
            double[] coordinates = values[axis];
            for (int i = 0; i < count; i++) {
                if (!Checks.isStorable(coordinates[i])) {
                    return false;
                }
            }
        }
        return kind == ShapeKind.POINTS;
    }

    /** Throws if a row cannot be stored, and otherwise leaves it in {@link #input}. */
    void checkRow(ShapeKind kind, int i) {
        double z = space.is3D ? values[2][i] : 0;
        int rest = space.dimensions;
        if (kind == ShapeKind.BOXES) {
            input.setBox(
                    values[0][i],
                    values[1][i],
                    z,
                    values[rest][i],
                    values[rest + 1][i],
                    space.is3D ? values[rest + 2][i] : 0);
        } else {
            input.setBall(values[0][i], values[1][i], z, kind == ShapeKind.BALLS ? values[rest][i] : 0);
        }
    }

    void moveRow(int from, int to) {
        for (double[] column : values) {
            column[to] = column[from];
        }
    }

    /** Stores the checked rows under the ids of the target batch. */
    void store(ShapeKind kind, ChangedRows changed) {
        if (hasBodies) {
            for (int i = 0; i < target.count; i++) {
                checkRow(kind, i);
                changed.note(i, input.store(target.id(i)));
            }
        } else {
            for (int axis = 0; axis < space.dimensions; axis++) {
                storePoints(axis, values[axis], changed);
            }
        }
    }

    private void storePoints(int axis, double[] coordinates, ChangedRows changed) {
        WorldAxis along = space.world(axis);
        for (int i = 0; i < target.count; i++) {
            double image = along.image(coordinates[i]);
            changed.note(i, world.setSide(target.id(i), axis, image, image, image, 0));
        }
    }
}
