package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.write.Column;
import io.offgrid.internal.write.InputColumns;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.stream.Stream;

/**
 * The caller's structure-of-arrays pool, as {@link SpatialGrid#rebuild} and {@link SpatialGrid#update} read it. Bind
 * it once: the columns are not copied, and every call reads them again. Row {@code i} is id {@code i} unless {@link
 * #withIds(int[])} says otherwise, and a new entry is on layers 1 unless {@link #withLayers(int[])} does. A box or ball
 * of size zero is a point.
 *
 * <p>A grid in float refuses doubles. A grid in double takes floats and doubles, but refuses native memory or bytes
 * that were bound without a {@link ValueLayout}, since they could hold either.
 *
 * <p>Without a layout, a segment is read as 4-byte values in native byte order. It may lie over native memory, a
 * {@code byte[]}, or an array of the column's own type: {@code float[]} for shapes, and {@code int[]} for ids and
 * layers. One over any other array is refused with an {@link IllegalArgumentException}. A segment does not tell the
 * byte order of a {@link java.nio.ByteBuffer}, which is big-endian by default, so call
 * {@code order(ByteOrder.nativeOrder())} before filling one.
 *
 * <p>A row with layers 0 is dead, and an update takes its id out. A row that was never filled reads as a dead row with
 * id 0. So a 0 in a column of ids takes entry 0 out only if the same arrays or memory were the last to write that entry
 * in bulk. Binding them again, moving the entry and copying the grid do not change that. To take out an entry 0 that
 * came from elsewhere, call {@link SpatialGrid#remove}.
 *
 * <p>Immutable and safe to share. Binding allocates; a rebuild or update does not.
 */
public final class Columns {
    private static final String BOX_COLUMNS = "minX, minY, maxX, maxY or minX, minY, minZ, maxX, maxY, maxZ";
    private static final int NONE = -1;

    final InputColumns rows;

    private Columns(InputColumns rows) {
        this.rows = rows;
    }

    /**
     * Binds points held in arrays.
     *
     * @param axes x and y, or x, y and z
     * @return the columns
     * @throws IllegalArgumentException if there is another number of columns
     */
    public static Columns points(float[]... axes) {
        return of(ShapeKind.POINTS, "points", "x, y or x, y, z", 2, 3, bind(axes));
    }

    /**
     * Binds points held in segments of floats in native byte order.
     *
     * @param axes x and y, or x, y and z
     * @return the columns
     * @throws IllegalArgumentException if there is another number of columns
     */
    public static Columns points(MemorySegment... axes) {
        return of(ShapeKind.POINTS, "points", "x, y or x, y, z", 2, 3, bind(axes));
    }

    /**
     * Like {@link #points(float[][])}, for a grid in double.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Columns points(double[]... axes) {
        return of(ShapeKind.POINTS, "points", "x, y or x, y, z", 2, 3, bind(axes));
    }

    /**
     * Like {@link #points(MemorySegment[])}, with the layout of a value: {@code JAVA_DOUBLE} or {@code JAVA_FLOAT}, in
     * either byte order.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Columns points(ValueLayout layout, MemorySegment... axes) {
        return of(ShapeKind.POINTS, "points", "x, y or x, y, z", 2, 3, bind(layout, axes));
    }

    /**
     * Binds boxes held in arrays.
     *
     * @param axes minX, minY, maxX and maxY, or minX, minY, minZ, maxX, maxY and maxZ
     * @return the columns
     * @throws IllegalArgumentException if there is another number of columns
     */
    public static Columns boxes(float[]... axes) {
        return of(ShapeKind.BOXES, "boxes", BOX_COLUMNS, 4, 6, bind(axes));
    }

    /**
     * Binds boxes held in segments of floats in native byte order.
     *
     * @param axes minX, minY, maxX and maxY, or minX, minY, minZ, maxX, maxY and maxZ
     * @return the columns
     * @throws IllegalArgumentException if there is another number of columns
     */
    public static Columns boxes(MemorySegment... axes) {
        return of(ShapeKind.BOXES, "boxes", BOX_COLUMNS, 4, 6, bind(axes));
    }

    /**
     * Like {@link #boxes(float[][])}, for a grid in double.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Columns boxes(double[]... axes) {
        return of(ShapeKind.BOXES, "boxes", BOX_COLUMNS, 4, 6, bind(axes));
    }

    /**
     * Like {@link #boxes(MemorySegment[])}, with the layout of a value: {@code JAVA_DOUBLE} or {@code JAVA_FLOAT}, in
     * either byte order.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Columns boxes(ValueLayout layout, MemorySegment... axes) {
        return of(ShapeKind.BOXES, "boxes", BOX_COLUMNS, 4, 6, bind(layout, axes));
    }

    /**
     * Binds circles held in arrays.
     *
     * @param axes x, y and radius
     * @return the columns
     * @throws IllegalArgumentException if there is another number of columns
     */
    public static Columns circles(float[]... axes) {
        return of(ShapeKind.BALLS, "circles", "x, y, radius", 3, NONE, bind(axes));
    }

