package io.offgrid.internal.write;

import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.internal.geometry.Space;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The caller's columns side by side, with an entry in each input row. Immutable, though the columns' contents are not.
 */
public final class InputColumns {
    public final ShapeKind kind;
    /** A point's coordinates, a box's minimums and then maximums, or a ball's center and then radius. */
    public final Column[] values;
    /** Null when the number of each input row is its id. */
    public final Column ids;
    /** Null when every row has the default layers. */
    public final Column layers;
    /** Whether every thread may read every column. */
    public final boolean isShared;

    private final int dimensions;
    private final long length;

    public InputColumns(ShapeKind kind, int dimensions, Column[] values) {
        this(kind, dimensions, values, null, null);
    }

    private InputColumns(ShapeKind kind, int dimensions, Column[] values, Column ids, Column layers) {
        assert values.length == kind.columns(dimensions);
        this.kind = kind;
        this.dimensions = dimensions;
        this.values = values;
        this.ids = ids;
        this.layers = layers;
        List<Column> all = Stream.concat(Stream.of(values), Stream.of(ids, layers))
                .filter(Objects::nonNull)
                .toList();
        this.length = all.stream().mapToLong(column -> column.length).min().orElseThrow();
        this.isShared = all.stream().allMatch(column -> column.isShared);
    }

    public InputColumns withIds(Column ids) {
        return new InputColumns(kind, dimensions, values, ids, layers);
    }

    public InputColumns withLayers(Column layers) {
        return new InputColumns(kind, dimensions, values, ids, layers);
    }

    /** What these columns are known by, however often they are bound: their ids, or else their first coordinate. */
    MemorySegment identity() {
        return ids != null ? ids.segment : values[0].segment;
    }

    /** Whether an {@link #identity}, which may be null, is that of these columns with or without their ids. */
    boolean hasIdentity(MemorySegment identity) {
        return identity().equals(identity) || values[0].segment.equals(identity);
    }

    /** Throws unless a grid can read this many rows. */
    public void check(Space space, int rows) {
        int gridDimensions = space.dimensions;
        if (dimensions != gridDimensions) {
            throw new IllegalArgumentException(
                    "columns are " + dimensions + "D; bind " + gridDimensions + "D columns for this grid");
        }
        for (Column column : values) {
            if (column.isDouble() && !space.isDouble) {
                throw new IllegalArgumentException(
                        "columns hold doubles, which this grid would round to float; use a DoubleGrid" + dimensions
                                + "D");
            }
            if (!column.isTypeKnown && space.isDouble) {
                throw new IllegalArgumentException("columns has a segment that may hold floats or doubles;"
                        + " bind it with ValueLayout.JAVA_DOUBLE or JAVA_FLOAT as the first argument");
            }
        }
        if (rows < 0 || rows > length) {
            throw new IllegalArgumentException(
                    "rows is " + rows + "; use 0 to " + length + ", the length of the shortest column");
        }
    }
}
