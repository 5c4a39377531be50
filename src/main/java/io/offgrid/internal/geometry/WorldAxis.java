package io.offgrid.internal.geometry;

import io.offgrid.internal.base.Checks;

/**
 * An axis in the caller's own coordinates, the <i>world</i>. It has the rules of {@link AxisMetric}, in double. For a
 * grid in float it rounds each step to float, and so gives the same values as that class. Immutable.
 */
public final class WorldAxis {
    public final double min;
    public final double max;
    public final boolean wraps;

    /** The distance from min to max, not rounded to float. It is infinite unless the axis wraps. */
    public final double period;

    private final boolean isDouble;

    private WorldAxis(double min, double max, boolean wraps, boolean isDouble) {
        // Adding zero turns -0 into 0, so that equal axes have equal bits.
        this.min = min + 0.0;
        this.max = max + 0.0;
        this.wraps = wraps;
        this.isDouble = isDouble;
        period = wraps ? max - min : Double.POSITIVE_INFINITY;
    }

    public static WorldAxis inDouble(double min, double max, boolean wraps) {
        return new WorldAxis(min, max, wraps, true);
    }

    static WorldAxis inFloat(AxisMetric metric) {
        return new WorldAxis(metric.min, metric.max, metric.wraps, false);
    }

    public boolean isUnbounded() {
        return max == Double.POSITIVE_INFINITY;
    }

    /** A value in the precision of the grid. */
    public double rounded(double value) {
        return isDouble ? value : (float) value;
    }

    /** The next value below another, in the precision of the grid. */
    double below(double value) {
        return isDouble ? Math.nextDown(value) : Math.nextDown((float) value);
    }

    /** A position as it is stored: in {@code [min, max)} if the axis wraps, otherwise unchanged. */
    public double image(double position) {
        return wraps && (position < min || position >= max) ? fold(position) : position;
    }

    private double fold(double position) {
        double rest = (position - min) % period;
        double image = rounded(min + (rest < 0 ? rest + period : rest));
        return image < max ? image : min; // Rounding can land on max.
    }

    /** The shortest signed offset between two images. */
    public double offset(double from, double to) {
        double direct = rounded(to - from);
        double length = Math.abs(direct);
        return rounded(rounded(period) - length) < length
                ? rounded(direct - Math.copySign(rounded(period), direct))
                : direct;
    }

    /**
     * An <i>arc</i> is an interval with both ends wrapped, so it ends before it starts if it crosses the seam. One of a
     * whole period or more runs from min to max.
     */
    public double arcStart(double low, double high) {
        return wraps && isWhole(low, high) ? min : image(low);
    }

    public double arcEnd(double low, double high) {
        return wraps && isWhole(low, high) ? max : image(high);
    }

    private boolean isWhole(double low, double high) {
        double length = rounded(high - low);
        // Folding rounds, so the ends of an almost whole interval can pass each other.
        return !(length < rounded(period)) || (length > period / 2 && arcLength(image(low), image(high)) < period / 4);
    }

    /** The length of an arc, which crosses the seam if it ends before it starts. */
    double arcLength(double start, double end) {
        return start <= end ? end - start : (max - start) + (end - min);
    }

    /**
     * The shortest distance between two arcs, or 0 if they share a point. On a wrapped axis, min and max are one point.
     */
    public double gap(double start, double end, double otherStart, double otherEnd) {
        if (!wraps) {
            return otherStart > end ? rounded(otherStart - end) : start > otherEnd ? rounded(start - otherEnd) : 0;
        }
        return overlap(start, end, otherStart, otherEnd)
                ? 0
                : Math.min(Math.abs(offset(end, otherStart)), Math.abs(offset(otherEnd, start)));
    }

    static boolean overlap(double start, double end, double otherStart, double otherEnd) {
        return holds(start, end, otherStart) || holds(otherStart, otherEnd, start);
    }

    private static boolean holds(double start, double end, double position) {
        return start <= end ? (start <= position && position <= end) : (start <= position || position <= end);
    }

    /** Axes with the same ends are equal, whatever their precision. */
    @Override
    public boolean equals(Object other) {
        return other instanceof WorldAxis axis && min == axis.min && max == axis.max && wraps == axis.wraps;
    }

    @Override
    public int hashCode() {
        return 31 * (31 * Double.hashCode(min) + Double.hashCode(max)) + Boolean.hashCode(wraps);
    }

    /** The call that makes the public axis, as error messages quote it. */
    @Override
    public String toString() {
        return isUnbounded()
                ? "unbounded()"
                : (wraps ? "wrapped(" : "bounded(") + Checks.text(min) + ", " + Checks.text(max) + ")";
    }
}
