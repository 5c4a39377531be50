/**
 * The leaf scans, scalar and vector, and the choice between them. Only these are written per dimension.
 */
package io.offgrid.internal.kernel;
