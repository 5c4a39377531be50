package io.offgrid.internal.query;

import io.offgrid.internal.base.Bits;
import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.RoundedBox;
import io.offgrid.internal.geometry.Vectors;

/** A field of view without a range: which points, balls and boxes it sees. Positions are relative to its apex. */
final class ConeAngle {
    final double[] direction = new double[3];
    double directionLength;
    double cos;
    double sin;

    private final int dimensions;
    private final RoundedBox alongAxis = new RoundedBox(direction);
    private final double[] corner = new double[3];
    private double directionSquared;

    ConeAngle(int dimensions) {
        this.dimensions = dimensions;
    }

    void aim(double dirX, double dirY, double dirZ, double cosHalfAngle) {
        Checks.finite("dirX", dirX);
        Checks.finite("dirY", dirY);
        Checks.finite("dirZ", dirZ);
        Vectors.setDirection(direction, dirX, dirY, dirZ);
        directionSquared = Vectors.dot(direction, direction);
        if (directionSquared == 0) {
            throw Checks.invalid("the length of the direction", 0, "point it somewhere, or use queryRadius");
        }
        if (!(Math.abs(cosHalfAngle) <= 1)) {
            throw Checks.invalid(
                    "cosHalfAngle", cosHalfAngle, "use the cosine of half the field of view, from -1 to 1");
        }
        directionLength = Math.sqrt(directionSquared);
        cos = cosHalfAngle;
        sin = Math.sqrt(1 - cos * cos);
    }

    boolean isFullTurn() {
        return cos == -1;
    }

    /** Returns 1 if it sees a point, and otherwise 0, without a branch on the answer. */
    int oneIfSees(double x, double y, double z) {
        double along = x * direction[0] + y * direction[1] + z * direction[2];
        return isFullTurn() ? 1 : Bits.oneIfAtLeast(along, cos * Math.sqrt((x * x + y * y + z * z) * directionSquared));
    }

    /** A ball whose center is out of view is seen if it holds the apex, or reaches the side of the cone. */
    boolean seesBall(double x, double y, double z, double radius) {
        if (oneIfSees(x, y, z) != 0 || x * x + y * y + z * z <= radius * radius) {
            return true;
        }
        double crossX = y * direction[2] - z * direction[1];
        double crossY = z * direction[0] - x * direction[2];
        double crossZ = x * direction[1] - y * direction[0];
        double aside = Math.sqrt(crossX * crossX + crossY * crossY + crossZ * crossZ);
        double along = x * direction[0] + y * direction[1] + z * direction[2];
        return along * cos + aside * sin >= 0 && aside * cos - along * sin <= radius * directionLength;
    }

    /** Unless the axis of the cone goes through a box, the point of the box at the least angle lies on an edge. */
    boolean seesBox(double[] low, double[] high) {
        for (int bits = 0; bits < 1 << dimensions; bits++) {
            for (int axis = 0; axis < dimensions; axis++) {
                corner[axis] = (bits >> axis & 1) == 0 ? low[axis] : high[axis];
            }
            if (oneIfSees(corner[0], corner[1], corner[2]) != 0) {
                return true;
            }
            // In the plane, an edge that the axis does not cross has its least angle at a corner.
            for (int axis = 0; dimensions == 3 && axis < dimensions; axis++) {
                if ((bits >> axis & 1) == 0 && seesEdge(axis, high[axis])) {
                    return true;
                }
            }
        }
        Vectors.copy(low, alongAxis.low);
        Vectors.copy(high, alongAxis.high);
        return alongAxis.firstTouch(0, Double.MAX_VALUE) != RoundedBox.MISS;
    }

    /** Tests the edge from {@link #corner} along an axis, at the point where the derivative of its angle is 0. */
    private boolean seesEdge(int axis, double end) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        double at = direction[axis]
                * (corner[u] * corner[u] + corner[v] * corner[v])
                / (corner[u] * direction[u] + corner[v] * direction[v]);
        return at > corner[axis]
                && at < end
                && oneIfSees(axis == 0 ? at : corner[0], axis == 1 ? at : corner[1], axis == 2 ? at : corner[2]) != 0;
    }
}
