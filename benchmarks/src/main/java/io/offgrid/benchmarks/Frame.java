package io.offgrid.benchmarks;

/** One contestant's work in a frame: bring the index up to date with the world, search it, and use the hits. */
public interface Frame {
    /** Returns a checksum of what the hits were used for. */
    double run();
}
