package io.offgrid.internal.geometry;

/**
 * The cells that users see along one axis, as in {@code cellX} and {@code queryCell}. Cell {@code k} starts exactly at
 * {@code origin + k * cellSize} in the grid's precision, and the numbering goes on past the ends of a bounded axis.
 * Entries are stored by the faster, rounded numbering of {@link CellAxis}. Immutable.
 */
public final class PublicCells {
    /** Cell numbers saturate at plus and minus this, so that the difference of any two fits an int. */
    public static final int MAX = (1 << 30) - 1;

    /** Where cell 0 starts. */
    public final double origin;
    /** The lowest cell within the axis. */
    public final int first;
    /** The highest cell within the axis. */
    public final int last;

    private final WorldAxis axis;
    private final double size;

    public PublicCells(WorldAxis axis, double size) {
        assert size > 0;
        this.axis = axis;
        this.size = size;
        origin = axis.isUnbounded() ? 0 : axis.min;
        first = axis.isUnbounded() ? -MAX : 0;
        last = axis.isUnbounded() ? MAX : Math.max(0, ofImage(axis.below(axis.max)));
    }

    /** How many cells lie within the axis. */
    public int count() {
        return last - first + 1;
    }

    /** The cell of a position that may need wrapping. */
    public int at(double position) {
        return ofImage(axis.image(position));
    }

    /** The cell of an image, or the nearest one within the axis. */
    public int nearestWithin(double image) {
        return Math.clamp(ofImage(image), first, last);
    }

    /** The next cell within the axis, going around the seam. */
    public int next(int cell) {
        assert first <= cell && cell <= last;
        return cell == last ? first : cell + 1;
    }

    /** The least coordinate in a cell. */
    public double lowestIn(int cell) {
        return cell == -MAX ? Double.NEGATIVE_INFINITY : edge(cell);
    }

    /** The greatest coordinate in a cell. */
    public double highestIn(int cell) {
        double next = cell == MAX ? Double.POSITIVE_INFINITY : edge(cell + 1);
        return axis.below(axis.wraps ? Math.min(next, axis.max) : next);
    }

    /** Where a cell starts, computed as a user would. */
    private double edge(int cell) {
        return axis.rounded(origin + axis.rounded(axis.rounded(cell) * size));
    }

    /**
     * The last cell whose edge is not above the image. Far from the origin many edges round to the same value, so if
     * the guess from a division fails, a binary search finds the cell.
     */
    private int ofImage(double image) {
        int guess = (int) Math.clamp(Math.floor((image - origin) / size), -MAX, MAX);
        if (edge(guess) <= image && image < edge(guess + 1)) {
            return guess;
        }
        int low = -MAX;
        int high = MAX;
        while (low < high) {
            int middle = (low + high + 1) >> 1;
            if (edge(middle) <= image) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
