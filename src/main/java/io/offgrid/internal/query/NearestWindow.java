package io.offgrid.internal.query;

import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Box;
import io.offgrid.internal.geometry.EntryBounds;
import io.offgrid.internal.geometry.Probe;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;

/**
 * Where a nearest query looks for the entries within a distance. From outside their bounds, as from one army toward
 * another, a ball meets the bounds in a thin lens, and the box around that lens is far smaller than the ball's.
 */
final class NearestWindow {
    /** Gaps are shortened by this factor, and lengths grown by its inverse, which is far more than they round. */
    private static final double SHORTER = 1 - 0x1p-22;

    private final Space space;
    private final Shape center;
    private final Probe probe;
    private boolean isOutside;

    // From outside: the box around the entries' shapes, the squared gap to it along each axis, and their sum.
    private final double[] low = new double[3];
    private final double[] high = new double[3];
    private final double[] gapsSquared = new double[3];
    private double gapSquared;

    NearestWindow(Space space, Shape center) {
        this.space = space;
        this.center = center;
        probe = new Probe(space);
    }

    /** Prepares for the search of entries with these anchors and sizes. */
    void lookAt(Box anchors, EntryBounds sizes) {
        isOutside = !anchors.holds(center.lowX, center.lowY, center.lowZ);
        gapSquared = 0;
        for (int axis = 0; isOutside && axis < space.dimensions; axis++) {
            AxisMetric metric = space.metric(axis);
            double radius = space.reach(sizes.radius);
            double from = anchors.low(axis) - radius;
            double to = anchors.high(axis) + (sizes.size(axis) + radius);
            double gap = gap(metric, center.low(axis), from, to) * SHORTER;
            // Along a wrapped axis a ball may meet the entries on both sides, so their bounds cut nothing off.
            low[axis] = metric.wraps ? Double.NEGATIVE_INFINITY : from;
            high[axis] = metric.wraps ? Double.POSITIVE_INFINITY : to;
            gapsSquared[axis] = gap * gap;
            gapSquared += gap * gap;
        }
        isOutside = gapSquared > 0 && gapSquared < Double.POSITIVE_INFINITY;
    }

    /** The distance from a position to an interval, the shorter way around if the axis wraps. */
    static double gap(AxisMetric metric, double position, double low, double high) {
        double below = low - position;
        double above = position - high;
        // A value plus its absolute value is twice its positive part.
        double direct = ((below + Math.abs(below)) + (above + Math.abs(above))) / 2;
        return metric.wraps ? Math.max(0, Math.min(direct, metric.period - (high - low) - direct)) : direct;
    }

    /** The radius of a ball that holds about as many entries as one of the given radius would among them. */
    float radiusFor(float radiusInside) {
        if (!isOutside) {
            return radiusInside;
        }
        // The lens is an eighth of that radius deep or more, and a distant one is wide enough to make up for it.
        double halfWidthSquared = radiusInside * (radiusInside + Math.sqrt(gapSquared) / 4);
        return (float) (Math.sqrt(gapSquared + halfWidthSquared) / SHORTER);
    }

    /** Returns a probe that matches every entry within a distance of the center. */
    Probe around(float distance) {
        if (!isOutside || distance == Float.POSITIVE_INFINITY) {
            probe.setEdges(center);
            probe.within(distance);
            return probe;
        }
        double spare = Math.max(0, (double) distance * distance - gapSquared);
        for (int axis = 0; axis < space.dimensions; axis++) {
            double half = Math.sqrt(spare + gapsSquared[axis]) / SHORTER;
            // Both ends are kept within the bounds, which lie wholly to one side if the center is outside them.
            double from = Math.min(Math.max(center.low(axis) - half, low[axis]), high[axis]);
            double to = Math.max(Math.min(center.low(axis) + half, high[axis]), low[axis]);
            probe.wrapSideOutward(axis, from, to);
        }
        probe.within(0);
        return probe;
    }

    /**
     * Lets the probe of a search that is under way match less. A box around a lens has distance 0, and stays as it is.
     */
    void narrowTo(float distance) {
        probe.within(distance < probe.distance ? distance : probe.distance);
    }
}
