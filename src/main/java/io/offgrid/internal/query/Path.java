package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/**
 * A shape that moves along a segment, and where it first meets an entry: where a point from the origin comes within both
 * radii of one box, the entry's core less its own. The arithmetic is in double.
 */
public abstract class Path {
    public static final double MISS = RoundedBox.MISS;

    /** The images to try grow with the length, so there has to be a limit. */
    private static final int MAX_PERIODS = 8;

    final Space space;

    // By axis.
    final double[] origin = new double[3];
    final double[] direction = new double[3];

    /** How far from the moving point an entry can be and still be met. */
    final double[] reach = new double[3];

    // The mover's core at the start, by axis. It may run on past a seam.
    final double[] coreLow = new double[3];
    final double[] coreHigh = new double[3];

    float radius;

    /** The box to meet, for the image of {@link #entry} being tested. */
    final RoundedBox image = new RoundedBox(direction);

    /** The entry being tested. */
    final Shape entry;

    private final Entries entries;

    Path(Store store) {
        space = store.space;
        entries = store.entries;
        entry = new Shape(space);
    }

    /** The least fraction in [0, 1] at which the path meets an entry, or {@link #MISS}. */
    public final double firstHit(int id) {
        entries.loadShape(id, entry);
        return firstHitOfEntry(id);
    }

    /** The same, with the shape of that id already in {@link #entry}. */
    abstract double firstHitOfEntry(int id);

    /** The least fraction in [0, 1] at which the mover meets {@link #image}, or {@link #MISS}. */
    abstract double firstHitOfImage(double radii);

    /** Tries every image of {@link #entry} that is the nearest one to some point of the segment. */
    final double firstHitOfImages() {
        if (space.wraps) {
            return firstHitOfImages(0);
        }
        for (int axis = 0; axis < space.dimensions; axis++) {
            image.low[axis] = entry.low(axis) - coreHigh[axis];
            image.high[axis] = entry.high(axis) - coreLow[axis];
        }
        return firstHitOfImage((double) radius + entry.radius);
    }

    private double firstHitOfImages(int dimension) {
        if (dimension == space.dimensions) {
            return firstHitOfImage((double) radius + entry.radius);
        }
        AxisMetric metric = space.metric(dimension);
        double start = entry.low(dimension) - coreHigh[dimension];
        double end = entry.high(dimension) - coreLow[dimension];
        double period = 0;
        int firstLap = 0;
        int lastLap = 0;
        if (metric.wraps) {
            period = (double) metric.max - metric.min;
            end += entry.low(dimension) > entry.high(dimension) ? period : 0;
            double middle = (start + end) / 2;
            firstLap = (int) Math.ceil((Math.min(0, direction[dimension]) - middle) / period - 0.5);
            lastLap = (int) Math.floor((Math.max(0, direction[dimension]) - middle) / period + 0.5);
        }
        double first = MISS;
        for (int lap = firstLap; lap <= lastLap; lap++) {
            image.low[dimension] = start + lap * period;
            image.high[dimension] = end + lap * period;
            first = Math.min(first, firstHitOfImages(dimension + 1));
        }
        return first;
    }

    final boolean isTooLong(int axis) {
        return Math.abs(direction[axis]) > (double) MAX_PERIODS * space.metric(axis).period;
    }

    static IllegalArgumentException tooLong(String name, float value, String context, AxisMetric metric) {
        return Checks.invalid(name, value, context + " within " + MAX_PERIODS + " periods of " + metric);
    }
}
