package io.offgrid.internal.write;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.base.Extremes;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.sort.IdBatch;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;
import java.util.Arrays;

/**
 * A few hundred input rows from the caller's columns, copied out so that one loop serves arrays and every kind of
 * segment.
 */
final class InputBatch {
    final int[] ids;
    final int[] layers;
    int count;

    private final Space space;
    private final Entries entries;
    private final IdBatch target;
    private final ChangedRows changedRows;
    private final CheckedShape input;

    /** In the order of the caller's columns. */
    private final float[][] values;

    private final float[] scratch;
    private final Extremes extremes;
    /** Stands in for the values in a grid in double, and is otherwise null. */
    private final DoubleRows doubles;

    private int firstRow;

    InputBatch(Store store, IdBatch target) {
        this.target = target;
        changedRows = new ChangedRows(store, target);
        space = store.space;
        entries = store.entries;
        input = new CheckedShape(space);
        doubles = space.isDouble ? new DoubleRows(store, target) : null;
        extremes = target.extremes;
        ids = target.ids;
        layers = target.spareInts;
        scratch = target.spareFloats;
        values = new float[entries.hasBodies ? 2 * space.dimensions : space.dimensions][];
        Arrays.setAll(values, column -> column < space.dimensions ? target.floats[column] : new float[target.size]);
    }

    /** Reads the ids and layers of as many input rows as fit, if the caller gave such columns. */
    void readKeys(InputColumns rows, int firstRow, int endRow) {
        this.firstRow = firstRow;
        count = Math.min(target.size, endRow - firstRow);
        if (rows.ids != null) {
            rows.ids.read(firstRow, ids, count);
        }
        if (rows.layers != null) {
            rows.layers.read(firstRow, layers, count);
        }
    }

    int id(InputColumns rows, int i) {
        return rows.ids == null ? firstRow + i : ids[i];
    }

    boolean isSkipped(InputColumns rows, int i) {
        return rows.layers != null && layers[i] == 0;
    }

    /**
     * Reads as many input rows as fit. Those with layers 0 are skipped and may hold anything, so they are read as
     * zeros.
     */
    void read(InputColumns rows, int firstRow, int endRow) {
        readKeys(rows, firstRow, endRow);
        if (doubles != null) {
            doubles.read(rows, firstRow, count, layers);
            return;
        }
        for (int column = 0; column < rows.values.length; column++) {
            rows.values[column].read(firstRow, values[column], count);
        }
        for (int i = 0; rows.layers != null && i < count; i++) {
            for (int column = 0; layers[i] == 0 && column < rows.values.length; column++) {
                values[column][i] = 0;
            }
        }
    }

    /** Throws for the first row that cannot be stored. */
    void check(InputColumns rows) {
        if (doubles != null ? doubles.areValidPoints(rows.kind, count) : isPlainlyValid(rows)) {
            return;
        }
        for (int i = 0; i < count; i++) {
            try {
                checkRow(rows.kind, i);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("in row " + (firstRow + i) + ", " + e.getMessage(), e);
            }
        }
    }

    /**
     * Applies the rules of {@link CheckedShape} a column at a time, which is fast but cannot tell which input row is
     * bad.
     */
    private boolean isPlainlyValid(InputColumns rows) {
        // If the sizes of a row's values add up to a storable number, each is storable. One NaN makes the sum NaN.
        Arrays.fill(scratch, 0, count, 0);
        for (int column = 0; column < rows.values.length; column++) {
            float[] added = values[column];
            for (int i = 0; i < count; i++) {
                scratch[i] += Math.abs(added[i]);
            }
        }
        boolean isValid = extremes.of(scratch, count).areWithin(0, Checks.MAX_COORDINATE);
        if (rows.kind == ShapeKind.BALLS) {
            isValid &= extremes.of(values[space.dimensions], count).areWithin(0, space.shortestPeriod / 2);
        }
        for (int axis = 0; rows.kind == ShapeKind.BOXES && axis < space.dimensions; axis++) {
            float[] min = values[axis];
            float[] max = values[space.dimensions + axis];
            for (int i = 0; i < count; i++) {
                scratch[i] = max[i] - min[i];
            }
            isValid &= extremes.of(scratch, count).areWithin(0, space.metric(axis).period);
        }
        return isValid;
    }

