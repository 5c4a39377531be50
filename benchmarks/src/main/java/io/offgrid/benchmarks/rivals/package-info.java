/**
 * What OffGrid races against. The hand-written classes are what a good programmer would write for one job in a world of
 * known size: no argument checks, no branch per candidate where that pays, and output arrays assumed to be long enough.
 */
package io.offgrid.benchmarks.rivals;
