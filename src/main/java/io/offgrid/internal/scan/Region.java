package io.offgrid.internal.scan;

/** Guides a {@link PyramidWalk}: tells which boxes of space are worth a visit, and which first. */
public interface Region {
    /** The rank of a box that is of no interest. */
    double OUTSIDE = Double.POSITIVE_INFINITY;

    /** With this region, a walk skips only the boxes that have nothing on the layer mask. */
    Region EVERYWHERE = (low, high) -> 0;

    /** Of two boxes, the one of lower rank is visited first. The arrays give the edges by axis. */
    double rank(double[] low, double[] high);

    /** The highest rank still of interest. It is finite, and may fall during a walk. */
    default double limit() {
        return 0;
    }

    /** Whether a box lies wholly inside, so that cutting it up would gain nothing. */
    default boolean holds(double[] low, double[] high) {
        return false;
    }
}
