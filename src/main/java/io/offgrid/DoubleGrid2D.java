package io.offgrid;

import static io.offgrid.internal.base.Reachability.keepAlive;

import io.offgrid.internal.write.GridWriter;

/**
 * A {@link SpatialGrid2D} with coordinates in double. {@link DoubleGrid} states what differs.
 *
 * @since 0.3.0
 */
@SuppressWarnings("doclint:missing") // The twins in float describe the parameters.
public final class DoubleGrid2D extends DoubleGrid {
    /** Like the constructor of {@link SpatialGrid2D}. */
    public DoubleGrid2D(double width, double height, double cellSize, int capacity) {
        this(builder(GridBuilder.fromOrigin("width", width), GridBuilder.fromOrigin("height", height))
                .cellSize(cellSize)
                .capacity(capacity)
                .openOwned());
    }

    DoubleGrid2D(GridWriter writer) {
        super(writer);
    }

    /** Like {@link SpatialGrid2D#builder}. */
    public static GridBuilder<DoubleGrid2D> builder(Axis x, Axis y) {
        return new GridBuilder<>(2, true, x, y, Axis.FLAT, DoubleGrid2D::new);
    }

    /** Like {@link SpatialGrid2D#insert}. */
    public void insert(int id, double x, double y) {
        writer.doubleWrites.insert(id, x, y, 0);
        keepAlive(this);
    }

    /** Like {@link SpatialGrid2D#move}. */
    public void move(int id, double x, double y) {
        writer.doubleWrites.move(id, x, y, 0);
        keepAlive(this);
    }

    /** Like {@link SpatialGrid2D#insertBox}. */
    public void insertBox(int id, double minX, double minY, double maxX, double maxY) {
        writer.doubleWrites.insertBox(id, minX, minY, 0, maxX, maxY, 0);
        keepAlive(this);
    }

    /** Like {@link SpatialGrid2D#moveBox}. */
    public void moveBox(int id, double minX, double minY, double maxX, double maxY) {
        store.checkPresent(id);
        insertBox(id, minX, minY, maxX, maxY);
    }

    /** Like {@link SpatialGrid2D#insertCircle}. */
    public void insertCircle(int id, double x, double y, double radius) {
        writer.doubleWrites.insertBall(id, x, y, 0, radius);
        keepAlive(this);
    }

    /** Like {@link SpatialGrid2D#moveCircle}. */
    public void moveCircle(int id, double x, double y, double radius) {
        store.checkPresent(id);
        insertCircle(id, x, y, radius);
    }

    @Override
    public DoubleReader2D newReader() {
        return new DoubleReader2D(this);
    }
}
