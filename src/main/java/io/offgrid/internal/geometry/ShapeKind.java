package io.offgrid.internal.geometry;

/** What a {@link Shape} of an entry can be. Each kind needs its own columns. */
public enum ShapeKind {
    POINTS,
    BALLS,
    BOXES;

    /** How many floats describe such a shape: its anchor, and then its radius or its high edges. */
    public int columns(int dimensions) {
        return this == POINTS ? dimensions : this == BALLS ? dimensions + 1 : 2 * dimensions;
    }
}
