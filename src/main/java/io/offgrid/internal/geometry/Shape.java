package io.offgrid.internal.geometry;

/**
 * A mutable box grown by a radius, which describes every body and every query region: a point or ball has equal
 * corners, and a box has radius 0. On a wrapped axis the corners are the ends of an arc (see {@link Ruler}).
 */
public final class Shape {
    public float minX;
    public float minY;
    public float minZ;
    public float maxX;
    public float maxY;
    public float maxZ;
    public float radius;

    private final Space space;

    public Shape(Space space) {
        this.space = space;
    }

    /** Takes the values as they are. {@link #setPoint} and {@link #setBox} wrap theirs. */
    public void set(float minX, float minY, float minZ, float maxX, float maxY, float maxZ, float radius) {
        this.minX = minX;
        this.minY = minY;
        this.minZ = minZ;
        this.maxX = maxX;
        this.maxY = maxY;
        this.maxZ = maxZ;
        this.radius = radius;
    }

    public void setPoint(float x, float y, float z) {
        if (space.wraps) {
            x = space.x.image(x);
            y = space.y.image(y);
            z = space.z.image(z);
        }
        set(x, y, z, x, y, z, 0);
    }

    public void setGrown(Shape other, float distance) {
        set(other.minX, other.minY, other.minZ, other.maxX, other.maxY, other.maxZ, distance + other.radius);
    }

    /** Becomes the exact cell of a position. */
    public void setCellAt(float x, float y, float z) {
        int cellX = space.tilesX.at(x);
        int cellY = space.tilesY.at(y);
        int cellZ = space.tilesZ.at(z);
        set(
                space.tilesX.lowestIn(cellX),
                space.tilesY.lowestIn(cellY),
                space.tilesZ.lowestIn(cellZ),
                space.tilesX.highestIn(cellX),
                space.tilesY.highestIn(cellY),
                space.tilesZ.highestIn(cellZ),
                0);
    }

    public void setBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        set(minX, minY, minZ, maxX, maxY, maxZ, 0);
        if (space.wraps) {
            wrap();
        }
    }

    /** Becomes a box that holds everything the distance test can accept for the other shape. */
    public void setAround(Shape other) {
        float reach = space.reach(other.radius);
        setBox(
                other.minX - reach,
                other.minY - reach,
                other.minZ - reach,
                unwrappedEnd(space.x, other.minX, other.maxX) + reach,
                unwrappedEnd(space.y, other.minY, other.maxY) + reach,
                unwrappedEnd(space.z, other.minZ, other.maxZ) + reach);
    }

    private static float unwrappedEnd(Ruler ruler, float start, float end) {
        return start <= end ? end : end + ruler.period;
    }

    private void wrap() {
        Ruler x = space.x;
        Ruler y = space.y;
        Ruler z = space.z;
        set(
                x.arcStart(minX, maxX),
                y.arcStart(minY, maxY),
                z.arcStart(minZ, maxZ),
                x.arcEnd(minX, maxX),
                y.arcEnd(minY, maxY),
                z.arcEnd(minZ, maxZ),
                radius);
    }

    public float min(int dimension) {
        return dimension == 0 ? minX : dimension == 1 ? minY : minZ;
    }

    public float max(int dimension) {
        return dimension == 0 ? maxX : dimension == 1 ? maxY : maxZ;
    }

    public boolean hasEqualCorners() {
        return minX == maxX && minY == maxY && minZ == maxZ;
    }

    /** Whether a match might lie across a seam. If not, distances need no wrapping. */
    public boolean reachesSeam() {
        if (!space.wraps) {
            return false;
        }
        float reach = space.reach(radius);
        return reachesSeam(space.x, minX, maxX, reach)
                || reachesSeam(space.y, minY, maxY, reach)
                || reachesSeam(space.z, minZ, maxZ, reach);
    }

    private static boolean reachesSeam(Ruler ruler, float start, float end, float reach) {
        return ruler.wraps && (start > end || start - reach <= ruler.min || end + reach >= ruler.max);
    }

    /** The squared distance between the two boxes, radii aside. */
    public float gapSquared(Shape other) {
        float dx = space.x.gap(minX, maxX, other.minX, other.maxX);
        float dy = space.y.gap(minY, maxY, other.minY, other.maxY);
        float dz = space.is3D ? space.z.gap(minZ, maxZ, other.minZ, other.maxZ) : 0;
        return dx * dx + dy * dy + dz * dz;
    }

    /** The contract's distance test, which gives the same answer from either side. */
    public boolean isWithin(float distance, Shape other) {
        float limit = distance + (radius + other.radius);
        return gapSquared(other) <= limit * limit;
    }

    /** Whether this box shares a point with the other shape. Edges are compared, since a tiny gap squares to 0. */
    public boolean overlaps(Shape other) {
        if (other.radius > 0) {
            return isWithin(0, other);
        }
        return Ruler.arcsOverlap(minX, maxX, other.minX, other.maxX)
                && Ruler.arcsOverlap(minY, maxY, other.minY, other.maxY)
                && Ruler.arcsOverlap(minZ, maxZ, other.minZ, other.maxZ);
    }

    /** How many cells of a level this box touches. A double, because the product can pass 2^63. */
    public double cellCount(int level) {
        return (double) space.cellsX.countUnder(minX, maxX, level)
                * space.cellsY.countUnder(minY, maxY, level)
                * space.cellsZ.countUnder(minZ, maxZ, level);
    }
}
