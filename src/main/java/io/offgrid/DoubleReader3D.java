package io.offgrid;

/**
 * Queries a {@link DoubleGrid3D}, as a {@link GridReader3D} does a grid in float. {@link DoubleGrid} states what
 * differs.
 *
 * @since 0.3.0
 */
@SuppressWarnings("doclint:missing") // The twins in float describe the parameters.
public final class DoubleReader3D extends GridReader {
    DoubleReader3D(SpatialGrid grid) {
        super(grid);
    }

    /** Like {@link GridReader3D#queryBox}. */
    public int queryBox(double minX, double minY, double minZ, double maxX, double maxY, double maxZ, int[] out) {
        return box(minX, minY, minZ, maxX, maxY, maxZ, out);
    }

    /** Like {@link GridReader3D#queryRadius}. */
    public int queryRadius(double x, double y, double z, double radius, int[] out) {
        return radius(x, y, z, radius, out);
    }

    /** Like {@link GridReader3D#anyInBox}. */
    public boolean anyInBox(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        return boxHasAny(minX, minY, minZ, maxX, maxY, maxZ);
    }

    /** Like {@link GridReader3D#anyInRadius}. */
    public boolean anyInRadius(double x, double y, double z, double radius) {
        return ballHasAny(x, y, z, radius);
    }

    /** Like {@link GridReader3D#queryCell}. */
    public int queryCell(double x, double y, double z, int[] out) {
        return cell(x, y, z, out);
    }

    /** Like {@link GridReader3D#queryCone}. */
    public int queryCone(
            double x,
            double y,
            double z,
            double dirX,
            double dirY,
            double dirZ,
            double cosHalfAngle,
            double range,
            int[] out) {
        return cone(x, y, z, dirX, dirY, dirZ, cosHalfAngle, range, out);
    }

    /** Like {@link GridReader3D#queryConvex}. */
    public int queryConvex(double[] planes, int count, int[] out) {
        return convex(planes, count, out);
    }

    /** Like {@link GridReader3D#queryNearest}. */
    public int queryNearest(double x, double y, double z, double maxDistance, int[] out, float[] distances, int k) {
        return nearest(x, y, z, maxDistance, out, distances, k);
    }

    /** Like {@link GridReader3D#queryRay}. */
    public int queryRay(
            double x0,
            double y0,
            double z0,
            double x1,
            double y1,
            double z1,
            double radius,
            int[] out,
            float[] fractions,
            int k) {
        return ray(x0, y0, z0, x1, y1, z1, radius, out, fractions, k);
    }

    /** Like {@link GridReader3D#castBox}. */
    public int castBox(
            double minX,
            double minY,
            double minZ,
            double maxX,
            double maxY,
            double maxZ,
            double dx,
            double dy,
            double dz,
            CastHits hits) {
        return boxCast(minX, minY, minZ, maxX, maxY, maxZ, dx, dy, dz, hits);
    }

    /** Like {@link GridReader3D#castSphere}. */
    public int castSphere(double x, double y, double z, double radius, double dx, double dy, double dz, CastHits hits) {
        return ballCast(x, y, z, radius, dx, dy, dz, hits);
    }

    /** Like {@link GridReader3D#slideBox}. */
    public int slideBox(
            double minX,
            double minY,
            double minZ,
            double maxX,
            double maxY,
            double maxZ,
            double dx,
            double dy,
            double dz,
            Slide slide) {
        return boxSlide(minX, minY, minZ, maxX, maxY, maxZ, dx, dy, dz, slide);
    }

    /** Like {@link GridReader3D#slideSphere}. */
    public int slideSphere(double x, double y, double z, double radius, double dx, double dy, double dz, Slide slide) {
        return ballSlide(x, y, z, radius, dx, dy, dz, slide);
    }

    /** Like {@link GridReader3D#setOneWay}. */
    public void setOneWay(int layers, double upX, double upY, double upZ) {
        oneWay(layers, upX, upY, upZ);
    }

    /** Like {@link GridReader3D#cellsUnderBox}. */
    public int cellsUnderBox(double minX, double minY, double minZ, double maxX, double maxY, double maxZ, int[] out) {
        return boxCells(minX, minY, minZ, maxX, maxY, maxZ, out);
    }

    /** Like {@link GridReader3D#cellsUnderSphere}. */
    public int cellsUnderSphere(double x, double y, double z, double radius, int[] out) {
        return ballCells(x, y, z, radius, out);
    }

    /** Like {@link GridReader3D#updateInterest}. */
    public void updateInterest(InterestSet set, double x, double y, double z, double enterRadius, double leaveRadius) {
        interest(set, x, y, z, enterRadius, leaveRadius);
    }
}
