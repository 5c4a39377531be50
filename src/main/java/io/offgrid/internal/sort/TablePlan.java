package io.offgrid.internal.sort;

import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.CellMap;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import java.util.Arrays;

/**
 * Chooses a table's cells, so that its buckets follow the live entries and not the capacity or the axes.
 *
 * <p>Rows are as high as the grid's cells where that fits. Spare buckets make cells narrower along x, which costs a
 * query nothing and trims its rows. Sparse entries get larger cells; if that overloads the buckets, the sort tries
 * again without the outliers, and then with hashing. Cells far too large for the entries are made smaller.
 */
final class TablePlan {
    /** The ways to lay a table out, in the order tried. */
    private enum Attempt {
        WHOLE,
        TRIMMED,
        HASHED
    }

    private static final double ENTRIES_PER_BUCKET = 1.5;

    /** With more entries per cell than this, the grid's cells are too large to serve as rows. */
    private static final int MAX_LOAD = 64;

    /** With fewer entries per cell than this, a hashed table tries larger cells. */
    private static final double MIN_LOAD = 1 / 32.0;

    /** Trimming that keeps more than this share of the cells is not worth a try. */
    private static final double MAX_KEPT = 0.8;

    /** About the most that an entry measures, by axis. */
    final double[] extents = new double[3];

    ShapeKind kind = ShapeKind.POINTS;
    int entries;
    SortedTable table;

    /** Whether the sort must check the buckets' loads after counting, and call {@link #retry} if they are too high. */
    boolean isTentative;

    private final Space space;
    private final double[] widths = new double[3];
    private Attempt attempt = Attempt.WHOLE;

    /** The height of the rows at the first attempt. */
    private double firstWidth;

    TablePlan(Space space) {
        this.space = space;
    }

    void reset(ShapeKind kind) {
        this.kind = kind;
        entries = 0;
        Arrays.fill(extents, 0);
    }

    /** Makes the first attempt, with cells over the box around all anchors. */
    void start(Box anchors) {
        attempt = Attempt.WHOLE;
        mapDirectly(anchors);
        firstWidth = widths[1];
    }

    /**
     * Replaces cells whose buckets turned out overloaded. The sort's count pass must have left each entry's bucket in
     * {@code Entries.locations}.
     */
    void retry(Box anchors, DensitySample sample) {
        sample.sample(table);
        Box trimmed = sample.within(anchors);
        setWantedWidths();
        if (attempt == Attempt.WHOLE && cells(trimmed) <= MAX_KEPT * cells(anchors)) {
            attempt = Attempt.TRIMMED;
            mapDirectly(trimmed);
            isTentative = true; // what was trimmed off may overload the edge cells
        } else {
            attempt = Attempt.HASHED;
            hash(anchors, entries * sample.shareIn(widths));
        }
    }

    /** A bucket per cell of a box. Anchors outside it go to the cells at its edge. */
    private void mapDirectly(Box box) {
        setWantedWidths();
        int most = SortedSlots.maxBuckets(entries);
        isTentative = cells(box) > most;
        while (entries > MAX_LOAD * cells(box) && hasSize(box)) {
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
        CellMap cellMap = table.cellMap;
        for (int axis = 0; axis < space.dimensions; axis++) {
            cellMap.along(axis).setFinite(firstEdge(box, axis), widths[axis], (int) cells(box, axis));
        }
        cellMap.mapDirectly();
    }

    private static boolean hasSize(Box box) {
        return box.lowX < box.highX || box.lowY < box.highY || box.lowZ < box.highZ;
    }

    /**
     * Maps the cells to hashed buckets. {@code load} estimates the entries per cell of the wanted size, or is 0 if
     * unknown.
     */
    private void hash(Box anchors, double load) {
        double growth = load > 0 && load < MIN_LOAD ? root(1 / load, space.dimensions) : 1;
        // If the sample asks for cells about as large as those that failed the first attempt, it has missed the
        // clusters, and is ignored.
        scaleWidths(growth * widths[1] < firstWidth / 2 ? growth : 1);
        isTentative = false;
        for (int axis = 0; axis < space.dimensions; axis++) {
            table.cellMap.along(axis).setEndless(widths[axis], anchors.low(axis), anchors.high(axis), space.isDouble);
        }
        table.cellMap.hashInto(SortedSlots.maxBuckets(entries));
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
        for (int iteration = 0; iteration < 4; iteration++) {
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

    /** Cells line up with those that users see, so that entries placed one to a cell fill them evenly. */
    private double firstEdge(Box box, int axis) {
        double origin = space.indexCells(axis).origin;
        return Math.min(box.low(axis), origin + Math.floor((box.low(axis) - origin) / widths[axis]) * widths[axis]);
    }

    private double cells(Box box, int axis) {
        return Math.floor((box.high(axis) - firstEdge(box, axis)) / widths[axis]) + 1;
    }

    private double cells(Box box) {
        return cells(box, 0) * cells(box, 1) * (space.is3D ? cells(box, 2) : 1);
    }
}
