package io.offgrid.internal.write;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.geometry.WorldAxis;
import io.offgrid.internal.store.Entries;

/**
 * A caller's point, box or ball, checked and converted to its stored form. Single writes and rebuilds share these
 * rules.
 */
final class CheckedShape {
    static final String[] FARTHEST = {
        "the moved box's farthest x", "the moved box's farthest y", "the moved box's farthest z"
    };

    final Shape shape;
    final float[] halfSize = new float[3];
    float centerX;
    float centerY;
    float centerZ;

    private final Space space;

    CheckedShape(Space space) {
        this.space = space;
        this.shape = new Shape(space);
    }

    void setPoint(float x, float y, float z) {
        Checks.position(x, y, z);
        setRound(x, y, z, 0);
    }

    void setBall(float x, float y, float z, float radius) {
        checkBall(space, x, y, z, radius);
        setRound(x, y, z, radius);
    }

    static void checkBall(Space space, double x, double y, double z, double radius) {
        Checks.position(x, y, z);
        Checks.distance("radius", radius);
        Checks.storable("radius", radius);
        if (space.wraps) {
            double period =
                    space.rounded(Math.min(space.worldX.period, Math.min(space.worldY.period, space.worldZ.period)));
            if (2 * radius > period) {
                throw longerThanPeriod("2 * radius", 2 * radius, period);
            }
        }
    }

    private void setRound(float x, float y, float z, float radius) {
        shape.setBall(x, y, z, radius);
        centerX = shape.lowX;
        centerY = shape.lowY;
        centerZ = shape.lowZ;
        halfSize[2] = 0;
        halfSize[1] = 0;
        halfSize[0] = 0;
    }

    void setBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        checkBox(space, minX, minY, minZ, maxX, maxY, maxZ);
        shape.setBox(lowEdge(minX), lowEdge(minY), lowEdge(minZ), maxX, maxY, maxZ);
        centerX = space.x.image(middle(minX, maxX));
        centerY = space.y.image(middle(minY, maxY));
        centerZ = space.z.image(middle(minZ, maxZ));
        halfSize[0] = half(minX, maxX);
        halfSize[1] = half(minY, maxY);
        halfSize[2] = half(minZ, maxZ);
    }

    /** Adding zero turns -0 into 0, so that the anchor of a box of size zero has the bits of its center. */
    static float lowEdge(float min) {
        return min + 0f;
    }

    static float middle(float min, float max) {
        return (lowEdge(min) + max) / 2;
    }

    static float half(float min, float max) {
        return (max - min) / 2;
    }

    static void checkBox(Space space, double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        checkSide(space.worldX, "minX", minX, "maxX", maxX);
        checkSide(space.worldY, "minY", minY, "maxY", maxY);
        checkSide(space.worldZ, "minZ", minZ, "maxZ", maxZ);
    }

    private static void checkSide(WorldAxis axis, String minName, double min, String maxName, double max) {
        Checks.storable(minName, min);
        Checks.storable(maxName, max);
        if (axis.wraps && min > max) {
            throw Checks.invalid(
                    minName,
                    min,
                    maxName + " is " + Checks.text(max) + "; to cross the seam, add the period to " + maxName);
        }
        Checks.ordered(minName, min, maxName, max);
        if (axis.wraps && axis.rounded(max - min) > axis.rounded(axis.period)) {
            throw longerThanPeriod(maxName + " - " + minName, axis.rounded(max - min), axis.rounded(axis.period));
        }
    }

    /**
     * Becomes a stored entry with a new center. Edges computed from a center round, so along an axis on which the
     * center stays, the stored edges are kept: a box that slides along a floor goes on touching it.
     */
    void setMoved(Entries entries, int id, float x, float y, float z) {
        Checks.position(x, y, z);
        entries.loadShape(id, shape);
        centerX = moveAlong(0, entries, id, x);
        centerY = moveAlong(1, entries, id, y);
        centerZ = space.is3D ? moveAlong(2, entries, id, z) : 0;
    }

    /** Returns the center as it is stored. */
    private float moveAlong(int axis, Entries entries, int id, float center) {
        float half = entries.halfSize(id, axis);
        Checks.storable(FARTHEST[axis], Math.abs(center) + half);
        halfSize[axis] = half;
        float image = space.metric(axis).image(center);
        float stored = entries.coordinate(id, axis);
        if (image == stored) {
            return stored;
        }
        shape.wrapSide(axis, center - half, center + half);
        return image;
    }

    private static IllegalArgumentException longerThanPeriod(String name, double length, double period) {
        return Checks.invalid(
                name,
                length,
                "a body cannot be longer than a wrapped axis, so use at most its period of " + Checks.text(period));
    }
}
