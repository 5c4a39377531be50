/**
 * Finds candidates for a probe. The row cursor gives ranges of slots in a sorted table, the chain walker gives unsorted
 * entries, and the kernels test slots, with or without the Vector API. Both kernels give the same hits in the same
 * order. Nothing here writes to a grid.
 */
package io.offgrid.internal.scan;
