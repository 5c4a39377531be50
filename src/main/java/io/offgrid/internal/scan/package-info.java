/**
 * Finds the entries that match a probe, each once, in every part of a grid, and sends them through the filters to a
 * sink. A descent splits a part into small boxes for the regions that fill little of their bounds. It writes nothing
 * to a grid.
 */
package io.offgrid.internal.scan;
