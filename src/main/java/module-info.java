/** An off-heap, zero-garbage spatial grid. */
module io.offgrid {
    // Optional: tells whether C2 will compile the vector kernels, and when it is done. Without it, kernels are scalar.
    requires static jdk.management;

    exports io.offgrid;
}
