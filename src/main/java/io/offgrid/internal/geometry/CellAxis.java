package io.offgrid.internal.geometry;

import io.offgrid.internal.base.Bits;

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

    /** Beyond this many cells from the origin, floats lie more than a cell apart. */
    private static final int FINE_CELLS = 1 << 24;

    private static final int FINE_BITS = Float.floatToRawIntBits(FINE_CELLS);

    public int first;
    public int last;

    private float origin;
    private float cellsPerUnit = 1;
    private double width = 1;

    /**
     * Whether each float beyond {@link #FINE_CELLS} is a cell. Then the numbers never run out, and the far islands of a
     * grid in double keep cells of their own.
     */
    private boolean widensFarCells;

    /** Becomes {@code count} cells from an edge on. The outer ones take in whatever lies beyond them. */
    public void setFinite(double edge, double width, int count) {
        assert count >= 1 && width > 0;
        origin = (float) (edge - NUDGE * width);
        cellsPerUnit = (float) Math.clamp(1 / width, Float.MIN_NORMAL, Float.MAX_VALUE);
        this.width = 1.0 / cellsPerUnit;
        first = 0;
        last = count - 1;
        widensFarCells = false;
    }

    /** Becomes the cells between two coordinates, of which there may be billions. */
    public void setEndless(double width, float low, float high, boolean isInDouble) {
        setFinite(ENDLESS_ORIGIN * width, width, PublicCells.MAX + 1);
        widensFarCells = isInDouble;
        first = -PublicCells.MAX;
        first = cell(low);
        last = cell(high);
        widensFarCells &= first < -FINE_CELLS || last > FINE_CELLS;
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
        float cells = (coordinate - origin) * cellsPerUnit;
        return within(widensFarCells && Math.abs(cells) > FINE_CELLS ? farCell(cells) : (int) cells);
    }

    private int within(int cell) {
        return Math.min(Math.max(cell, first), last);
    }

    private static int farCell(float cells) {
        int cell = FINE_CELLS + (Bits.magnitude(cells) - FINE_BITS);
        return cells < 0 ? -cell : cell;
    }

    /** How many widths lie between the origin and the edge with some number. */
    private double widthsTo(int edge) {
        if (!widensFarCells || Math.abs(edge) <= FINE_CELLS) {
            return edge;
        }
        return Math.copySign(
                Float.intBitsToFloat(
                        Math.min(FINE_BITS + (Math.abs(edge) - FINE_CELLS), Bits.magnitude(Float.MAX_VALUE))),
                edge);
    }

    public boolean areInOneCell(float a, float b) {
        return cell(a) == cell(b);
    }

    public void cells(float[] coordinates, int[] cells, int count) {
        if (widensFarCells) {
            for (int i = 0; i < count; i++) {
                cells[i] = cell(coordinates[i]);
            }
            return;
        }
        // Without the branch on far cells, the JIT vectorizes this loop.
        for (int i = 0; i < count; i++) {
            cells[i] = within((int) ((coordinates[i] - origin) * cellsPerUnit));
        }
    }

    /** A lower bound on the coordinates in a cell. It does not hold for the first cell, which has no lower end. */
    public double below(int cell) {
        double edge = widthsTo(cell > 0 ? cell : cell - 1);
        return origin + (edge - Math.abs(edge) * ROUNDING) * width;
    }

    /** An upper bound on the coordinates in a cell. It does not hold for the last cell, which has no upper end. */
    public double above(int cell) {
        double edge = widthsTo(cell >= 0 ? cell + 1 : cell);
        return origin + (edge + Math.abs(edge) * ROUNDING) * width;
    }

    void copyFrom(CellAxis other) {
        first = other.first;
        last = other.last;
        origin = other.origin;
        cellsPerUnit = other.cellsPerUnit;
        width = other.width;
        widensFarCells = other.widensFarCells;
    }
}
