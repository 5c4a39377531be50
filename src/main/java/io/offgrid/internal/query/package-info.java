/**
 * The queries of a reader that need more than one search of a region: cone, nearest, ray, cells and interest.
 */
package io.offgrid.internal.query;
