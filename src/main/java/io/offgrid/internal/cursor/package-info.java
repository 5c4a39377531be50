/**
 * The engines of the two cursors, which visit every entry in the order in which it is stored. Both take the entries a
 * strip at a time, and scan a block of the rows around that strip. Unsorted and isolated entries take a search each.
 */
package io.offgrid.internal.cursor;
