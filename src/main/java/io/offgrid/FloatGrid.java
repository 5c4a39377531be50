package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.write.GridWriter;

/**
 * What {@link SpatialGrid2D} and {@link SpatialGrid3D} have in common: coordinates in float.
 *
 * @since 0.3.0
 */
public abstract sealed class FloatGrid extends SpatialGrid permits SpatialGrid2D, SpatialGrid3D {
    FloatGrid(GridWriter writer) {
        super(writer);
    }

    /**
     * Returns an entry's x, or that of a body's center.
     *
     * @param id a present entry
     * @return the coordinate, {@linkplain Axis#wrap wrapped} if the axis wraps
     * @throws IllegalStateException if the id is absent
     */
    public final float x(int id) {
        return (float) center(id, 0);
    }

    /**
     * Returns an entry's y, or that of a body's center.
     *
     * @param id a present entry
     * @return the coordinate, {@linkplain Axis#wrap wrapped} if the axis wraps
     * @throws IllegalStateException if the id is absent
     */
    public final float y(int id) {
        return (float) center(id, 1);
    }

    /**
     * Writes the box around an entry. It holds the entry's center, so on a wrapped axis it may run past either end.
     *
     * @param id a present entry
     * @param out receives minX, minY, maxX and maxY, or in 3D minX, minY, minZ, maxX, maxY and maxZ
     * @throws IllegalStateException if the id is absent
     * @throws IllegalArgumentException if {@code out} has fewer than two slots per axis
     */
    public final void bounds(int id, float[] out) {
        checkBounds(id, Checks.notNull("out", out).length);
        for (int i = 0; i < 2 * space.dimensions; i++) {
            out[i] = (float) bound(id, i);
        }
    }

    /**
     * Returns the radius of a circle or sphere.
     *
     * @param id a present entry
     * @return the radius; 0 for a point or a box
     * @throws IllegalStateException if the id is absent
     */
    public final float radius(int id) {
        return (float) storedRadius(id);
    }

    /**
     * Returns the cell of a coordinate along x. Cell {@code k} starts at {@code min + k * cellSize}, with 0 for the
     * minimum of an unbounded axis. Outside a bounded axis the numbering goes on, as far as ±(2<sup>30</sup> - 1).
     *
     * @param x a finite coordinate
     * @return the cell, which may be negative
     */
    public final int cellX(float x) {
        return cell(0, "x", x);
    }

    /**
     * Returns the cell of a coordinate along y, like {@link #cellX}.
     *
     * @param y a finite coordinate
     * @return the cell, which may be negative
     */
    public final int cellY(float y) {
        return cell(1, "y", y);
    }

    /**
     * Returns the width of a cell.
     *
     * @return the cell size
     */
    public final float cellSize() {
        return (float) space.worldCellSize;
    }
}
