package io.offgrid;

/** Queries a {@link SpatialGrid3D}. {@link GridReader} states the rules that all queries share. */
public final class GridReader3D extends GridReader {
    GridReader3D(SpatialGrid grid) {
        super(grid);
    }

    /**
     * Finds the entries that touch a box. Edges count, and may be infinite.
     *
     * @param minX the low edge along x
     * @param minY the low edge along y
     * @param minZ the low edge along z
     * @param maxX the high edge along x
     * @param maxY the high edge along y
     * @param maxZ the high edge along z
     * @param out receives the ids
     * @return the number of ids written
     */
    public int queryBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ, int[] out) {
        return box(minX, minY, minZ, maxX, maxY, maxZ, out);
    }

    /**
     * Finds the entries within a distance: the points with {@code dx * dx + dy * dy + dz * dz <= radius * radius} in
     * float, and the bodies whose closest point is that near.
     *
     * @param x the center along x
     * @param y the center along y
     * @param z the center along z
     * @param radius zero or more; may be infinite
     * @param out receives the ids
     * @return the number of ids written
     */
    public int queryRadius(float x, float y, float z, float radius, int[] out) {
        return radius(x, y, z, radius, out);
    }

    /**
     * Tells whether {@link #queryBox} would find anything. It stops at the first entry, and is never an overflow.
     *
     * @param minX the low edge along x
     * @param minY the low edge along y
     * @param minZ the low edge along z
     * @param maxX the high edge along x
     * @param maxY the high edge along y
     * @param maxZ the high edge along z
     * @return true if an entry touches the box
     * @since 0.2.0
     */
    public boolean anyInBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        return boxHasAny(minX, minY, minZ, maxX, maxY, maxZ);
    }

    /**
     * Tells whether {@link #queryRadius} would find anything. It stops at the first entry, and is never an overflow.
     *
     * @param x the center along x
     * @param y the center along y
     * @param z the center along z
     * @param radius zero or more; may be infinite
     * @return true if an entry is within the radius
     * @since 0.2.0
     */
    public boolean anyInRadius(float x, float y, float z, float radius) {
        return ballHasAny(x, y, z, radius);
    }

    /**
     * Finds the entries in the {@linkplain FloatGrid#cellX cell} of a position, and the bodies that reach into it.
     * With a one-slot buffer it stops at the first.
     *
     * @param x the position along x
     * @param y the position along y
     * @param z the position along z
     * @param out receives the ids
     * @return the number of ids written
     */
    public int queryCell(float x, float y, float z, int[] out) {
        return cell(x, y, z, out);
    }

    /**
     * Finds the entries within a range and a field of view. A body counts if {@link #queryRadius} would find it at that
     * range, and some part of it is within the angle. An entry at the apex is always in view.
     *
     * @param x the apex along x
     * @param y the apex along y
     * @param z the apex along z
     * @param dirX the x of the view direction, which may have any length but zero
     * @param dirY the y of the view direction, which may have any length but zero
     * @param dirZ the z of the view direction, which may have any length but zero
     * @param cosHalfAngle the cosine of half the field of view, from 1 (a line) to -1 (a full turn)
     * @param range zero or more; may be infinite
     * @param out receives the ids
     * @return the number of ids written
     * @throws IllegalArgumentException if the direction has length zero, or {@code cosHalfAngle} is outside [-1, 1]
     */
    public int queryCone(
            float x, float y, float z, float dirX, float dirY, float dirZ, float cosHalfAngle, float range, int[] out) {
        return cone(x, y, z, dirX, dirY, dirZ, cosHalfAngle, range, out);
    }

    /**
     * Finds the entries that touch a convex region, such as a camera's frustum. A position is inside a plane when
     * {@code a * x + b * y + c * z + d >= 0} in double. The region may be open. It runs on through the seam of a
     * wrapped axis, unless it is open along that axis or longer than 8 periods: then it meets entries where they are
     * stored.
     *
     * @param planes a, b, c, d for each plane in turn; finite, and of any scale
     * @param count the number of planes; with 0, everything is inside
     * @param out receives the ids
     * @return the number of ids written
     * @throws IllegalArgumentException if {@code count} is negative or more than {@code planes} holds, or a value is
     *     not finite
     */
    public int queryConvex(float[] planes, int count, int[] out) {
        return convex(planes, count, out);
    }

    /**
     * Finds the {@code k} nearest entries, sorted by distance and then id. Inside a body the distance is 0.
     *
     * @param x the position along x
     * @param y the position along y
     * @param z the position along z
     * @param maxDistance limits the entries as {@link #queryRadius} does; may be infinite
     * @param out receives the ids
     * @param distances receives the distances
     * @param k the most entries wanted, at most the length of either array
     * @return the number of ids written; more entries beyond the first {@code k} are no overflow
     * @throws IllegalArgumentException if {@code k} is negative or does not fit an array
     */
    public int queryNearest(float x, float y, float z, float maxDistance, int[] out, float[] distances, int k) {
        return nearest(x, y, z, maxDistance, out, distances, k);
    }

    /**
     * Finds the first {@code k} entries that a sphere touches as it moves along a segment, sorted by fraction and then
     * id. On a wrapped axis the segment runs on through the seam, for up to 8 periods.
     *
     * @param x0 the start along x
     * @param y0 the start along y
     * @param z0 the start along z
     * @param x1 the end along x
     * @param y1 the end along y
     * @param z1 the end along z
     * @param radius that of the moving sphere; 0 for a thin ray
     * @param out receives the ids
     * @param fractions receives where each is first touched, from 0 at the start to 1 at the end
     * @param k the most entries wanted, at most the length of either array
     * @return the number of ids written; more entries beyond the first {@code k} are no overflow
     * @throws IllegalArgumentException if {@code k} is negative or does not fit an array, or the ray is too long for a
     *     wrapped axis
     */
    public int queryRay(
            float x0,
            float y0,
            float z0,
            float x1,
            float y1,
            float z1,
            float radius,
            int[] out,
            float[] fractions,
            int k) {
        return ray(x0, y0, z0, x1, y1, z1, radius, out, fractions, k);
    }

    /**
     * Finds the first entries that block a moving box, by the rules of {@link CastHits}.
     *
     * @param minX the low edge along x
     * @param minY the low edge along y
     * @param minZ the low edge along z
     * @param maxX the high edge along x
     * @param maxY the high edge along y
     * @param maxZ the high edge along z
     * @param dx the motion along x
     * @param dy the motion along y
     * @param dz the motion along z
     * @param hits receives the first hits, as many as it holds
     * @return the number of hits written; more entries beyond them are no overflow
     * @throws IllegalArgumentException if the motion is too long for a wrapped axis; see {@link CastHits}
     */
    public int castBox(
            float minX,
            float minY,
            float minZ,
            float maxX,
            float maxY,
            float maxZ,
            float dx,
            float dy,
            float dz,
            CastHits hits) {
        return boxCast(minX, minY, minZ, maxX, maxY, maxZ, dx, dy, dz, hits);
    }

    /**
     * Finds the first entries that block a moving sphere, by the rules of {@link CastHits}.
     *
     * @param x the center along x
     * @param y the center along y
     * @param z the center along z
     * @param radius zero or more; 0 for a point, which counts as a very small box
     * @param dx the motion along x
     * @param dy the motion along y
     * @param dz the motion along z
     * @param hits receives the first hits, as many as it holds
     * @return the number of hits written; more entries beyond them are no overflow
     * @throws IllegalArgumentException if the motion is too long for a wrapped axis; see {@link CastHits}
     */
    public int castSphere(float x, float y, float z, float radius, float dx, float dy, float dz, CastHits hits) {
        return ballCast(x, y, z, radius, dx, dy, dz, hits);
    }

    /**
     * Finds how far a box may move, sliding along what blocks it, by the rules of {@link Slide}.
     *
     * @param minX the low edge along x
     * @param minY the low edge along y
     * @param minZ the low edge along z
     * @param maxX the high edge along x
     * @param maxY the high edge along y
     * @param maxZ the high edge along z
     * @param dx the wanted motion along x
     * @param dy the wanted motion along y
     * @param dz the wanted motion along z
     * @param slide receives the motion and the contacts
     * @return {@link Slide#size}
     * @throws IllegalArgumentException if a value is NaN or beyond 1e18, a low edge is above its high edge, or the
     *     motion is too long for a wrapped axis
     * @since 0.2.0
     */
    public int slideBox(
            float minX,
            float minY,
            float minZ,
            float maxX,
            float maxY,
            float maxZ,
            float dx,
            float dy,
            float dz,
            Slide slide) {
        return boxSlide(minX, minY, minZ, maxX, maxY, maxZ, dx, dy, dz, slide);
    }

    /**
     * Finds how far a sphere may move, sliding along what blocks it, by the rules of {@link Slide}.
     *
     * @param x the center along x
     * @param y the center along y
     * @param z the center along z
     * @param radius zero or more
     * @param dx the wanted motion along x
     * @param dy the wanted motion along y
     * @param dz the wanted motion along z
     * @param slide receives the motion and the contacts
     * @return {@link Slide#size}
     * @throws IllegalArgumentException if a value is NaN or beyond 1e18, the radius is negative, or the motion is too
     *     long for a wrapped axis
     * @since 0.2.0
     */
    public int slideSphere(float x, float y, float z, float radius, float dx, float dy, float dz, Slide slide) {
        return ballSlide(x, y, z, radius, dx, dy, dz, slide);
    }

    /**
     * Makes the entries on some layers one-way, for casts and slides. Calls add up: each layer keeps its own direction
     * until {@link #resetFilters}. An entry on several one-way layers takes the direction of the lowest bit.
     *
     * <p>Such an entry blocks only with a surface that faces up, which for a ball includes its upper edge. It holds a
     * mover that is up to twice the {@linkplain CastHits tolerance} deep in it, and lets a deeper one pass, unless that
     * one is {@linkplain Slide#setWalking walking} and can step onto it.
     *
     * @param layers one bit per layer; 0 to make every layer solid again
     * @param upX the up direction along x
     * @param upY the up direction along y
     * @param upZ the up direction along z
     * @throws IllegalArgumentException if the direction is not finite, or is zero while {@code layers} is not
     * @since 0.2.0
     */
    public void setOneWay(int layers, float upX, float upY, float upZ) {
        oneWay(layers, upX, upY, upZ);
    }

    /**
     * Lists the {@linkplain FloatGrid#cellX cells} under a box, each once, leaving out those beyond a bounded axis.
     *
     * @param minX the low edge along x
     * @param minY the low edge along y
     * @param minZ the low edge along z
     * @param maxX the high edge along x
     * @param maxY the high edge along y
     * @param maxZ the high edge along z
     * @param out receives x, y, z for each cell in turn; {@link #overflowed} tells whether all fit
     * @return the number of cells written, each 3 ints
     */
    public int cellsUnderBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ, int[] out) {
        return boxCells(minX, minY, minZ, maxX, maxY, maxZ, out);
    }

    /**
     * Lists the {@linkplain FloatGrid#cellX cells} under a sphere, each once, leaving out those beyond a bounded
     * axis.
     *
     * @param x the center along x
     * @param y the center along y
     * @param z the center along z
     * @param radius zero or more; may be infinite
     * @param out receives x, y, z for each cell in turn; {@link #overflowed} tells whether all fit
     * @return the number of cells written, each 3 ints
     */
    public int cellsUnderSphere(float x, float y, float z, float radius, int[] out) {
        return ballCells(x, y, z, radius, out);
    }

    /**
     * Brings an observer's set up to date, and records in it who entered and who left. An entry enters within one
     * radius and leaves beyond a wider one, or when it is removed or no longer passes this reader's filters.
     *
     * @param set the observer's set
     * @param x the observer's position along x
     * @param y the observer's position along y
     * @param z the observer's position along z
     * @param enterRadius zero or more
     * @param leaveRadius at least {@code enterRadius}
     */
    public void updateInterest(InterestSet set, float x, float y, float z, float enterRadius, float leaveRadius) {
        interest(set, x, y, z, enterRadius, leaveRadius);
    }
}
