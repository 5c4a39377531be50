package io.offgrid.support;

import io.offgrid.Internals;
import io.offgrid.internal.geometry.Shape;

/** Which entries a convex query must find. */
public final class ConvexRule {
    private ConvexRule() {}

    /** The rule, corner by corner. */
    public static boolean counts(AnyGrid any, int id, float[] planes) {
        var shape = new Shape(Internals.store(any.grid).space);
        Internals.store(any.grid).entries.loadShape(id, shape);
        float[] center = any.position(id);
        for (int first = 0; first < planes.length; first += any.dimensions + 1) {
            boolean hasCornerInside = false;
            for (int corner = 0; corner < 1 << any.dimensions; corner++) {
                double value = 0;
                double lengthSquared = 0;
                for (int d = 0; d < any.dimensions; d++) {
                    var ruler = Internals.store(any.grid).space.metric(d);
                    double period = shape.low(d) > shape.high(d) ? (double) ruler.max - ruler.min : 0;
                    double low = shape.low(d) - (center[d] < shape.low(d) ? period : 0);
                    double high = shape.high(d) + (center[d] < shape.low(d) ? 0 : period);
                    value += planes[first + d] * ((corner >> d & 1) == 0 ? low : high);
                    lengthSquared += (double) planes[first + d] * planes[first + d];
                }
                value += planes[first + any.dimensions];
                hasCornerInside |= value >= 0 || value * value <= (double) shape.radius * shape.radius * lengthSquared;
            }
            if (!hasCornerInside) {
                return false;
            }
        }
        return true;
    }
}
