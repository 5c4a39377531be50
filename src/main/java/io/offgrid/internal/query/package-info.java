/**
 * The queries of a reader that need more than one search: cones and other regions, nearest, rays and other paths,
 * cell listings and interest.
 */
package io.offgrid.internal.query;
