/**
 * The engines of the cursors, which visit every entry in the order in which it is stored. The pair cursor scans for a
 * batch of subjects at once, and the sweep gathers a block of candidates for a group of them.
 */
package io.offgrid.internal.cursor;
