package io.offgrid.internal.scan;

import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.CellAxis;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.store.LayerPyramid;
import io.offgrid.internal.store.SortedSlots;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * A depth-first walk of a table's pyramid, as of a kd-tree. It gives the small boxes of cells whose entries may lie in
 * a {@link Region} and on a layer mask, and of two halves it takes the one of lower rank first.
 */
final class PyramidWalk {
    /**
     * A box takes this many values on each stack: its first cells, last cells and level on one, and its low bounds,
     * high bounds and rank on the other.
     */
    private static final int STRIDE = 7;

    private static final int LEVEL_OR_RANK = STRIDE - 1;

    /** The current box. */
    final CellBox cells = new CellBox();

    /** Whether the region holds all of the current box. */
    boolean isInside;

    private final int dimensions;
    private final SortedSlots sorted;
    private final Box anchors = new Box();

    // The box being halved, by axis: its cells, and bounds on the shapes of the entries that are anchored in them.
    private final int[] first = new int[3];
    private final int[] last = new int[3];
    private final double[] low = new double[3];
    private final double[] high = new double[3];

    // The stack of boxes that wait for their turn.
    private final int[] stackedCells;
    private final double[] stackedBounds;
    private int stackTop;

    private SortedTable table;
    private LayerPyramid pyramid;
    private int layerMask;

    PyramidWalk(Store store) {
        dimensions = store.space.dimensions;
        sorted = store.sorted;
        int levels = sorted.tables[0].pyramid.maxLevels();
        stackedCells = new int[levels * STRIDE];
        stackedBounds = new double[levels * STRIDE];
    }

    /** Goes to before the first box within some cells. */
    void start(SortedTable table, CellBox root, int layerMask, Region region) {
        this.table = table;
        this.layerMask = layerMask;
        pyramid = table.pyramid;
        EntryBounds bounds = table.bounds;
        sorted.findAnchorsOn(table, layerMask, anchors);
        for (int axis = 0; axis < dimensions; axis++) {
            CellAxis along = table.cellMap.along(axis);
            first[axis] = root.first(axis);
            last[axis] = root.last(axis);
            low[axis] = anchors.low(axis) - (double) bounds.radius;
            high[axis] = (double) anchors.high(axis) + bounds.size(axis) + bounds.radius;
            low[axis] = first[axis] > along.first ? lowFrom(axis, first[axis]) : low[axis];
            high[axis] = last[axis] < along.last ? highUpTo(axis, last[axis]) : high[axis];
        }
        stackTop = 0;
        push(pyramid.top(), region.rank(low, high));
    }

    /** The low bound that the box would have if it began at a cell. */
    private double lowFrom(int axis, int cell) {
        double bound = table.cellMap.along(axis).below(cell) - table.bounds.radius;
        return bound > low[axis] ? bound : low[axis];
    }

    /** The high bound that the box would have if it ended at a cell. */
    private double highUpTo(int axis, int cell) {
        double bound = table.cellMap.along(axis).above(cell) + table.bounds.size(axis) + table.bounds.radius;
        return bound < high[axis] ? bound : high[axis];
    }

    /** Goes to the next box, or returns false if there is none. */
    boolean next(Region region) {
        double limit = region.limit();
        while (stackTop > 0) {
            stackTop -= STRIDE;
            if (stackedBounds[stackTop + LEVEL_OR_RANK] <= limit && descend(pop(), region, limit)) {
                cells.setSide(0, first[0], last[0]);
                cells.setSide(1, first[1], last[1]);
                cells.setSide(2, first[2], last[2]);
                return true;
            }
        }
        return false;
    }

    /** Goes down through the better half each time. Returns false at a box whose halves are both of no interest. */
    private boolean descend(int level, Region region, double limit) {
        for (; ; level--) {
            isInside = region.holds(low, high);
            if (level == 0 || (isInside && hasLittleToSkip())) {
                return true;
            }
            if (!halve(pyramid.splitAxis(level), level - 1, region, limit)) {
                return false;
            }
        }
    }

    /** Whether a box inside the region is best scanned whole, because few of its nodes are likely to be empty. */
    private boolean hasLittleToSkip() {
        return !pyramid.isRare(layerMask) && !table.cellMap.isHashed;
    }

    /** Cuts the box down to its half of lower rank, and stacks the other. Returns whether that half is of interest. */
    private boolean halve(int axis, int level, Region region, double limit) {
        int start = first[axis];
        int end = last[axis];
        int origin = table.cellMap.along(axis).first;
        int shift = pyramid.shift(level, axis);
        int middle = origin + ((end - origin) >> shift << shift);
        boolean hasLower = !isEmpty(level);
        if (middle <= start) { // The box lies within one half.
            return hasLower;
        }
        double bottom = low[axis];
        double top = high[axis];
        double lowerTop = highUpTo(axis, middle - 1);
        double upperBottom = lowFrom(axis, middle);
        high[axis] = lowerTop;
        double lower = hasLower ? region.rank(low, high) : Region.OUTSIDE;
        setSide(axis, middle, end, upperBottom, top);
        double upper = isEmpty(level) ? Region.OUTSIDE : region.rank(low, high);
        if (lower <= upper) {
            if (upper <= limit) {
                push(level, upper);
            }
            setSide(axis, start, middle - 1, bottom, lowerTop);
            return lower <= limit;
        }
        if (lower <= limit) {
            setSide(axis, start, middle - 1, bottom, lowerTop);
            push(level, lower);
            setSide(axis, middle, end, upperBottom, top);
        }
        return upper <= limit;
    }

    private void setSide(int axis, int firstCell, int lastCell, double bottom, double top) {
        first[axis] = firstCell;
        last[axis] = lastCell;
        low[axis] = bottom;
        high[axis] = top;
    }

    /** Whether the node of a level in which the box begins has nothing on the mask. */
    private boolean isEmpty(int level) {
        assert StepCounter.add(1);
        return (pyramid.layersAt(level, first[0], first[1], first[2]) & layerMask) == 0;
    }

    private void push(int level, double rank) {
        int at = stackTop;
        stackedCells[at + LEVEL_OR_RANK] = level;
        stackedBounds[at + LEVEL_OR_RANK] = rank;
        for (int axis = 0; axis < 3; axis++) {
            stackedCells[at + axis] = first[axis];
            stackedCells[at + 3 + axis] = last[axis];
            stackedBounds[at + axis] = low[axis];
            stackedBounds[at + 3 + axis] = high[axis];
        }
        stackTop = at + STRIDE;
    }

    /** Takes back the box that {@link #stackTop} points at, and returns its level. */
    private int pop() {
        int at = stackTop;
        for (int axis = 0; axis < 3; axis++) {
            int lastAt = at + 3 + axis;
            setSide(
                    axis,
                    stackedCells[at + axis],
                    stackedCells[lastAt],
                    stackedBounds[at + axis],
                    stackedBounds[lastAt]);
        }
        return stackedCells[at + LEVEL_OR_RANK];
    }
}
