package io.offgrid.internal.scan;

import io.offgrid.internal.base.StepCounter;
import io.offgrid.internal.geometry.CellAxis;
import io.offgrid.internal.geometry.CellBox;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.LayerBounds;
import io.offgrid.internal.store.Index;
import io.offgrid.internal.store.LayerPyramid;
import io.offgrid.internal.store.SortedTable;
import io.offgrid.internal.store.Store;

/**
 * Halves a box of cells again and again, and gives the small boxes whose entries may lie in a region. It follows a
 * table's pyramid where there is one, and then also skips the boxes with nothing on a mask.
 */
public final class PyramidWalk {
    /** Without a pyramid, a box is halved until it is no longer than this many spacings of the entries. */
    private static final int LEAF_SPACINGS = 8;

    private static final int STRIDE = 7;
    private static final int LAST = STRIDE - 1;

    /** The current box. */
    public final CellBox cells = new CellBox();

    /** Whether the region holds all of the current box. */
    public boolean isInside;

    private final int dimensions;
    private final LayerBounds layerBounds;

    /** Without a pyramid, deeper halving could cost more than a scan of every entry, and still find no box. */
    private final int blindDepth;

    // The box being halved, by axis: its cells, and bounds on the shapes of the entries that are anchored in them.
    private final int[] first = new int[3];
    private final int[] last = new int[3];
    private final double[] low = new double[3];
    private final double[] high = new double[3];

    // The boxes that wait for their turn: each has those twelve values, and then a level and a rank.
    private final int[] waitingCells;
    private final double[] waitingBounds;
    private int waiting;

    private Index part;
    private LayerPyramid pyramid;
    private int layerMask;

    public PyramidWalk(Store store) {
        dimensions = store.space.dimensions;
        layerBounds = store.sorted.layerBounds;
        int levels = store.sorted.tables[0].pyramid.maxLevels();
        blindDepth = Math.min(levels - 1, Integer.SIZE - Integer.numberOfLeadingZeros(store.capacity) + 5);
        waitingCells = new int[levels * STRIDE];
        waitingBounds = new double[levels * STRIDE];
    }

    public static boolean hasPyramid(Index part) {
        return part instanceof SortedTable table && table.pyramid.top() > 0;
    }

    public void start(Index part, CellBox root, int layerMask, Region region) {
        this.part = part;
        this.layerMask = layerMask;
        pyramid = hasPyramid(part) ? ((SortedTable) part).pyramid : null;
        EntryBounds bounds = part.bounds;
        for (int axis = 0; axis < dimensions; axis++) {
            CellAxis along = part.cellMap.along(axis);
            first[axis] = root.first(axis);
            last[axis] = root.last(axis);
            float least = bounds.low(axis);
            float greatest = bounds.high(axis);
            if (part instanceof SortedTable && !bounds.isAllOn(layerMask)) {
                least = Math.max(least, layerBounds.low(layerMask, axis));
                greatest = Math.min(greatest, layerBounds.high(layerMask, axis));
            }
            low[axis] = least - (double) bounds.radius;
            high[axis] = (double) greatest + bounds.size(axis) + bounds.radius;
            low[axis] = first[axis] > along.first ? lowFrom(axis, first[axis]) : low[axis];
            high[axis] = last[axis] < along.last ? highUpTo(axis, last[axis]) : high[axis];
        }
        waiting = 0;
        push(pyramid == null ? blindDepth : pyramid.top(), region.rank(low, high));
    }

    /** The low bound if the box began at a cell. */
    private double lowFrom(int axis, int cell) {
        double bound = part.cellMap.along(axis).below(cell) - part.bounds.radius;
        return bound > low[axis] ? bound : low[axis];
    }

    /** The high bound if the box ended at a cell. */
    private double highUpTo(int axis, int cell) {
        double bound = part.cellMap.along(axis).above(cell) + part.bounds.size(axis) + part.bounds.radius;
        return bound < high[axis] ? bound : high[axis];
    }

    /** Goes to the next box, or returns false if there is none. */
    public boolean next(Region region) {
        double limit = region.limit();
        while (waiting > 0) {
            waiting -= STRIDE;
            if (waitingBounds[waiting + LAST] <= limit && descend(pop(), region, limit)) {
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
            int axis = level == 0 ? -1 : pyramid == null ? longestAxis() : pyramid.splitAxis(level);
            if (axis < 0 || (isInside && isFilled())) {
                return true;
            }
            if (!halve(axis, level - 1, region, limit)) {
                return false;
            }
        }
    }

    /** Whether there is little in the current box to skip. */
    private boolean isFilled() {
        return pyramid == null || (!pyramid.isRare(layerMask) && !part.cellMap.isHashed);
    }

    private boolean halve(int axis, int level, Region region, double limit) {
        int start = first[axis];
        int end = last[axis];
        int middle = startOfUpperHalf(axis, level, start, end);
        boolean hasLower = !isEmpty(level);
        if (middle <= start) { // the box began inside one half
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

    private int startOfUpperHalf(int axis, int level, int start, int end) {
        if (pyramid == null) {
            return start + (end - start + 1) / 2;
        }
        int origin = part.cellMap.along(axis).first;
        int shift = pyramid.shift(level, axis);
        return origin + ((end - origin) >> shift << shift);
    }

    /** Or -1 if the box is small enough. */
    private int longestAxis() {
        int longest = -1;
        double most = LEAF_SPACINGS * part.spacing();
        for (int axis = 0; axis < dimensions; axis++) {
            double length =
                    (last[axis] - first[axis]) * part.cellMap.along(axis).width();
            if (length > most) {
                longest = axis;
                most = length;
            }
        }
        return longest;
    }

    /** Whether the block of a level in which the box begins has nothing on the mask. */
    private boolean isEmpty(int level) {
        assert StepCounter.add(1);
        return pyramid != null && (pyramid.layersAt(level, first[0], first[1], first[2]) & layerMask) == 0;
    }

    private void push(int level, double rank) {
        int at = waiting;
        waitingCells[at + LAST] = level;
        waitingBounds[at + LAST] = rank;
        for (int axis = 0; axis < 3; axis++) {
            waitingCells[at + axis] = first[axis];
            waitingCells[at + 3 + axis] = last[axis];
            waitingBounds[at + axis] = low[axis];
            waitingBounds[at + 3 + axis] = high[axis];
        }
        waiting = at + STRIDE;
    }

    /** Takes back the box that {@link #waiting} points at, and returns its level. */
    private int pop() {
        int at = waiting;
        int level = waitingCells[at + LAST];
        for (int axis = 0; axis < 3; axis++) {
            setSide(
                    axis,
                    waitingCells[at + axis],
                    waitingCells[at + 3 + axis],
                    waitingBounds[at + axis],
                    waitingBounds[at + 3 + axis]);
        }
        return level;
    }
}
