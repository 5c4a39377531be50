/**
 * Coordinates, cells and shapes: arithmetic that needs no grid. A 2D space has a z axis of one cell.
 */
package io.offgrid.internal.geometry;
