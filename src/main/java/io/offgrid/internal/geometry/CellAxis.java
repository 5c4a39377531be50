package io.offgrid.internal.geometry;

/**
 * The cells that store entries along one axis. They span the same range as its {@link Tiles}, but a coordinate within
 * rounding of an edge may fall on the other side, so users never see these numbers. Immutable.
 */
public final class CellAxis {
    /** Keeps a multiple of the cell size in the cell that it starts, despite rounding. */
    private static final float NUDGE = 0x1p-12f;

    public final int first;
    public final int last;

    private final boolean wraps;
    private final float origin;
    private final float cellsPerUnit;

    public CellAxis(Ruler ruler, float cellSize) {
        Tiles tiles = new Tiles(ruler, cellSize);
        first = tiles.first;
        last = tiles.last;
        origin = tiles.origin;
        wraps = ruler.wraps;
        cellsPerUnit = Math.min(1 / cellSize, Float.MAX_VALUE);
    }

    public int count() {
        return last - first + 1;
    }

    /** The cell of a coordinate, clamped to the axis. Exact answers rest on one property alone: it never decreases. */
    public int cell(float coordinate) {
        int cell = (int) Math.floor((coordinate - origin) * cellsPerUnit + NUDGE);
        return Math.min(Math.max(cell, first), last);
    }

    public void cells(float[] coordinates, int[] cells, int count) {
        for (int i = 0; i < count; i++) {
            cells[i] = cell(coordinates[i]);
        }
    }

    /** The cell of a coordinate at a level, where cells are {@code 1 << level} wide. */
    public int cell(float coordinate, int level) {
        return Math.min(cell(coordinate) >> level, lastAt(level));
    }

    /**
     * Above level 0, the last cell before a seam joins its neighbor. It may be short, and a small body could then span
     * three cells at every level.
     */
    private int lastAt(int level) {
        return wraps && level > 0 ? Math.max((last >> level) - 1, 0) : last >> level;
    }

    /** How many cells of a level an arc touches. */
    public int countUnder(float start, float end, int level) {
        int count = cell(end, level) - cell(start, level) + 1;
        int all = lastAt(level) + 1;
        return start <= end ? count : Math.min(count + all, all);
    }

    /** The cell after this one at a level, going around the seam. */
    public int next(int cell, int level) {
        return cell == lastAt(level) ? first >> level : cell + 1;
    }
}
