/**
 * Coordinates, cells and shapes: arithmetic that needs no grid. A 2D space has a z axis of one cell. Every entry is a
 * shape, stored under its anchor. A {@code Probe} and the {@code EntryBounds} of an index give the {@code Window} in
 * which matches are anchored, and a {@code CellMap} turns that into buckets.
 */
package io.offgrid.internal.geometry;
