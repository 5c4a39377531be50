/**
 * The contents of a grid in native memory, and what keeps their layouts consistent. It neither sorts nor searches.
 */
package io.offgrid.internal.store;