    private void checkRow(ShapeKind kind, int i) {
        if (doubles != null) {
            doubles.checkRow(kind, i);
            return;
        }
        float x = values[0][i];
        float y = values[1][i];
        float z = space.is3D ? values[2][i] : 0;
        int rest = space.dimensions;
        if (kind == ShapeKind.BOXES) {
            input.setBox(x, y, z, values[rest][i], values[rest + 1][i], space.is3D ? values[rest + 2][i] : 0);
        } else {
            input.setBall(x, y, z, kind == ShapeKind.BALLS ? values[rest][i] : 0);
        }
    }

    /**
     * Stores the checked input rows by id. Without an id column, skipped ones are stored too, which is harmless because
     * their ids are absent.
     */
    void store(InputColumns rows, boolean keepsLayers) {
        if (rows.ids == null) {
            target.setConsecutive(firstRow, count);
        } else {
            target.setListed(rows.layers == null ? count : dropSkipped(rows));
        }
        changedRows.start();
        if (rows.layers == null && !keepsLayers) {
            Arrays.fill(layers, 0, count, Entries.DEFAULT_LAYERS);
        }
        if (rows.layers != null || !keepsLayers) {
            changedRows.write(entries.layers, layers);
        }
        if (doubles != null) {
            doubles.store(rows.kind, changedRows);
        } else {
            storeShapes(rows);
        }
        changedRows.finish();
    }

    private void storeShapes(InputColumns rows) {
        for (int axis = 0; axis < space.dimensions; axis++) {
            if (rows.kind == ShapeKind.BOXES) {
                storeSides(axis, values[axis], values[space.dimensions + axis]);
            } else {
                storeCenters(axis, values[axis]);
            }
        }
        if (entries.hasBodies) {
            changedRows.write(entries.radii, rows.kind == ShapeKind.BALLS ? values[space.dimensions] : zeros());
        }
    }

    private int dropSkipped(InputColumns rows) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (layers[i] != 0) {
                for (int column = 0; column < rows.values.length; column++) {
                    values[column][kept] = values[column][i];
                }
                if (doubles != null) {
                    doubles.moveRow(i, kept);
                }
                ids[kept] = ids[i];
                layers[kept++] = layers[i];
            }
        }
        return kept;
    }

    private float[] zeros() {
        Arrays.fill(scratch, 0, count, 0);
        return scratch;
    }

    private void storeCenters(int axis, float[] centers) {
        space.metric(axis).wrapAll(centers, count);
        changedRows.write(entries.lows[axis], centers); // Without bodies, this column is that of the centers.
        if (entries.hasBodies) {
            changedRows.write(entries.highs[axis], centers);
            target.write(entries.centers[axis], centers);
            target.write(entries.halfSizes[axis], zeros());
        }
    }

    private void storeSides(int axis, float[] min, float[] max) {
        AxisMetric metric = space.metric(axis);
        for (int i = 0; i < count; i++) {
            scratch[i] = CheckedShape.half(min[i], max[i]);
        }
        target.write(entries.halfSizes[axis], scratch);
        for (int i = 0; i < count; i++) {
            scratch[i] = CheckedShape.middle(min[i], max[i]);
            min[i] = CheckedShape.lowEdge(min[i]);
        }
        metric.wrapAll(scratch, count);
        target.write(entries.centers[axis], scratch);
        for (int i = 0; metric.wraps && i < count; i++) {
            float start = metric.arcStart(min[i], max[i]);
            max[i] = metric.arcEnd(min[i], max[i]);
            min[i] = start;
        }
        changedRows.write(entries.lows[axis], min);
        changedRows.write(entries.highs[axis], max);
    }
}
