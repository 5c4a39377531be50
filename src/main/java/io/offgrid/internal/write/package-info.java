/**
 * Single writes and sorts, and the columns that a rebuild reads. A write makes every check before its first change. A
 * sort divides entries into tables by kind and size, and plans the cells of each from the contents alone. No package
 * that reads a grid imports this one.
 */
package io.offgrid.internal.write;
