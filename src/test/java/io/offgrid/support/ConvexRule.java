package io.offgrid.support;

import io.offgrid.Internals;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * Which entries a convex query must find, by trying every point at which planes and faces meet. It shares no method
 * with the library, so it leaves undecided a body that is within rounding of a corner of the region.
 */
public final class ConvexRule {
    private static final double CLOSE = 1e-9;
    private static final int MAX_PERIODS = 8;

    private final AnyGrid any;
    private final Space space;
    private final int dimensions;

    /** Each is a, b, c and d. */
    private final List<double[]> planes = new ArrayList<>();

    // By wrapped axis: the interval that an image has to reach into, and whether that is the region's own extent.
    private final double[] from = new double[3];
    private final double[] to = new double[3];
    private final boolean[] goesAround = new boolean[3];

    /** Whether rounding decides if the region goes around some axis. */
    private boolean isBorderline;

    public ConvexRule(AnyGrid any, float[] given) {
        this.any = any;
        space = Internals.store(any.grid).space;
        dimensions = any.dimensions;
        for (int at = 0; at < given.length; at += dimensions + 1) {
            planes.add(
                    new double[] {given[at], given[at + 1], dimensions == 3 ? given[at + 2] : 0, given[at + dimensions]
                    });
        }
        if (space.wraps) {
            measure();
        }
    }

    /** Finds the region's extent from its corners, within a cube that stands for all space. */
    private void measure() {
        List<double[]> all = new ArrayList<>(planes);
        all.addAll(faces(new double[] {1e10, 2e10, 3e10}));
        Arrays.fill(from, Double.POSITIVE_INFINITY);
        Arrays.fill(to, Double.NEGATIVE_INFINITY);
        forEachSubset(all, dimensions, 0, new ArrayList<>(), meeting -> {
            double[] corner = nearestOn(meeting);
            boolean isCorner = corner != null && isInside(all, meeting, corner, 0, 1e-14);
            for (int d = 0; isCorner && d < dimensions; d++) {
                from[d] = Math.min(from[d], corner[d]);
                to[d] = Math.max(to[d], corner[d]);
            }
        });
        for (int d = 0; d < dimensions; d++) {
            AxisMetric axis = space.metric(d);
            double periods = (to[d] - from[d]) / axis.period;
            goesAround[d] = axis.wraps && periods <= MAX_PERIODS;
            isBorderline |= axis.wraps && (Math.abs(periods - MAX_PERIODS) < 0.01 || !(periods > 0));
            from[d] = goesAround[d] ? from[d] - 0.01 * axis.period : axis.min;
            to[d] = goesAround[d] ? to[d] + 0.01 * axis.period : Math.nextDown((double) axis.max);
        }
    }

    /** Whether a query is right to have found an entry, or to have left it out. */
    public boolean allows(int id, boolean isFound) {
        var shape = new Shape(space);
        Internals.store(any.grid).entries.loadShape(id, shape);
        return isBorderline || isFound == touches(shape, 0, new double[3], new double[3], isFound ? 1 : -1);
    }

    /** The sign of the leaning decides what rounding leaves open. */
    private boolean touches(Shape shape, int d, double[] low, double[] high, int leaning) {
        if (d == dimensions) {
            return touches(low, high, shape.radius, leaning);
        }
        AxisMetric axis = space.metric(d);
        double period = axis.wraps ? (double) axis.max - axis.min : 0;
        double end = shape.high(d) + (shape.low(d) > shape.high(d) ? period : 0);
        double firstLap = axis.wraps ? Math.floor((from[d] - end) / period) - 1 : 0;
        for (int i = 0; i < (axis.wraps ? MAX_PERIODS + 6 : 1); i++) {
            low[d] = shape.low(d) + (firstLap + i) * period;
            high[d] = end + (firstLap + i) * period;
            boolean counts = !axis.wraps || (high[d] + shape.radius >= from[d] && low[d] - shape.radius <= to[d]);
            if (counts && touches(shape, d + 1, low, high, leaning)) {
                return true;
            }
        }
        return false;
    }

