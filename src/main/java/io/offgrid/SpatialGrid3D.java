package io.offgrid;

import static io.offgrid.internal.base.Reachability.keepAlive;

import io.offgrid.internal.write.GridWriter;

/**
 * A grid of points, boxes and spheres in space, keyed by id. {@link SpatialGrid} states threading and allocation.
 */
public final class SpatialGrid3D extends FloatGrid {
    private final Axis axisZ;

    /**
     * Builds a grid of points, bounded from the origin, that owns its memory.
     *
     * @param width the extent along x
     * @param height the extent along y
     * @param depth the extent along z
     * @param cellSize see {@link GridBuilder#cellSize}
     * @param capacity see {@link GridBuilder#capacity}
     */
    public SpatialGrid3D(float width, float height, float depth, float cellSize, int capacity) {
        this(builder(
                        GridBuilder.fromOrigin("width", width),
                        GridBuilder.fromOrigin("height", height),
                        GridBuilder.fromOrigin("depth", depth))
                .cellSize(cellSize)
                .capacity(capacity)
                .openOwned());
    }

    SpatialGrid3D(GridWriter writer) {
        super(writer);
        axisZ = new Axis(space.worldZ);
    }

    /**
     * Starts configuring a grid with any kinds of axes.
     *
     * @param x the x axis
     * @param y the y axis
     * @param z the z axis
     * @return a builder
     */
    public static GridBuilder<SpatialGrid3D> builder(Axis x, Axis y, Axis z) {
        return new GridBuilder<>(3, false, x, y, z, SpatialGrid3D::new);
    }

    /**
     * Adds a point. A present id becomes this point, and keeps its layers.
     *
     * @param id an id below the capacity
     * @param x the position along x
     * @param y the position along y
     * @param z the position along z
     * @throws IndexOutOfBoundsException if the id is outside {@code [0, capacity)}
     * @throws IllegalArgumentException if a coordinate is NaN or beyond ±1e18
     */
    public void insert(int id, float x, float y, float z) {
        singleWrites.insert(id, x, y, z);
        keepAlive(this);
    }

    /**
     * Moves a point, or a body by its center. A body keeps its shape. A box's new edges are rounded to
     * float; {@link #moveBox} sets them exactly.
     *
     * @param id a present entry
     * @param x the position along x
     * @param y the position along y
     * @param z the position along z
     * @throws IllegalStateException if the id is absent
     * @throws IllegalArgumentException if a coordinate is NaN or beyond ±1e18
     */
    public void move(int id, float x, float y, float z) {
        singleWrites.move(id, x, y, z);
        keepAlive(this);
    }

    /**
     * Adds a box to a grid built with {@link GridBuilder#bodies}. A present id becomes this box, and keeps its layers.
     * On a wrapped axis the box may cross the seam, but be no longer than the period.
     *
     * @param id an id below the capacity
     * @param minX the low edge along x
     * @param minY the low edge along y
     * @param minZ the low edge along z
     * @param maxX the high edge along x
     * @param maxY the high edge along y
     * @param maxZ the high edge along z
     * @throws IllegalStateException if the grid was built without {@link GridBuilder#bodies}
     * @throws IllegalArgumentException if the shape is invalid, or longer than the period of a wrapped axis
     */
    public void insertBox(int id, float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        singleWrites.insertBox(id, minX, minY, minZ, maxX, maxY, maxZ);
        keepAlive(this);
    }

    /**
     * Like {@link #insertBox}, for an id that must be present.
     *
     * @param id a present entry
     * @param minX the low edge along x
     * @param minY the low edge along y
     * @param minZ the low edge along z
     * @param maxX the high edge along x
     * @param maxY the high edge along y
     * @param maxZ the high edge along z
     * @throws IllegalStateException if the id is absent, or the grid was built without {@link GridBuilder#bodies}
     * @throws IllegalArgumentException if the shape is invalid, or longer than the period of a wrapped axis
     */
    public void moveBox(int id, float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        store.checkPresent(id);
        insertBox(id, minX, minY, minZ, maxX, maxY, maxZ);
    }

    /**
     * Adds a sphere to a grid built with {@link GridBuilder#bodies}. A present id becomes this sphere, and keeps its
     * layers.
     *
     * @param id an id below the capacity
     * @param x the center along x
     * @param y the center along y
     * @param z the center along z
     * @param radius zero or more, and at most half the period of any wrapped axis
     * @throws IllegalStateException if the grid was built without {@link GridBuilder#bodies}
     * @throws IllegalArgumentException if the shape is invalid, or longer than the period of a wrapped axis
     */
    public void insertSphere(int id, float x, float y, float z, float radius) {
        singleWrites.insertBall(id, x, y, z, radius);
        keepAlive(this);
    }

    /**
     * Like {@link #insertSphere}, for an id that must be present.
     *
     * @param id a present entry
     * @param x the center along x
     * @param y the center along y
     * @param z the center along z
     * @param radius zero or more, and at most half the period of any wrapped axis
     * @throws IllegalStateException if the id is absent, or the grid was built without {@link GridBuilder#bodies}
     * @throws IllegalArgumentException if the shape is invalid, or longer than the period of a wrapped axis
     */
    public void moveSphere(int id, float x, float y, float z, float radius) {
        store.checkPresent(id);
        insertSphere(id, x, y, z, radius);
    }

    /**
     * Returns an entry's z, or that of a body's center.
     *
     * @param id a present entry
     * @return the coordinate, {@linkplain Axis#wrap wrapped} if the axis wraps
     * @throws IllegalStateException if the id is absent
     */
    public float z(int id) {
        return (float) center(id, 2);
    }

    /**
     * Returns the cell of a coordinate along z, like {@link #cellX}.
     *
     * @param z a finite coordinate
     * @return the cell, which may be negative
     */
    public int cellZ(float z) {
        return cell(2, "z", z);
    }

    /**
     * Returns the z axis.
     *
     * @return an axis equal to the one that the grid was built with
     */
    public Axis axisZ() {
        return axisZ;
    }

    @Override
    public GridReader3D newReader() {
        return new GridReader3D(this);
    }
}
