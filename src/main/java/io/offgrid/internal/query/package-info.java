/**
 * The queries of a reader that have a test of their own: cones and convex regions, nearest, rays, interest,
 * and the listings of cells. Each pulls its candidates from the row cursor and the chain walker.
 */
package io.offgrid.internal.query;
