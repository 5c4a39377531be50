package io.offgrid.internal.geometry;

/**
 * The cells that users see along one axis, as in {@code cellX} and {@code queryCell}. Cell {@code k} starts exactly at
 * {@code origin + k * cellSize} in float, and the numbering goes on past the ends of a bounded axis. Entries are stored
 * by the faster, rounded numbering of {@link CellAxis}. Immutable.
 */
public final class PublicCells {
    /** Cell numbers saturate at plus and minus this, so that the difference of any two fits an int. */
    public static final int MAX = (1 << 30) - 1;

    /** Where cell 0 starts. */
    public final float origin;
    /** The lowest cell within the axis. */
    public final int first;
    /** The highest cell within the axis. */
    public final int last;

    private final AxisMetric metric;
    private final float size;

    public PublicCells(AxisMetric metric, float size) {
        assert size > 0;
        this.metric = metric;
        this.size = size;
        origin = metric.isUnbounded() ? 0 : metric.min;
        first = metric.isUnbounded() ? -MAX : 0;
        last = metric.isUnbounded() ? MAX : Math.max(0, ofImage(Math.nextDown(metric.max)));
    }

    /** How many cells lie within the axis. */
    public int count() {
        return last - first + 1;
    }

    /** The cell of a position that may need wrapping. */
    public int at(float position) {
        return ofImage(metric.image(position));
    }

    /** The cell of an image, or the nearest one within the axis. */
    public int nearestWithin(float image) {
        return Math.clamp(ofImage(image), first, last);
    }

    /** The next cell within the axis, going around the seam. */
    public int next(int cell) {
        assert first <= cell && cell <= last;
        return cell == last ? first : cell + 1;
    }

    /** The least coordinate in a cell. */
    public float lowestIn(int cell) {
        return cell == -MAX ? Float.NEGATIVE_INFINITY : edge(cell);
    }

    /** The greatest coordinate in a cell. */
    public float highestIn(int cell) {
        float next = cell == MAX ? Float.POSITIVE_INFINITY : edge(cell + 1);
        return Math.nextDown(metric.wraps ? Math.min(next, metric.max) : next);
    }

    /** Where a cell starts, computed as a user would. */
    private float edge(int cell) {
        return origin + cell * size;
    }

    /**
     * The last cell whose edge is not above the image. Far from the origin many edges round to the same float, so if
     * the guess from a division fails, a binary search finds the cell.
     */
    private int ofImage(float image) {
        int guess = (int) Math.clamp(Math.floor(((double) image - origin) / size), -MAX, MAX);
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
