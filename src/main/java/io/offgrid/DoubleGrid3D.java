package io.offgrid;

import static io.offgrid.internal.base.Reachability.keepAlive;

import io.offgrid.internal.write.GridWriter;

/**
 * A {@link SpatialGrid3D} with coordinates in double. {@link DoubleGrid} states what differs.
 *
 * @since 0.3.0
 */
@SuppressWarnings("doclint:missing") // The twins in float describe the parameters.
public final class DoubleGrid3D extends DoubleGrid {
    private final Axis axisZ;

    /** Like the constructor of {@link SpatialGrid3D}. */
    public DoubleGrid3D(double width, double height, double depth, double cellSize, int capacity) {
        this(builder(
                        GridBuilder.fromOrigin("width", width),
                        GridBuilder.fromOrigin("height", height),
                        GridBuilder.fromOrigin("depth", depth))
                .cellSize(cellSize)
                .capacity(capacity)
                .openOwned());
    }

    DoubleGrid3D(GridWriter writer) {
        super(writer);
        axisZ = new Axis(space.worldZ);
    }

    /** Like {@link SpatialGrid3D#builder}. */
    public static GridBuilder<DoubleGrid3D> builder(Axis x, Axis y, Axis z) {
        return new GridBuilder<>(3, true, x, y, z, DoubleGrid3D::new);
    }

    /** Like {@link SpatialGrid3D#insert}. */
    public void insert(int id, double x, double y, double z) {
        writer.doubleWrites.insert(id, x, y, z);
        keepAlive(this);
    }

    /** Like {@link SpatialGrid3D#move}. */
    public void move(int id, double x, double y, double z) {
        writer.doubleWrites.move(id, x, y, z);
        keepAlive(this);
    }

    /** Like {@link SpatialGrid3D#insertBox}. */
    public void insertBox(int id, double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        writer.doubleWrites.insertBox(id, minX, minY, minZ, maxX, maxY, maxZ);
        keepAlive(this);
    }

    /** Like {@link SpatialGrid3D#moveBox}. */
    public void moveBox(int id, double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        store.checkPresent(id);
        insertBox(id, minX, minY, minZ, maxX, maxY, maxZ);
    }

    /** Like {@link SpatialGrid3D#insertSphere}. */
    public void insertSphere(int id, double x, double y, double z, double radius) {
        writer.doubleWrites.insertBall(id, x, y, z, radius);
        keepAlive(this);
    }

    /** Like {@link SpatialGrid3D#moveSphere}. */
    public void moveSphere(int id, double x, double y, double z, double radius) {
        store.checkPresent(id);
        insertSphere(id, x, y, z, radius);
    }

    /** Like {@link SpatialGrid3D#z}. */
    public double z(int id) {
        return center(id, 2);
    }

    /** Like {@link SpatialGrid3D#cellZ}. */
    public int cellZ(double z) {
        return cell(2, "z", z);
    }

    /** Like {@link SpatialGrid3D#axisZ}. */
    public Axis axisZ() {
        return axisZ;
    }

    @Override
    public DoubleReader3D newReader() {
        return new DoubleReader3D(this);
    }
}
