package io.offgrid.internal.query;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Planes;
import io.offgrid.internal.geometry.Vectors;

/** The space inside the caller's planes, and whether a shape touches it. It knows nothing of wrapped axes. */
final class ConvexRegion {
    /** Each round adds a plane. A shape that is still undecided after this many lies within rounding of the region. */
    private static final int MAX_ROUNDS = 64;

    final int dimensions;
    int count;

    // The caller's array is one of these two, and the other is null.
    private float[] floats;
    private double[] doubles;

    // These serve hasPointIn, where positions are relative to the center of the shape.
    private final Planes taken;
    private final double[] nearest = new double[3];
    private final double[] normal = new double[3];

    /** Only a body can need {@link #hasPointIn}. */
    ConvexRegion(int dimensions, boolean hasBodies) {
        taken = hasBodies ? new Planes() : null;
        this.dimensions = dimensions;
    }

    void set(float[] planes, int count) {
        floats = Checks.notNull("planes", planes);
        check(planes.length, count);
    }

    void set(double[] planes, int count) {
        doubles = Checks.notNull("planes", planes);
        check(planes.length, count);
    }

    /** Within the range of a float, no product in the tests overflows or vanishes. */
    private void check(int length, int count) {
        int stride = dimensions + 1;
        int most = length / stride;
        if (count < 0 || count > most) {
            throw new IllegalArgumentException(
                    "count is " + count + "; use 0 to " + most + ", or give planes " + stride + " values for each");
        }
        for (int i = 0; i < count * stride; i++) {
            if (!Float.isFinite((float) value(i))) {
                throw Checks.invalid(
                        "planes[" + i + "]", value(i), "use a finite number within ±3e38, or leave that plane out");
            }
        }
        for (int plane = 0; doubles != null && plane < count; plane++) {
            double size = Math.abs(normal(plane, 0)) + Math.abs(normal(plane, 1)) + Math.abs(normal(plane, 2));
            if (size > 0 && size < Float.MIN_VALUE) {
                throw Checks.invalid(
                        "the size of the normal of plane " + plane, size, "scale that plane up, to at least 1e-44");
            }
        }
        this.count = count;
    }

    private double value(int index) {
        return floats != null ? floats[index] : doubles[index];
    }

    /** One axis's part of a plane's normal, which points inward and may have any length. */
    double normal(int plane, int axis) {
        return axis < dimensions ? value(plane * (dimensions + 1) + axis) : 0;
    }

    /** A plane's value at the origin. */
    double constant(int plane) {
        return value(plane * (dimensions + 1) + dimensions);
    }

    double normalSquared(int plane) {
        double a = normal(plane, 0);
        double b = normal(plane, 1);
        double c = normal(plane, 2);
        return a * a + b * b + c * c;
    }

    /** A plane's value at the corner of a box that is farthest in. With the edges swapped, it is the farthest out. */
    double valueAt(int plane, double[] low, double[] high) {
        int at = plane * (dimensions + 1);
        double a = value(at);
        double b = value(at + 1);
        double c = dimensions == 3 ? value(at + 2) : 0;
        return a * (a > 0 ? high[0] : low[0])
                + b * (b > 0 ? high[1] : low[1])
                + c * (c > 0 ? high[2] : low[2])
                + value(at + dimensions);
    }

    /**
     * Whether no plane has all of a rounded box outside. That decides for a point, but a body can pass and lie beyond a
     * corner of the region. Each step of the sum is monotone despite rounding, so a box passes whenever one within it
     * does.
     */
    boolean mayTouch(double[] low, double[] high, double radius) {
        for (int plane = 0; plane < count; plane++) {
            double value = valueAt(plane, low, high);
            if (value < 0 && (radius == 0 || value * value > radius * radius * normalSquared(plane))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a point, box or ball shares a point with the region. */
    boolean touches(double[] low, double[] high, double radius) {
        return mayTouch(low, high, radius)
                && (isCutByOnePlaneAtMost(low, high, radius) || hasPointIn(low, high, radius));
    }

    private boolean isCutByOnePlaneAtMost(double[] low, double[] high, double radius) {
        int cutting = 0;
        for (int plane = 0; plane < count; plane++) {
            double value = valueAt(plane, /* low= */ high, /* high= */ low);
            cutting += value < 0 || value * value < radius * radius * normalSquared(plane) ? 1 : 0;
        }
        return cutting <= 1;
    }

    /**
     * Looks for the point nearest to the shape's center that is in the region and in the box around the shape. It is an
     * active-set method: it solves for a few planes, and adds the one that the answer is deepest behind, until there is
     * none.
     */
    private boolean hasPointIn(double[] low, double[] high, double radius) {
        double size = radius + (high[0] - low[0]) + (high[1] - low[1]) + (high[2] - low[2]);
        double tolerance = 2 * Planes.ROUNDING * size;
        taken.count = 0;
        Vectors.copy(Vectors.ORIGIN, nearest);
        for (int round = 0; round < MAX_ROUNDS; round++) {
            double depth = findDeepestPlane(low, high, radius);
            if (depth <= tolerance) {
                break;
            }
            if (taken.count == Planes.CAPACITY) {
                taken.dropLoosest(nearest);
            }
            taken.add(normal, Vectors.dot(normal, nearest) + depth);
            if (!taken.findNearest(Vectors.ORIGIN, nearest) || Vectors.length(nearest) > size + tolerance) {
                return false;
            }
        }
        return true;
    }

    /** Of the region's planes and the faces around the shape, finds the one that {@link #nearest} is deepest behind. */
    private double findDeepestPlane(double[] low, double[] high, double radius) {
        double deepest = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            double depth = Math.abs(nearest[axis]) - ((high[axis] - low[axis]) / 2 + radius);
            if (depth > deepest) {
                deepest = depth;
                Vectors.setAxis(normal, axis, nearest[axis] > 0 ? -1 : 1);
            }
        }
        for (int plane = 0; plane < count; plane++) {
            double a = normal(plane, 0);
            double b = normal(plane, 1);
            double c = normal(plane, 2);
            double atCenter = (valueAt(plane, low, low) + valueAt(plane, high, high)) / 2;
            double value = atCenter + (a * nearest[0] + b * nearest[1] + c * nearest[2]);
            if (value < 0) {
                double length = Math.sqrt(normalSquared(plane));
                if (-value / length > deepest) {
                    deepest = -value / length;
                    Vectors.set(normal, a / length, b / length, c / length);
                }
            }
        }
        return deepest;
    }
}
