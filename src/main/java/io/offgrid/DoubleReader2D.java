package io.offgrid;

/**
 * Queries a {@link DoubleGrid2D}, as a {@link GridReader2D} does a grid in float. {@link DoubleGrid} states what
 * differs.
 *
 * @since 0.3.0
 */
@SuppressWarnings("doclint:missing") // The twins in float describe the parameters.
public final class DoubleReader2D extends GridReader {
    DoubleReader2D(SpatialGrid grid) {
        super(grid);
    }

    /** Like {@link GridReader2D#queryBox}. */
    public int queryBox(double minX, double minY, double maxX, double maxY, int[] out) {
        return box(minX, minY, 0, maxX, maxY, 0, out);
    }

    /** Like {@link GridReader2D#queryRadius}. */
    public int queryRadius(double x, double y, double radius, int[] out) {
        return radius(x, y, 0, radius, out);
    }

    /** Like {@link GridReader2D#anyInBox}. */
    public boolean anyInBox(double minX, double minY, double maxX, double maxY) {
        return boxHasAny(minX, minY, 0, maxX, maxY, 0);
    }

    /** Like {@link GridReader2D#anyInRadius}. */
    public boolean anyInRadius(double x, double y, double radius) {
        return ballHasAny(x, y, 0, radius);
    }

    /** Like {@link GridReader2D#queryCell}. */
    public int queryCell(double x, double y, int[] out) {
        return cell(x, y, 0, out);
    }

    /** Like {@link GridReader2D#queryCone}. */
    public int queryCone(double x, double y, double dirX, double dirY, double cosHalfAngle, double range, int[] out) {
        return cone(x, y, 0, dirX, dirY, 0, cosHalfAngle, range, out);
    }

    /** Like {@link GridReader2D#queryConvex}. */
    public int queryConvex(double[] planes, int count, int[] out) {
        return convex(planes, count, out);
    }

    /** Like {@link GridReader2D#queryNearest}. */
    public int queryNearest(double x, double y, double maxDistance, int[] out, float[] distances, int k) {
        return nearest(x, y, 0, maxDistance, out, distances, k);
    }

    /** Like {@link GridReader2D#queryRay}. */
    public int queryRay(
            double x0, double y0, double x1, double y1, double radius, int[] out, float[] fractions, int k) {
        return ray(x0, y0, 0, x1, y1, 0, radius, out, fractions, k);
    }

    /** Like {@link GridReader2D#castBox}. */
    public int castBox(double minX, double minY, double maxX, double maxY, double dx, double dy, CastHits hits) {
        return boxCast(minX, minY, 0, maxX, maxY, 0, dx, dy, 0, hits);
    }

    /** Like {@link GridReader2D#castCircle}. */
    public int castCircle(double x, double y, double radius, double dx, double dy, CastHits hits) {
        return ballCast(x, y, 0, radius, dx, dy, 0, hits);
    }

    /** Like {@link GridReader2D#slideBox}. */
    public int slideBox(double minX, double minY, double maxX, double maxY, double dx, double dy, Slide slide) {
        return boxSlide(minX, minY, 0, maxX, maxY, 0, dx, dy, 0, slide);
    }

    /** Like {@link GridReader2D#slideCircle}. */
    public int slideCircle(double x, double y, double radius, double dx, double dy, Slide slide) {
        return ballSlide(x, y, 0, radius, dx, dy, 0, slide);
    }

    /** Like {@link GridReader2D#setOneWay}. */
    public void setOneWay(int layers, double upX, double upY) {
        oneWay(layers, upX, upY, 0);
    }

    /** Like {@link GridReader2D#cellsUnderBox}. */
    public int cellsUnderBox(double minX, double minY, double maxX, double maxY, int[] out) {
        return boxCells(minX, minY, 0, maxX, maxY, 0, out);
    }

    /** Like {@link GridReader2D#cellsUnderCircle}. */
    public int cellsUnderCircle(double x, double y, double radius, int[] out) {
        return ballCells(x, y, 0, radius, out);
    }

    /** Like {@link GridReader2D#updateInterest}. */
    public void updateInterest(InterestSet set, double x, double y, double enterRadius, double leaveRadius) {
        interest(set, x, y, 0, enterRadius, leaveRadius);
    }
}
