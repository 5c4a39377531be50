package io.offgrid.internal.geometry;

/** What a search looks for: the entries within a distance of a shape, or those that touch a box. */
public final class Probe extends Shape {
    public float distance;

    /**
     * Whether points and boxes must share a point with the core, as in a box query. The distance test would also
     * accept a gap so small that its square is 0.
     */
    public boolean comparesEdges;

    public Probe(Space space) {
        super(space);
    }

    public void aroundPoint(float x, float y, float z, float distance) {
        setBall(x, y, z, 0);
        within(distance);
    }

    /**
     * Whether it looks within a distance of one point, so that its test of points and balls needs only their centers.
     */
    public boolean isBall() {
        return !comparesEdges && isRound();
    }

    /** Keeps the shape, and looks for entries within a distance of it. */
    public void within(float distance) {
        this.distance = distance;
        comparesEdges = false;
    }

    public void touchingBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        setBox(minX, minY, minZ, maxX, maxY, maxZ);
        touching();
    }

    /** Keeps the core, and looks for entries that touch it. */
    public void touching() {
        radius = 0;
        distance = 0;
        comparesEdges = true;
    }

    /** A distance within which every match lies despite rounding, given the most that two radii add up to. */
    public float roomyDistance(float radii) {
        return space.reachBeyond(distance, radii);
    }

    /** The contract's test, which every scan must agree with. It gives the same answer from either side. */
    public boolean matches(Shape entry) {
        if (comparesEdges && entry.radius == 0) {
            return AxisMetric.arcsOverlap(lowX, highX, entry.lowX, entry.highX)
                    && AxisMetric.arcsOverlap(lowY, highY, entry.lowY, entry.highY)
                    && AxisMetric.arcsOverlap(lowZ, highZ, entry.lowZ, entry.highZ);
        }
        float limit = distance + (radius + entry.radius);
        return gapSquared(entry) <= limit * limit;
    }
}
