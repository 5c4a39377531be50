/**
 * The engines of the two cursors, which visit every entry in the order in which it is stored. Both take the entries a
 * batch at a time. Points scan a block of the rows around them, and all other entries the rows where they lie.
 */
package io.offgrid.internal.cursor;
