package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.AxisMetric;

/**
 * The extent of the world along one direction: bounded, wrapped or unbounded. A grid may mix the kinds freely.
 *
 * <p>Immutable and safe to share. Only the factories and {@link #toString} allocate.
 */
public final class Axis {
    /** The z axis of a 2D grid. */
    static final Axis FLAT = new Axis(AxisMetric.FLAT);

    private static final Axis UNBOUNDED = new Axis(AxisMetric.UNBOUNDED);

    final AxisMetric metric;

    Axis(AxisMetric metric) {
        this.metric = metric;
    }

    /**
     * Returns an axis with known ends. Positions outside them are allowed, and cost what they would on an unbounded
     * axis.
     *
     * @param min the low end, where cell 0 starts
     * @param max the high end
     * @return the axis
     * @throws IllegalArgumentException if an end is NaN or beyond ±1e18, or {@code min > max}
     */
    public static Axis bounded(float min, float max) {
        Checks.storable("min", min);
        Checks.storable("max", max);
        Checks.ordered("min", min, "max", max);
        return new Axis(AxisMetric.bounded(min, max));
    }

    /**
     * Returns an axis on which {@code max} is {@code min} again. Distances take the shorter way around.
     *
     * @param min the low end, where cell 0 starts
     * @param max the high end, above {@code min}; the period need not be a multiple of the cell size
     * @return the axis
     * @throws IllegalArgumentException if an end is NaN or beyond ±1e18, or {@code min >= max}
     */
    public static Axis wrapped(float min, float max) {
        Checks.storable("min", min);
        Checks.storable("max", max);
        if (min >= max) {
            throw Checks.invalid("min", min, "max is " + max + "; a wrapped axis needs min < max");
        }
        return new Axis(AxisMetric.wrapped(min, max));
    }

    /**
     * Returns an axis without ends. Cell 0 starts at 0, and memory depends on the grid's capacity alone.
     *
     * @return the axis
     */
    public static Axis unbounded() {
        return UNBOUNDED;
    }

    /**
     * Returns the position as a grid stores it.
     *
     * @param position a finite position
     * @return its image in {@code [min, max)} if the axis wraps, otherwise the position itself
     */
    public float wrap(float position) {
        Checks.finite("position", position);
        return metric.image(position);
    }

    /**
     * Returns the shortest signed offset between two positions. Queries measure with exactly this value.
     *
     * @param from a finite position
     * @param to a finite position
     * @return {@code to - from}, or the offset across the seam if that is shorter
     */
    public float delta(float from, float to) {
        Checks.finite("from", from);
        Checks.finite("to", to);
        return metric.offset(metric.image(from), metric.image(to));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Axis axis && metric.equals(axis.metric);
    }

    @Override
    public int hashCode() {
        return metric.hashCode();
    }

    @Override
    public String toString() {
        return metric.toString();
    }
}
