package io.offgrid.internal.query;

import io.offgrid.internal.base.Loops;
import io.offgrid.internal.geometry.Planes;
import io.offgrid.internal.geometry.Vectors;

/**
 * Finds the box around a convex region. Each side is a linear program, which the dual simplex method solves: it starts
 * at a corner of an endless cube, and for each plane that cuts its vertex off, it slides down an edge onto that plane.
 *
 * <p>The planes that meet at the vertex are its <i>basis</i>. A sum of them with positive weights is a plane that faces
 * along the axis, and holds wherever they all do. So the side is never too tight, even if rounding has led to a wrong
 * vertex.
 */
final class ConvexBounds {
    /** More than the sums here and the tests of {@link ConvexRegion} round by, as a share of their terms. */
    private static final double ROUNDING = 16 * Planes.ROUNDING;

    /** Two passes over the planes usually do. The limit ends a cycle among planes that meet in one vertex. */
    private static final int MAX_PASSES = 8;

    /** In the basis, this stands for a face of the cube. */
    private static final int CUBE = -1;

    // The box, by axis.
    final double[] low = new double[3];
    final double[] high = new double[3];

    /** The sides may be off by this share of the coordinates. */
    private double error;

    /**
     * The share by which a plane's value rounds. Grids in double reach so far that {@link #ROUNDING} of a coordinate
     * would span many cells, or periods.
     */
    private final double valueRounding;

    private final ConvexRegion region;
    private final int dimensions;
    private final int step = Loops.step();

    // By place in the basis: the plane, its value at the origin, and the edge that raises it by 1 and no other.
    private final int[] basis = new int[3];
    private final double[] constants = new double[3];
    private final double[][] edges = new double[3][3];

    // The vertex lies at a finite position plus an endless multiple of a direction (the big-M method). As one number,
    // the endless part would round the finite one away.
    private final double[] finitePart = new double[3];
    private final double[] endlessPart = new double[3];

    private final double[] normal = new double[3];

    ConvexBounds(ConvexRegion region, boolean isDouble) {
        valueRounding = isDouble ? 0x1p-48 : ROUNDING;
        this.region = region;
        dimensions = region.dimensions;
    }

    void find() {
        error = 0;
        for (int axis = 0; axis < dimensions; axis += step) {
            low[axis] = -reach(axis, -1);
            high[axis] = reach(axis, 1);
        }
    }

    /**
     * How far outside the box a position may lie and still pass the region's test, given the size of its coordinates.
     */
    double margin(double magnitude) {
        return error * magnitude;
    }

    /** How far the region reaches along an axis, to the side of a sign. */
    private double reach(int axis, int sign) {
        for (int place = 0; place < dimensions; place += step) {
            basis[place] = CUBE;
            Vectors.setAxis(edges[place], place, -sign);
        }
        findVertex();
        long triesLeft = (long) MAX_PASSES * region.count;
        for (int plane = 0, unchecked = region.count; unchecked > 0 && triesLeft > 0; triesLeft -= step) {
            unchecked = (cutsOffVertex(plane) && pivot(plane, axis, sign) ? region.count : unchecked) - 1;
            plane = plane + 1 == region.count ? 0 : plane + 1;
        }
        return sumBasis(axis, sign);
    }

    private void findVertex() {
        Vectors.set(finitePart, 0, 0, 0);
        Vectors.set(endlessPart, 0, 0, 0);
        for (int place = 0; place < dimensions; place += step) {
            if (basis[place] == CUBE) {
                Vectors.addScaled(endlessPart, edges[place], -1, endlessPart);
            } else {
                Vectors.addScaled(finitePart, edges[place], -constants[place], finitePart);
            }
        }
    }

    /** Whether the vertex is outside a plane. It leaves the plane's normal in {@link #normal}. */
    private boolean cutsOffVertex(int plane) {
        Vectors.set(normal, region.normal(plane, 0), region.normal(plane, 1), region.normal(plane, 2));
        double endless = Vectors.dot(normal, endlessPart);
        return Math.abs(endless) > roundingOfDot(endlessPart)
                ? endless < 0
                : Vectors.dot(normal, finitePart) + region.constant(plane) < -roundingOfDot(finitePart);
    }

    private double roundingOfDot(double[] vector) {
        return Planes.ROUNDING * size(normal) * size(vector);
    }

    private static double size(double[] vector) {
        return Math.abs(vector[0]) + Math.abs(vector[1]) + Math.abs(vector[2]);
    }

    /** Moves onto a plane by the edge that gives up the least reach. Returns false if none leads there. */
    private boolean pivot(int plane, int axis, int sign) {
        int best = -1;
        double bestRate = 0;
        for (int place = 0; place < dimensions; place += step) {
            double rate = Vectors.dot(normal, edges[place]);
            if (rate > roundingOfDot(edges[place])
                    && (best < 0 || weight(place, axis, sign) * bestRate < weight(best, axis, sign) * rate)) {
                best = place;
                bestRate = rate;
            }
        }
        if (best < 0) {
            return false;
        }
        double[] edge = edges[best];
        Vectors.set(edge, edge[0] / bestRate, edge[1] / bestRate, edge[2] / bestRate);
        for (int place = 0; place < dimensions; place += step) {
            if (place != best) {
                Vectors.addScaled(edges[place], edge, -Vectors.dot(normal, edges[place]), edges[place]);
            }
        }
        basis[best] = plane;
        constants[best] = region.constant(plane);
        findVertex();
        return true;
    }

    /** The weight of a plane of the basis in the sum, which is also the reach that its edge gives up. */
    private double weight(int place, int axis, int sign) {
        return -sign * edges[place][axis];
    }

    /** Adds up the basis. What is left of the normal across the axis, and the rounding, go into {@link #error}. */
    private double sumBasis(int axis, int sign) {
        double reach = 0;
        double terms = 0;
        Vectors.setAxis(normal, axis, sign);
        for (int place = 0; place < dimensions; place += step) {
            double weight = weight(place, axis, sign);
            if (basis[place] == CUBE && weight > ROUNDING) {
                return Double.POSITIVE_INFINITY;
            }
            if (basis[place] != CUBE && weight > 0) {
                reach += weight * (constants[place] + valueRounding * Math.abs(constants[place]));
                for (int along = 0; along < dimensions; along += step) {
                    double term = weight * region.normal(basis[place], along);
                    normal[along] += term;
                    terms += Math.abs(term);
                }
            }
        }
        error = Math.max(error, size(normal) + valueRounding * terms);
        return reach;
    }
}
