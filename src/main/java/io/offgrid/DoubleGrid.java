package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.write.GridWriter;

/**
 * What {@link DoubleGrid2D} and {@link DoubleGrid3D} have in common: coordinates in double, up to ±1e18.
 *
 * <p>Each call follows the contract of its twin in float, with double in place of float. Positions read back exactly,
 * and answers are those of {@code dx * dx + dy * dy <= radius * radius} in double. Nearest entries and the hits of a
 * ray are ranked by their values in double. What comes back relative to a query stays float: distances, fractions,
 * offsets, normals and the motion of a slide. The tolerance of casts and slides is 2<sup>-18</sup> of the mover's
 * greatest width, plus 2<sup>-49</sup> of its coordinate, and as much of the larger end of a wrapped axis. The motion
 * of a slide also rounds, by 2<sup>-24</sup> of itself, which matters only to a mover far smaller than its steps.
 *
 * @since 0.3.0
 */
@SuppressWarnings("doclint:missing") // The twins in float describe the parameters.
public abstract sealed class DoubleGrid extends SpatialGrid permits DoubleGrid2D, DoubleGrid3D {
    DoubleGrid(GridWriter writer) {
        super(writer);
    }

    /** Like {@link FloatGrid#x}. */
    public final double x(int id) {
        return center(id, 0);
    }

    /** Like {@link FloatGrid#y}. */
    public final double y(int id) {
        return center(id, 1);
    }

    /** Like {@link FloatGrid#bounds}. */
    public final void bounds(int id, double[] out) {
        checkBounds(id, Checks.notNull("out", out).length);
        for (int i = 0; i < 2 * space.dimensions; i++) {
            out[i] = bound(id, i);
        }
    }

    /** Like {@link FloatGrid#radius}. */
    public final double radius(int id) {
        return storedRadius(id);
    }

    /** Like {@link FloatGrid#cellX}. */
    public final int cellX(double x) {
        return cell(0, "x", x);
    }

    /** Like {@link FloatGrid#cellY}. */
    public final int cellY(double y) {
        return cell(1, "y", y);
    }

    /** Like {@link FloatGrid#cellSize}. */
    public final double cellSize() {
        return space.worldCellSize;
    }
}
