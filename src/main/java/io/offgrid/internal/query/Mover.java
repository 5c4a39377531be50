package io.offgrid.internal.query;

import io.offgrid.internal.geometry.Ruler;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.store.Entries;
import io.offgrid.internal.store.Store;

/**
 * A shape on a path. It meets an entry where a point from the origin comes within both radii of one box: the entry's
 * core less its own.
 */
abstract class Mover extends Path {
    final Entries entries;
    final Shape entry;

    // The mover's core at the start, by axis. It may run on past a seam.
    final double[] coreLow = new double[3];
    final double[] coreHigh = new double[3];

    float radius;

    /** That box, for the image of {@link #entry} being tested. */
    final RoundedBox image = new RoundedBox(direction);

    Mover(Store store) {
        super(store.space);
        entries = store.entries;
        entry = new Shape(space);
    }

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
        Ruler ruler = space.ruler(dimension);
        double start = entry.low(dimension) - coreHigh[dimension];
        double end = entry.high(dimension) - coreLow[dimension];
        double period = 0;
        int firstLap = 0;
        int lastLap = 0;
        if (ruler.wraps) {
            period = (double) ruler.max - ruler.min;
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
}
