package io.offgrid.internal.write;

import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.Kind;
import io.offgrid.internal.geometry.Lattice;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Runs;
import io.offgrid.internal.store.Table;
import java.util.Arrays;

/**
 * Chooses a table's cells, so that its buckets follow the live entries and not the capacity or the axes.
 *
 * <p>Rows are as high as the grid's cells where that fits. Spare buckets make cells narrower along x, which costs a
 * query nothing and trims its rows. Sparse entries get larger cells; if that leaves them crowded, the sort tries again
 * without the outliers, and then with hashing.
 */
final class TablePlan {
    /** The ways to lay a table out, in the order tried. */
    enum Attempt {
        WHOLE,
        TRIMMED,
        HASHED
    }

    private static final double ENTRIES_PER_BUCKET = 1.5;

    /** With more entries per cell than this, the grid's cells are too large to serve as rows. */
    private static final int MAX_LOAD = 64;

    /** About the most that an entry measures, by axis. */
    final double[] extents = new double[3];

    Kind kind = Kind.POINTS;
    int entries;
    Table table;
    Attempt attempt = Attempt.WHOLE;

    /** Whether the cells are larger than wanted. */
    boolean isCoarse;

    private final Space space;
    private final double[] widths = new double[3];

    TablePlan(Space space) {
        this.space = space;
    }

    void reset(Kind kind) {
        this.kind = kind;
        entries = 0;
        Arrays.fill(extents, 0);
    }

    /** A bucket per cell of a box. Anchors outside it go to the cells at its edge. */
    void mapDirectly(Box box, Attempt attempt) {
        this.attempt = attempt;
        setWantedWidths();
        int most = Runs.maxBuckets(entries);
        isCoarse = cells(box) > most;
        if (entries > MAX_LOAD * cells(box)) {
            scaleWidths(1 / Math.ceil(root(entries / (MAX_LOAD / 2.0 * cells(box)), space.dimensions)));
        }
        while (cells(box) > most) {
            scaleWidths(Math.max(1.05, root(cells(box) / most, longAxes(box))));
        }
        double side = widths[0];
        table.spacing = (float) (side * root(cells(box) / entries, longAxes(box)));
        widths[0] /= Math.max(1, Math.floor(entries / ENTRIES_PER_BUCKET / cells(box)));
        if (cells(box) > most) {
            widths[0] = side;
        }
        Lattice lattice = table.lattice;
        for (int axis = 0; axis < space.dimensions; axis++) {
            lattice.along(axis).setFinite(firstEdge(box, axis), widths[axis], (int) cells(box, axis));
        }
        lattice.mapDirectly();
    }

    void hash(Box anchors) {
        attempt = Attempt.HASHED;
        isCoarse = false;
        setWantedWidths();
        for (int axis = 0; axis < space.dimensions; axis++) {
            table.lattice.along(axis).setEndless(widths[axis], anchors.low(axis), anchors.high(axis));
        }
        table.lattice.hashInto(Runs.maxBuckets(entries));
        table.spacing = (float) widths[0] / 2;
    }

    private void setWantedWidths() {
        for (int axis = 0; axis < space.dimensions; axis++) {
            widths[axis] = Math.max(space.cellSize, extents[axis] / 2);
        }
    }

    private void scaleWidths(double factor) {
        for (int axis = 0; axis < space.dimensions; axis++) {
            widths[axis] *= factor;
        }
    }

    /** Square and cube roots that are the same on every machine, as the order of hits must be. */
    private static double root(double value, int degree) {
        if (degree < 3) {
            return degree == 2 ? Math.sqrt(value) : value;
        }
        double root = Math.sqrt(Math.sqrt(value));
        for (int step = 0; step < 4; step++) {
            root = Math.sqrt(Math.sqrt(value * root));
        }
        return root;
    }

    private int longAxes(Box box) {
        int count = 0;
        for (int axis = 0; axis < space.dimensions; axis++) {
            count += (double) box.high(axis) - box.low(axis) > widths[axis] ? 1 : 0;
        }
        return count;
    }

    /** Cells line up with those that users see, so that a world of tiles fills them evenly. */
    private double firstEdge(Box box, int axis) {
        double origin = space.tiles(axis).origin;
        return Math.min(box.low(axis), origin + Math.floor((box.low(axis) - origin) / widths[axis]) * widths[axis]);
    }

    private double cells(Box box, int axis) {
        return Math.floor((box.high(axis) - firstEdge(box, axis)) / widths[axis]) + 1;
    }

    private double cells(Box box) {
        return cells(box, 0) * cells(box, 1) * (space.is3D ? cells(box, 2) : 1);
    }
}
