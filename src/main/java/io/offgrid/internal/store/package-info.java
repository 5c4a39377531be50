/**
 * The contents of a grid in native memory, and what keeps them consistent. Values are kept by id, and each entry is in
 * exactly one index: a sorted table with its pyramid, the chains of points, or the chains of bodies. It neither sorts
 * nor searches.
 */
package io.offgrid.internal.store;
