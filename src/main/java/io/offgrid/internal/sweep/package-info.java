/**
 * What the cursors share: it visits every entry in cell order, and finds what is near each.
 */
package io.offgrid.internal.sweep;