    private boolean touches(double[] low, double[] high, double radius, int leaning) {
        double[] half = {(high[0] - low[0]) / 2, (high[1] - low[1]) / 2, (high[2] - low[2]) / 2};
        double size = radius + half[0] + half[1] + half[2];
        List<double[]> cutting = new ArrayList<>();
        for (double[] plane : planes) {
            double length = Math.sqrt(dot(plane, plane));
            double best = 0;
            double middle = 0;
            double terms = 0;
            for (int d = 0; d < 3; d++) {
                best += Math.max(plane[d] * low[d], plane[d] * high[d]);
                middle += plane[d] * (low[d] + half[d]);
                terms += Math.abs(plane[d] * low[d]);
            }
            best += plane[3];
            if (best < 0 && best * best > radius * radius * dot(plane, plane)) {
                return false;
            }
            double distance = (middle + plane[3] + leaning * 1e-15 * terms) / length + leaning * CLOSE * size;
            if (size > 0 && distance < size) {
                cutting.add(new double[] {plane[0] / length, plane[1] / length, plane[2] / length, distance});
            }
        }
        if (radius == 0) {
            cutting.addAll(faces(half));
        }
        boolean[] found = {false};
        for (int count = 0; count <= dimensions && !found[0]; count++) {
            forEachSubset(cutting, count, 0, new ArrayList<>(), meeting -> {
                double[] point = found[0] ? null : nearestOn(meeting);
                found[0] |= point != null
                        && dot(point, point) <= 1.000000001 * size * size
                        && isInside(cutting, meeting, point, 1e-11 * size, 0);
            });
        }
        return found[0];
    }

    private List<double[]> faces(double[] half) {
        List<double[]> faces = new ArrayList<>();
        for (int face = 0; face < 2 * dimensions; face++) {
            double[] plane = {0, 0, 0, half[face / 2]};
            plane[face / 2] = face % 2 == 0 ? 1 : -1;
            faces.add(plane);
        }
        return faces;
    }

    private static boolean isInside(
            List<double[]> planes, List<double[]> meeting, double[] p, double tolerance, double share) {
        for (double[] plane : planes) {
            double terms = Math.abs(plane[0] * p[0]) + Math.abs(plane[1] * p[1]) + Math.abs(plane[2] * p[2]);
            if (dot(plane, p) + plane[3] < -tolerance - share * terms && !meeting.contains(plane)) {
                return false;
            }
        }
        return true;
    }

    private static void forEachSubset(
            List<double[]> all, int size, int first, List<double[]> chosen, Consumer<List<double[]>> action) {
        if (chosen.size() == size) {
            action.accept(chosen);
            return;
        }
        for (int i = first; i < all.size(); i++) {
            chosen.add(all.get(i));
            forEachSubset(all, size, i + 1, chosen, action);
            chosen.removeLast();
        }
    }

    /** The point nearest to the origin on up to three planes, by Cramer's rule, or null if they do not meet. */
    private static double[] nearestOn(List<double[]> planes) {
        if (planes.isEmpty()) {
            return new double[3];
        }
        double[] a = planes.get(0);
        if (planes.size() == 1) {
            return new double[] {-a[0] * a[3] / dot(a, a), -a[1] * a[3] / dot(a, a), -a[2] * a[3] / dot(a, a)};
        }
        double[] b = planes.get(1);
        double[] c = planes.size() == 3 ? planes.get(2) : cross(a, b);
        double volume = dot(a, cross(b, c));
        double[] point = new double[3];
        Arrays.setAll(point, d -> -(a[3] * cross(b, c)[d] + b[3] * cross(c, a)[d] + c[3] * cross(a, b)[d]) / volume);
        return Math.abs(volume) > 1e-13 * Math.sqrt(dot(a, a) * dot(b, b) * dot(c, c)) ? point : null;
    }

    private static double dot(double[] a, double[] b) {
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    }

    private static double[] cross(double[] a, double[] b) {
        return new double[] {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0], 0};
    }

    /** The ids that a query must give: those that it gave, corrected wherever the rule does not allow its answer. */
    public IntPredicate expected(int[] sortedAnswer) {
        return id -> {
            boolean isFound = Arrays.binarySearch(sortedAnswer, id) >= 0;
            return isFound == allows(id, isFound);
        };
    }
}
