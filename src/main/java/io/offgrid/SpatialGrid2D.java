package io.offgrid;

import static io.offgrid.internal.base.Reachability.keepAlive;

import io.offgrid.internal.write.GridWriter;

/**
 * A grid of points, boxes and circles in the plane, keyed by id. {@link SpatialGrid} states threading and allocation.
 *
 * {@snippet :
 * try (var grid = new SpatialGrid2D(800, 600, 64, 10_000)) {
 *     var reader = grid.newReader();
 *     int[] hits = new int[256];
 *     grid.insert(7, 120, 80);
 *     int count = reader.queryRadius(100, 100, 50, hits);
 * }
 * }
 */
public final class SpatialGrid2D extends FloatGrid {
    /**
     * Builds a grid of points, bounded from the origin, that owns its memory.
     *
     * @param width the extent along x
     * @param height the extent along y
     * @param cellSize see {@link GridBuilder#cellSize}
     * @param capacity see {@link GridBuilder#capacity}
     */
    public SpatialGrid2D(float width, float height, float cellSize, int capacity) {
        this(builder(GridBuilder.fromOrigin("width", width), GridBuilder.fromOrigin("height", height))
                .cellSize(cellSize)
                .capacity(capacity)
                .openOwned());
    }

    SpatialGrid2D(GridWriter writer) {
        super(writer);
    }

    /**
     * Starts configuring a grid with any kinds of axes.
     *
     * @param x the x axis
     * @param y the y axis
     * @return a builder
     */
    public static GridBuilder<SpatialGrid2D> builder(Axis x, Axis y) {
        return new GridBuilder<>(2, false, x, y, Axis.FLAT, SpatialGrid2D::new);
    }

    /**
     * Adds a point. A present id becomes this point, and keeps its layers.
     *
     * @param id an id below the capacity
     * @param x the position along x
     * @param y the position along y
     * @throws IndexOutOfBoundsException if the id is outside {@code [0, capacity)}
     * @throws IllegalArgumentException if a coordinate is NaN or beyond ±1e18
     */
    public void insert(int id, float x, float y) {
        singleWrites.insert(id, x, y, 0);
        keepAlive(this);
    }

    /**
     * Moves a point, or a body by its center. A body keeps its shape. A box's new edges are rounded to
     * float; {@link #moveBox} sets them exactly.
     *
     * @param id a present entry
     * @param x the position along x
     * @param y the position along y
     * @throws IllegalStateException if the id is absent
     * @throws IllegalArgumentException if a coordinate is NaN or beyond ±1e18
     */
    public void move(int id, float x, float y) {
        singleWrites.move(id, x, y, 0);
        keepAlive(this);
    }

    /**
     * Adds a box to a grid built with {@link GridBuilder#bodies}. A present id becomes this box, and keeps its layers.
     * On a wrapped axis the box may cross the seam, but be no longer than the period.
     *
     * @param id an id below the capacity
     * @param minX the low edge along x
     * @param minY the low edge along y
     * @param maxX the high edge along x
     * @param maxY the high edge along y
     * @throws IllegalStateException if the grid was built without {@link GridBuilder#bodies}
     * @throws IllegalArgumentException if the shape is invalid, or longer than the period of a wrapped axis
     */
    public void insertBox(int id, float minX, float minY, float maxX, float maxY) {
        singleWrites.insertBox(id, minX, minY, 0, maxX, maxY, 0);
        keepAlive(this);
    }

    /**
     * Like {@link #insertBox}, for an id that must be present.
     *
     * @param id a present entry
     * @param minX the low edge along x
     * @param minY the low edge along y
     * @param maxX the high edge along x
     * @param maxY the high edge along y
     * @throws IllegalStateException if the id is absent, or the grid was built without {@link GridBuilder#bodies}
     * @throws IllegalArgumentException if the shape is invalid, or longer than the period of a wrapped axis
     */
    public void moveBox(int id, float minX, float minY, float maxX, float maxY) {
        store.checkPresent(id);
        insertBox(id, minX, minY, maxX, maxY);
    }

    /**
     * Adds a circle to a grid built with {@link GridBuilder#bodies}. A present id becomes this circle, and keeps its
     * layers.
     *
     * @param id an id below the capacity
     * @param x the center along x
     * @param y the center along y
     * @param radius zero or more, and at most half the period of any wrapped axis
     * @throws IllegalStateException if the grid was built without {@link GridBuilder#bodies}
     * @throws IllegalArgumentException if the shape is invalid, or longer than the period of a wrapped axis
     */
    public void insertCircle(int id, float x, float y, float radius) {
        singleWrites.insertBall(id, x, y, 0, radius);
        keepAlive(this);
    }

    /**
     * Like {@link #insertCircle}, for an id that must be present.
     *
     * @param id a present entry
     * @param x the center along x
     * @param y the center along y
     * @param radius zero or more, and at most half the period of any wrapped axis
     * @throws IllegalStateException if the id is absent, or the grid was built without {@link GridBuilder#bodies}
     * @throws IllegalArgumentException if the shape is invalid, or longer than the period of a wrapped axis
     */
    public void moveCircle(int id, float x, float y, float radius) {
        store.checkPresent(id);
        insertCircle(id, x, y, radius);
    }

    @Override
    public GridReader2D newReader() {
        return new GridReader2D(this);
    }
}
