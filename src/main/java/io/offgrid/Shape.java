package io.offgrid;

/**
 * A mutable box grown by a radius, which describes every body and every query region: a point or ball has equal
 * corners, and a box has radius 0. On a wrapped axis the corners are the ends of an arc (see {@link Axis}).
 */
final class Shape {
    float minX;
    float minY;
    float minZ;
    float maxX;
    float maxY;
    float maxZ;
    float radius;

    private final Space space;

    Shape(Space space) {
        this.space = space;
    }

    /** Takes the values as they are. {@link #setPoint} and {@link #setBox} wrap theirs. */
    void set(float minX, float minY, float minZ, float maxX, float maxY, float maxZ, float radius) {
        this.minX = minX;
        this.minY = minY;
        this.minZ = minZ;
        this.maxX = maxX;
        this.maxY = maxY;
        this.maxZ = maxZ;
        this.radius = radius;
    }

    void setPoint(float x, float y, float z) {
        if (space.wraps) {
            x = space.x.axis.image(x);
            y = space.y.axis.image(y);
            z = space.z.axis.image(z);
        }
        set(x, y, z, x, y, z, 0);
    }

    void setGrown(Shape other, float distance) {
        set(other.minX, other.minY, other.minZ, other.maxX, other.maxY, other.maxZ, distance + other.radius);
    }

    /** Becomes the exact cell of a position. */
    void setCellAt(float x, float y, float z) {
        int cellX = space.x.cellAt(x);
        int cellY = space.y.cellAt(y);
        int cellZ = space.z.cellAt(z);
        set(
                space.x.lowestIn(cellX),
                space.y.lowestIn(cellY),
                space.z.lowestIn(cellZ),
                space.x.highestIn(cellX),
                space.y.highestIn(cellY),
                space.z.highestIn(cellZ),
                0);
    }

    void setBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        set(minX, minY, minZ, maxX, maxY, maxZ, 0);
        if (space.wraps) {
            wrap();
        }
    }

    /** Becomes a box that holds everything the distance test can accept for the other shape. */
    void setAround(Shape other) {
        float reach = space.reach(other.radius);
        setBox(
                other.minX - reach,
                other.minY - reach,
                other.minZ - reach,
                unwrappedEnd(space.x.axis, other.minX, other.maxX) + reach,
                unwrappedEnd(space.y.axis, other.minY, other.maxY) + reach,
                unwrappedEnd(space.z.axis, other.minZ, other.maxZ) + reach);
    }

    private static float unwrappedEnd(Axis axis, float start, float end) {
        return start <= end ? end : end + axis.period;
    }

    private void wrap() {
        Axis x = space.x.axis;
        Axis y = space.y.axis;
        Axis z = space.z.axis;
        set(
                x.arcStart(minX, maxX),
                y.arcStart(minY, maxY),
                z.arcStart(minZ, maxZ),
                x.arcEnd(minX, maxX),
                y.arcEnd(minY, maxY),
                z.arcEnd(minZ, maxZ),
                radius);
    }

    float min(int dimension) {
        return dimension == 0 ? minX : dimension == 1 ? minY : minZ;
    }

    float max(int dimension) {
        return dimension == 0 ? maxX : dimension == 1 ? maxY : maxZ;
    }

    boolean hasEqualCorners() {
        return minX == maxX && minY == maxY && minZ == maxZ;
    }

    /** Whether a match might lie across a seam. If not, distances need no wrapping. */
    boolean reachesSeam() {
        if (!space.wraps) {
            return false;
        }
        float reach = space.reach(radius);
        return reachesSeam(space.x.axis, minX, maxX, reach)
                || reachesSeam(space.y.axis, minY, maxY, reach)
                || reachesSeam(space.z.axis, minZ, maxZ, reach);
    }

    private static boolean reachesSeam(Axis axis, float start, float end, float reach) {
        return axis.wraps && (start > end || start - reach <= axis.min || end + reach >= axis.max);
    }

    /** The squared distance between the two boxes, radii aside. */
    float gapSquared(Shape other) {
        float dx = space.x.axis.gap(minX, maxX, other.minX, other.maxX);
        float dy = space.y.axis.gap(minY, maxY, other.minY, other.maxY);
        float dz = space.is3D ? space.z.axis.gap(minZ, maxZ, other.minZ, other.maxZ) : 0;
        return dx * dx + dy * dy + dz * dz;
    }

    /** The contract's distance test, which gives the same answer from either side. */
    boolean isWithin(float distance, Shape other) {
        float limit = distance + (radius + other.radius);
        return gapSquared(other) <= limit * limit;
    }

    /** Whether this box shares a point with the other shape. Edges are compared, since a tiny gap squares to 0. */
    boolean overlaps(Shape other) {
        if (other.radius > 0) {
            return isWithin(0, other);
        }
        return Axis.arcsOverlap(minX, maxX, other.minX, other.maxX)
                && Axis.arcsOverlap(minY, maxY, other.minY, other.maxY)
                && Axis.arcsOverlap(minZ, maxZ, other.minZ, other.maxZ);
    }

    /** How many cells of a level this box touches. A double, because the product can pass 2^63. */
    double cellCount(int level) {
        return (double) space.x.countUnder(minX, maxX, level)
                * space.y.countUnder(minY, maxY, level)
                * space.z.countUnder(minZ, maxZ, level);
    }
}
