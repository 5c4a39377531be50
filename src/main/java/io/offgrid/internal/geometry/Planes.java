package io.offgrid.internal.geometry;

/**
 * A few planes, and the point nearest to a target that is behind none of them. A point {@code p} is behind a plane if
 * {@code normal . p < offset}.
 *
 * <p>The method is Seidel's incremental one. If the answer for the first planes is behind the next plane, the new
 * answer lies on that plane, which leaves the same problem with one dimension fewer. The answer is then said to be
 * <i>held to</i> that plane.
 */
public final class Planes {
    public static final int CAPACITY = 12;

    /** Far more than the arithmetic here rounds by, as a share of its values. */
    public static final double ROUNDING = 0x1p-40;

    /** Planes at a smaller angle than this count as parallel. */
    private static final double PARALLEL = 0x1p-30;

    public final double[][] normals = new double[CAPACITY][3];
    public final double[] offsets = new double[CAPACITY];
    public int count;

    /** The point nearest to the target on none, one, two and three of the planes being held to. */
    private final double[][] starts = new double[4][3];

    /** The normals of those planes, made perpendicular to each other (Gram-Schmidt). */
    private final double[][] basis = new double[3][3];

    public void add(double[] normal, double offset) {
        Vectors.copy(normal, normals[count]);
        offsets[count++] = offset;
    }

    /** Makes room by dropping the plane that a point is farthest in front of. */
    public void dropLoosest(double[] point) {
        int loosest = 0;
        for (int plane = 1; plane < count; plane++) {
            loosest = depth(plane, point) < depth(loosest, point) ? plane : loosest;
        }
        count--;
        Vectors.copy(normals[count], normals[loosest]);
        offsets[loosest] = offsets[count];
    }

    private double depth(int plane, double[] point) {
        return offsets[plane] - Vectors.dot(normals[plane], point);
    }

    /** Writes the nearest point, or returns false if the planes leave no room. */
    public boolean findNearest(double[] target, double[] nearest) {
        Vectors.copy(target, starts[0]);
        return solve(count, 0, nearest);
    }

    /** Solves for some of the first planes, among the points that lie on the planes being held to. */
    private boolean solve(int planes, int held, double[] nearest) {
        Vectors.copy(starts[held], nearest);
        for (int plane = 0; plane < planes; plane++) {
            if (isBehind(plane, nearest) && !(holdTo(plane, held) && solve(plane, held + 1, nearest))) {
                return false;
            }
        }
        return true;
    }

    private boolean isBehind(int plane, double[] point) {
        double depth = depth(plane, point);
        return depth > 0
                && depth * depth
                        > ROUNDING * ROUNDING * (Vectors.dot(starts[0], starts[0]) + Vectors.dot(point, point));
    }

    /** Adds a plane to those being held to, or returns false if it does not cross them. */
    private boolean holdTo(int plane, int held) {
        if (held == basis.length) {
            return false;
        }
        double[] across = basis[held];
        Vectors.copy(normals[plane], across);
        for (int earlier = 0; earlier < held; earlier++) {
            double share = Vectors.dot(across, basis[earlier]) / Vectors.dot(basis[earlier], basis[earlier]);
            Vectors.addScaled(across, basis[earlier], -share, across);
        }
        double squared = Vectors.dot(across, across);
        double depth = depth(plane, starts[held]);
        Vectors.addScaled(starts[held], across, depth / squared, starts[held + 1]);
        return squared > PARALLEL * PARALLEL;
    }
}
