package io.offgrid.internal.geometry;

/**
 * The cells that store entries along one axis. A coordinate within rounding of an edge may fall on either side, and a
 * sort sizes cells to the contents, so users never see these numbers; they see {@link PublicCells}.
 */
public final class CellAxis {
    /**
     * The origin is moved down by this share of a cell, so that rounding does not put a multiple of the cell size in
     * the cell before the one that it starts.
     */
    private static final double NUDGE = 0x1p-10;

    /**
     * Where cell 0 of an endless axis starts, in cells. The cast to int rounds toward zero, which makes that cell twice
     * as wide, so it is kept away from coordinate 0, where entries tend to cluster.
     */
    private static final int ENDLESS_ORIGIN = -4096;

    /** Bounds the relative rounding error of {@link #cell}. */
    private static final double ROUNDING = 0x1p-21;

    public int first;
    public int last;

    private float origin;
    private float cellsPerUnit = 1;
    private double width = 1;

    /** Becomes {@code count} cells from an edge on. The outer ones take in whatever lies beyond them. */
    public void setFinite(double edge, double width, int count) {
        assert count >= 1 && width > 0;
        origin = (float) (edge - NUDGE * width);
        cellsPerUnit = (float) Math.clamp(1 / width, Float.MIN_NORMAL, Float.MAX_VALUE);
        this.width = 1.0 / cellsPerUnit;
        first = 0;
        last = count - 1;
    }

    /** Becomes the cells between two coordinates, of which there may be billions. */
    public void setEndless(double width, float low, float high) {
        setFinite(ENDLESS_ORIGIN * width, width, PublicCells.MAX + 1);
        first = -PublicCells.MAX;
        first = cell(low);
        last = cell(high);
    }

    /** Lets the numbering go on past both ends, so that the outer cells no longer take in what lies beyond them. */
    void removeEnds() {
        first = -PublicCells.MAX;
        last = PublicCells.MAX;
    }

    public int count() {
        return last - first + 1;
    }

    public double width() {
        return width;
    }

    /** The cell of a coordinate. Exact answers rest on one property alone: it never decreases. */
    public int cell(float coordinate) {
        return Math.min(Math.max((int) ((coordinate - origin) * cellsPerUnit), first), last);
    }

    public boolean areInOneCell(float a, float b) {
        return cell(a) == cell(b);
    }

    public void cells(float[] coordinates, int[] cells, int count) {
        for (int i = 0; i < count; i++) {
            cells[i] = cell(coordinates[i]);
        }
    }

    /** A lower bound on the coordinates in a cell. It does not hold for the first cell, which has no lower end. */
    public double below(int cell) {
        double edge = cell > 0 ? cell : cell - 1;
        return origin + (edge - Math.abs(edge) * ROUNDING) * width;
    }

    /** An upper bound on the coordinates in a cell. It does not hold for the last cell, which has no upper end. */
    public double above(int cell) {
        double edge = cell >= 0 ? cell + 1 : cell;
        return origin + (edge + Math.abs(edge) * ROUNDING) * width;
    }

    void copyFrom(CellAxis other) {
        first = other.first;
        last = other.last;
        origin = other.origin;
        cellsPerUnit = other.cellsPerUnit;
        width = other.width;
    }
}
