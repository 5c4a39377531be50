package io.offgrid.internal.slide;

import io.offgrid.internal.geometry.Vectors;

/** An entry, or one of its copies across a seam, grown by the mover's shape: a box, its core, and a radius. */
final class Obstacle {
    final double[] low = new double[3];
    final double[] high = new double[3];
    double radius;
    int id;

    /** Whether the entry is a box, whose edges may lie at joints with other entries. */
    boolean hasEdges;

    /** Those of the entry's layers that are one-way. */
    int oneWayLayers;

    void copyFrom(Obstacle other) {
        Vectors.copy(other.low, low);
        Vectors.copy(other.high, high);
        radius = other.radius;
        id = other.id;
        hasEdges = other.hasEdges;
    }

    /**
     * Returns the depth of a point in this obstacle, minus an allowed depth of {@code share * depths[axis]}. So it is
     * positive if the point is too deep. Writes the shortest way out to {@code normal}.
     */
    double excessDepth(int dimensions, double[] point, double share, double[] depths, double[] normal) {
        if (radius > 0) {
            Vectors.set(normal, gap(0, point[0]), gap(1, point[1]), dimensions == 3 ? gap(2, point[2]) : 0);
            double distance = Vectors.length(normal);
            if (distance > 0) {
                Vectors.scale(normal, 1 / distance, normal);
                return radius - distance - share * Mover.along(normal, depths);
            }
        }
        double least = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < dimensions; axis++) {
            double toLow = point[axis] - low[axis];
            double toHigh = high[axis] - point[axis];
            double excess = (toLow < toHigh ? toLow : toHigh) + radius - share * depths[axis];
            if (excess < least) {
                least = excess;
                Vectors.setAxis(normal, axis, toLow < toHigh ? -1 : 1);
            }
        }
        return least;
    }

    /** The offset along an axis from the core to a position. */
    double gap(int axis, double position) {
        return position < low[axis] ? position - low[axis] : position > high[axis] ? position - high[axis] : 0;
    }

    /** How far it reaches past a point in a direction of length 1. */
    double reachPast(double[] point, double[] direction) {
        double reach = radius;
        for (int axis = 0; axis < 3; axis++) {
            reach += direction[axis] * ((direction[axis] > 0 ? high[axis] : low[axis]) - point[axis]);
        }
        return reach;
    }
}
