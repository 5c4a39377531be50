package io.offgrid.internal.write;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.Ruler;
import io.offgrid.internal.geometry.Shape;
import io.offgrid.internal.geometry.Space;
import io.offgrid.internal.store.Bodies;
import io.offgrid.internal.store.Entries;

/** A caller's box or ball once checked, before wrapping. Single writes and rebuilds share these rules. */
final class BodyInput {
    final Shape shape;
    float centerX;
    float centerY;
    float centerZ;

    private final Space space;

    BodyInput(Space space) {
        this.space = space;
        this.shape = new Shape(space);
    }

    void setBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        checkSide(space.x, "minX", minX, "maxX", maxX);
        checkSide(space.y, "minY", minY, "maxY", maxY);
        checkSide(space.z, "minZ", minZ, "maxZ", maxZ);
        shape.set(minX, minY, minZ, maxX, maxY, maxZ, 0);
        setCenter((minX + maxX) / 2, (minY + maxY) / 2, (minZ + maxZ) / 2);
    }

    private static void checkSide(Ruler ruler, String minName, float min, String maxName, float max) {
        Checks.storable(minName, min);
        Checks.storable(maxName, max);
        if (ruler.wraps && min > max) {
            throw Checks.invalid(
                    minName, min, maxName + " is " + max + "; to cross the seam, add the period to " + maxName);
        }
        Checks.ordered(minName, min, maxName, max);
        if (max - min > ruler.period) {
            throw longerThanPeriod(maxName + " - " + minName, max - min, ruler.period);
        }
    }

    void setBall(float x, float y, float z, float radius) {
        Checks.position(x, y, z);
        Checks.distance("radius", radius);
        Checks.storable("radius", radius);
        if (2 * radius > space.shortestPeriod) {
            throw longerThanPeriod("2 * radius", 2 * radius, space.shortestPeriod);
        }
        shape.set(x, y, z, x, y, z, radius);
        setCenter(x, y, z);
    }

    /**
     * Becomes a stored body with a new center. Edges computed from a center round, so along an axis on which the center
     * stays, the stored edges are kept: a box that slides along a floor goes on touching it.
     */
    void setMoved(Bodies bodies, Entries entries, int id, float x, float y, float z) {
        float halfX = bodies.halfSize(id, 0);
        float halfY = bodies.halfSize(id, 1);
        float halfZ = bodies.halfSize(id, 2);
        Checks.storable("the moved box's farthest x", Math.abs(x) + halfX);
        Checks.storable("the moved box's farthest y", Math.abs(y) + halfY);
        Checks.storable("the moved box's farthest z", Math.abs(z) + halfZ);
        bodies.load(id, shape);
        if (space.x.image(x) != entries.x(id)) {
            shape.minX = x - halfX;
            shape.maxX = x + halfX;
        }
        if (space.y.image(y) != entries.y(id)) {
            shape.minY = y - halfY;
            shape.maxY = y + halfY;
        }
        if (space.z.image(z) != entries.z(id)) {
            shape.minZ = z - halfZ;
            shape.maxZ = z + halfZ;
        }
        setCenter(x, y, z);
    }

    private void setCenter(float x, float y, float z) {
        centerX = x;
        centerY = y;
        centerZ = z;
    }

    boolean isPoint() {
        return shape.radius == 0 && shape.hasEqualCorners();
    }

    private static IllegalArgumentException longerThanPeriod(String name, float length, float period) {
        return Checks.invalid(
                name, length, "a body cannot be longer than a wrapped axis, so use at most its period of " + period);
    }
}
