package io.offgrid.internal.geometry;

/** What a {@link Shape} of an entry can be. Each kind needs its own columns. */
public enum ShapeKind {
    POINTS,
    BALLS,
    BOXES
}
