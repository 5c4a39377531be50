package io.offgrid;

/**
 * Lets an entry stand for any shape inside it, such as a capsule, a rotated box or a slope, so that {@code queryRay} is
 * exact against that shape. Set one with {@link GridReader#setRayTest}.
 *
 * <p>It is under a filter's rules: it may be asked about an entry more than once, and may read the grid, but may
 * neither write to it nor query the reader that called it.
 *
 * <p>It is not given the ray. Keep the ray's ends and radius in fields of the test, and set them before each query.
 *
 * @since 0.2.0
 */
@FunctionalInterface
public interface RayTest {
    /**
     * Returns where the ray of the current query first meets the shape inside an entry. Hits are ranked by this value.
     * The query throws an {@link IllegalArgumentException} if it is NaN or below {@code boundsFraction}, so return the
     * greater of the two where rounding could put your own result first.
     *
     * @param id an entry that the ray meets
     * @param boundsFraction where the ray first meets the entry itself, from 0 at its start to 1 at its end
     * @return the true fraction, which is at least {@code boundsFraction}; more than 1 for a miss
     */
    float fraction(int id, float boundsFraction);
}
