/**
 * Single and bulk writes, copies and growth, and the columns that a rebuild reads. A write makes every check before its
 * first change. No package that reads a grid imports this one.
 */
package io.offgrid.internal.write;
