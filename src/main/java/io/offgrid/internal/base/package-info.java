/**
 * Argument checks, native memory, bit tricks, parallel passes and the step counter of the tests. It knows nothing of
 * space or entries.
 */
package io.offgrid.internal.base;
