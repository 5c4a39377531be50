package io.offgrid.support;

import io.offgrid.Internals;
import io.offgrid.internal.geometry.AxisMetric;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Store;
import io.offgrid.support.Oracle.Thing;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Which entries a cone must find. For a body it searches numerically for the least angle, so it leaves undecided one
 * that is within rounding of the side of the cone.
 */
public final class ConeRule {
    private static final double CLOSE = 1e-6;

    private final Oracle oracle;
    private final Space space;
    private final Store store;
    private final float[] apex;
    private final double[] direction = new double[3];
    private final double halfAngle;
    private final float range;
    private final IntPredicate seesPoint;

    public ConeRule(AnyGrid any, Oracle oracle, float[] apex, float[] direction, float cos, float range) {
        this.oracle = oracle;
        this.apex = apex;
        this.range = range;
        store = Internals.store(any.grid);
        space = store.space;
        Arrays.setAll(this.direction, d -> d < any.dimensions ? direction[d] : 0);
        halfAngle = Math.acos(cos);
        seesPoint = id -> oracle.inCone(apex, direction, cos, range, id);
    }

    /** The ids that a query must give: those of the rule, and where that is undecided, those that the query gave. */
    public IntPredicate expected(int[] sortedAnswer) {
        var shape = new Shape(space);
        return id -> {
            store.entries.loadShape(id, shape);
            if (shape.kind() == ShapeKind.POINTS) {
                return seesPoint.test(id);
            }
            if (!oracle.within(Thing.ball(apex, 0), range, id)) {
                return false;
            }
            double excess = leastAngle(shape, 0, new double[3], new double[3]) - halfAngle;
            return Math.abs(excess) < CLOSE ? Arrays.binarySearch(sortedAnswer, id) >= 0 : excess < 0;
        };
    }

    private double leastAngle(Shape shape, int d, double[] low, double[] high) {
        if (d == space.dimensions) {
            return shape.radius > 0 ? leastAngleOfBall(low, shape.radius) : leastAngleOfBox(low, high);
        }
        AxisMetric axis = space.metric(d);
        double period = axis.wraps ? (double) axis.max - axis.min : 0;
        double least = Double.POSITIVE_INFINITY;
        for (int lap = axis.wraps ? -2 : 0; lap <= (axis.wraps ? 2 : 0); lap++) {
            low[d] = shape.low(d) - (double) axis.image(apex[d]) + lap * period;
            high[d] = shape.high(d)
                    - (double) axis.image(apex[d])
                    + (shape.low(d) > shape.high(d) ? period : 0)
                    + lap * period;
            if (!axis.wraps || (high[d] + shape.radius >= -period / 2 && low[d] - shape.radius <= period / 2)) {
                least = Math.min(least, leastAngle(shape, d + 1, low, high));
            }
        }
        return least;
    }

    private double leastAngleOfBall(double[] center, double radius) {
        double distance = Math.sqrt(center[0] * center[0] + center[1] * center[1] + center[2] * center[2]);
        return distance <= radius ? -1 : angleOf(center) - Math.asin(radius / distance);
    }

    /**
     * The angle is 0 if the axis meets the box. Otherwise each edge is halved again and again, toward its least angle.
     */
    private double leastAngleOfBox(double[] low, double[] high) {
        double enter = 0;
        double exit = Double.MAX_VALUE;
        for (int d = 0; d < 3; d++) {
            if (direction[d] != 0) {
                enter = Math.max(enter, Math.min(low[d] / direction[d], high[d] / direction[d]));
                exit = Math.min(exit, Math.max(low[d] / direction[d], high[d] / direction[d]));
            } else if (low[d] > 0 || high[d] < 0) {
                exit = -1;
            }
        }
        if (enter <= exit) {
            return 0;
        }
        double least = Math.PI;
        for (int corner = 0; corner < 8; corner++) {
            double[] start = {
                (corner & 1) == 0 ? low[0] : high[0],
                (corner & 2) == 0 ? low[1] : high[1],
                (corner & 4) == 0 ? low[2] : high[2]
            };
            least = Math.min(least, angleOf(start));
            for (int d = 0; space.is3D && d < 3; d++) {
                least = (corner >> d & 1) == 0 ? Math.min(least, leastAngleOfEdge(start.clone(), d, high[d])) : least;
            }
        }
        return least;
    }

    private double leastAngleOfEdge(double[] point, int d, double end) {
        double start = point[d];
        point[d] = 0;
        double along = point[0] * direction[0] + point[1] * direction[1] + point[2] * direction[2];
        double squared = point[0] * point[0] + point[1] * point[1] + point[2] * point[2];
        // The angle changes on the scale of the line's distance from the apex, which may be as small as a float gets.
        for (int round = 0; round == 0 || (round < 400 && (end - start) * (end - start) > 1e-24 * squared); round++) {
            point[d] = (start + end) / 2;
            boolean fallsOnward = direction[d] * squared > along * point[d];
            start = fallsOnward ? point[d] : start;
            end = fallsOnward ? end : point[d];
        }
        return angleOf(point);
    }

    private double angleOf(double[] p) {
        double x = p[1] * direction[2] - p[2] * direction[1];
        double y = p[2] * direction[0] - p[0] * direction[2];
        double z = p[0] * direction[1] - p[1] * direction[0];
        return Math.atan2(
                Math.sqrt(x * x + y * y + z * z), p[0] * direction[0] + p[1] * direction[1] + p[2] * direction[2]);
    }
}
