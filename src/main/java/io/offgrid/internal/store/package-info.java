/**
 * The contents of a grid in native memory, and what keeps their layouts consistent. Values are kept by id, and each
 * entry is in one part: a sorted table with its pyramid, the chains of points, or the chains of bodies. It neither
 * sorts nor searches.
 */
package io.offgrid.internal.store;
