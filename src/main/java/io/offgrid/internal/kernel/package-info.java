/**
 * The leaf scans over ranges of slots and over blocks of points, with and without the Vector API. Both kernels give
 * the same hits in the same order.
 */
package io.offgrid.internal.kernel;
