/** An off-heap, zero-garbage spatial grid. */
module io.offgrid {
    // Optional: tells the vector kernels whether the optimizing compiler is on, and when it is done.
    requires static jdk.management;

    exports io.offgrid;
}
