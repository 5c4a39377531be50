package io.offgrid;

/** Turns coordinates along one axis into cells. */
final class CellAxis {
    /** Cells saturate here, so that the difference of any two fits an int. */
    static final int MAX_CELL = (1 << 30) - 1;

    /** Keeps a multiple of the cell size in the cell that it starts, despite rounding. */
    private static final float NUDGE = 0x1p-12f;

    final Axis axis;
    final int first;
    final int last;

    private final float origin;
    private final float cellSize;
    private final float cellsPerUnit;

    CellAxis(Axis axis, float cellSize) {
        this.axis = axis;
        this.cellSize = cellSize;
        this.origin = axis.isUnbounded() ? 0 : axis.min;
        this.cellsPerUnit = Math.min(1 / cellSize, Float.MAX_VALUE);
        this.first = axis.isUnbounded() ? -MAX_CELL : 0;
        this.last = axis.isUnbounded() ? MAX_CELL : Math.max(0, exactCell(Math.nextDown(axis.max)));
    }

    int count() {
        return last - first + 1;
    }

    /**
     * The cell that stores a coordinate. Exact answers rest on one property alone: it never decreases. It may differ
     * from {@link #exactCell} within rounding of an edge, and it clamps to the axis.
     */
    int cell(float coordinate) {
        int cell = (int) Math.floor((coordinate - origin) * cellsPerUnit + NUDGE);
        return Math.min(Math.max(cell, first), last);
    }

    void cells(float[] coordinates, int[] cells, int count) {
        for (int i = 0; i < count; i++) {
            cells[i] = cell(coordinates[i]);
        }
    }

    /** Where a cell starts, computed as a user would. */
    float edge(int cell) {
        return origin + cell * cellSize;
    }

    /** The cell that users see: the last one whose {@link #edge} is not above the coordinate. */
    private int exactCell(float coordinate) {
        int guess = (int) Math.clamp(Math.floor(((double) coordinate - origin) / cellSize), -MAX_CELL, MAX_CELL);
        if (edge(guess) <= coordinate && coordinate < edge(guess + 1)) {
            return guess;
        }
        int low = -MAX_CELL;
        int high = MAX_CELL;
        while (low < high) {
            int middle = (low + high + 1) >> 1;
            if (edge(middle) <= coordinate) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    int exactCellInBounds(float coordinate) {
        return Math.clamp(exactCell(coordinate), first, last);
    }

    /** The exact cell of a position that may need wrapping. */
    int cellAt(float position) {
        return exactCell(axis.image(position));
    }

    /** The least coordinate in an exact cell. */
    float lowestIn(int cell) {
        return cell == -MAX_CELL ? Float.NEGATIVE_INFINITY : edge(cell);
    }

    /** The greatest coordinate in an exact cell. */
    float highestIn(int cell) {
        float next = cell == MAX_CELL ? Float.POSITIVE_INFINITY : edge(cell + 1);
        return Math.nextDown(axis.wraps ? Math.min(next, axis.max) : next);
    }

    /** The cell of a coordinate at a level, where cells are {@code 1 << level} wide. */
    int cell(float coordinate, int level) {
        return Math.min(cell(coordinate) >> level, lastAt(level));
    }

    /**
     * Above level 0, the last cell before a seam joins its neighbor. It may be short, and a small body could then span
     * three cells at every level.
     */
    private int lastAt(int level) {
        return axis.wraps && level > 0 ? Math.max((last >> level) - 1, 0) : last >> level;
    }

    /** How many cells of a level an arc touches. */
    int countUnder(float start, float end, int level) {
        int count = cell(end, level) - cell(start, level) + 1;
        int all = lastAt(level) + 1;
        return start <= end ? count : Math.min(count + all, all);
    }

    /** The cell after this one at a level, going around the seam. */
    int next(int cell, int level) {
        return cell == lastAt(level) ? first >> level : cell + 1;
    }
}
