/**
 * Argument checks, native memory, bit tricks, parallel rounds and the work counter of the tests. It knows nothing of
 * space or entries.
 */
package io.offgrid.internal.base;
