/**
 * Sorts entries into tables by group, kind and size, and plans the cells of each from the contents alone.
 * {@code GroupSort} is the place to start. No package that reads a grid imports this one.
 */
package io.offgrid.internal.sort;
