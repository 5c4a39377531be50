/**
 * The innermost loops, which test candidates with or without the Vector API, and the arrays that they read and write.
 * Scalar and vector kernels give the same hits in the same order. This package also holds the choice between them, and
 * the calls that warm up the vector ones. Nothing here writes to a grid.
 */
package io.offgrid.internal.kernel;
