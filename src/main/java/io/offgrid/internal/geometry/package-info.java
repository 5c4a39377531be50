/**
 * Coordinates, cells and shapes: arithmetic that needs no grid. A 2D space has a z axis of one cell. Every entry is a
 * shape, filed under its anchor; a probe and an envelope give the window in which matches are anchored, and a lattice
 * turns that into buckets.
 */
package io.offgrid.internal.geometry;
