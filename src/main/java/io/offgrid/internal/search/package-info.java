/**
 * Finds the entries in a region, each once, and sends them through the filters to a sink. It writes nothing to a grid.
 */
package io.offgrid.internal.search;
