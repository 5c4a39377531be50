/**
 * Finds candidates for a probe. The row cursor gives ranges of slots in a sorted table, the chain walker gives unsorted
 * entries, and the match cursor has a kernel test the slots. Nothing here writes to a grid.
 */
package io.offgrid.internal.scan;
