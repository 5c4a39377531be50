/**
 * Argument checks, native memory, bit tricks and parallel rounds. It knows nothing of space or entries.
 */
package io.offgrid.internal.base;