    /**
     * Binds circles held in segments of floats in native byte order.
     *
     * @param axes x, y and radius
     * @return the columns
     * @throws IllegalArgumentException if there is another number of columns
     */
    public static Columns circles(MemorySegment... axes) {
        return of(ShapeKind.BALLS, "circles", "x, y, radius", 3, NONE, bind(axes));
    }

    /**
     * Like {@link #circles(float[][])}, for a grid in double.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Columns circles(double[]... axes) {
        return of(ShapeKind.BALLS, "circles", "x, y, radius", 3, NONE, bind(axes));
    }

    /**
     * Like {@link #circles(MemorySegment[])}, with the layout of a value: {@code JAVA_DOUBLE} or {@code JAVA_FLOAT}, in
     * either byte order.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Columns circles(ValueLayout layout, MemorySegment... axes) {
        return of(ShapeKind.BALLS, "circles", "x, y, radius", 3, NONE, bind(layout, axes));
    }

    /**
     * Binds spheres held in arrays.
     *
     * @param axes x, y, z and radius
     * @return the columns
     * @throws IllegalArgumentException if there is another number of columns
     */
    public static Columns spheres(float[]... axes) {
        return of(ShapeKind.BALLS, "spheres", "x, y, z, radius", NONE, 4, bind(axes));
    }

    /**
     * Binds spheres held in segments of floats in native byte order.
     *
     * @param axes x, y, z and radius
     * @return the columns
     * @throws IllegalArgumentException if there is another number of columns
     */
    public static Columns spheres(MemorySegment... axes) {
        return of(ShapeKind.BALLS, "spheres", "x, y, z, radius", NONE, 4, bind(axes));
    }

    /**
     * Like {@link #spheres(float[][])}, for a grid in double.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Columns spheres(double[]... axes) {
        return of(ShapeKind.BALLS, "spheres", "x, y, z, radius", NONE, 4, bind(axes));
    }

    /**
     * Like {@link #spheres(MemorySegment[])}, with the layout of a value: {@code JAVA_DOUBLE} or {@code JAVA_FLOAT}, in
     * either byte order.
     *
     * @since 0.3.0
     */
    @SuppressWarnings("doclint:missing")
    public static Columns spheres(ValueLayout layout, MemorySegment... axes) {
        return of(ShapeKind.BALLS, "spheres", "x, y, z, radius", NONE, 4, bind(layout, axes));
    }

    /**
     * Adds ids held in an array.
     *
     * @param ids the id of each row, each at most once
     * @return new columns; these are unchanged
     */
    public Columns withIds(int[] ids) {
        return new Columns(rows.withIds(Column.of("ids", ids)));
    }

    /**
     * Adds ids held in a segment of ints in native byte order.
     *
     * @param ids the id of each row, each at most once
     * @return new columns; these are unchanged
     */
    public Columns withIds(MemorySegment ids) {
        return new Columns(rows.withIds(Column.ofInts("ids", ids)));
    }

    /**
     * Adds layers held in an array.
     *
     * @param layers the layers of each row; a row with layers 0 is dead: its id is left out, and it may hold anything
     * @return new columns; these are unchanged
     */
    public Columns withLayers(int[] layers) {
        return new Columns(rows.withLayers(Column.of("layers", layers)));
    }

    /**
     * Adds layers held in a segment of ints in native byte order.
     *
     * @param layers the layers of each row; a row with layers 0 is dead: its id is left out, and it may hold anything
     * @return new columns; these are unchanged
     */
    public Columns withLayers(MemorySegment layers) {
        return new Columns(rows.withLayers(Column.ofInts("layers", layers)));
    }

    private static Column[] bind(float[][] axes) {
        return Stream.of(Checks.notNull("axes", axes))
                .map(axis -> Column.of("a column of axes", axis))
                .toArray(Column[]::new);
    }

    private static Column[] bind(MemorySegment[] axes) {
        return Stream.of(Checks.notNull("axes", axes))
                .map(axis -> Column.ofFloats("a column of axes", axis))
                .toArray(Column[]::new);
    }

    private static Column[] bind(double[][] axes) {
        return Stream.of(Checks.notNull("axes", axes))
                .map(axis -> Column.of("a column of axes", axis))
                .toArray(Column[]::new);
    }

    private static Column[] bind(ValueLayout layout, MemorySegment[] axes) {
        return Stream.of(Checks.notNull("axes", axes))
                .map(axis -> Column.of("a column of axes", axis, layout))
                .toArray(Column[]::new);
    }

    private static Columns of(
            ShapeKind kind, String factory, String expected, int count2D, int count3D, Column[] values) {
        if (values.length != count2D && values.length != count3D) {
            throw new IllegalArgumentException(
                    "axes has " + values.length + " columns; " + factory + " takes " + expected);
        }
        return new Columns(new InputColumns(kind, values.length == count2D ? 2 : 3, values));
    }
}
