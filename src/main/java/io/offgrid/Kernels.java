package io.offgrid;

import io.offgrid.internal.kernel.VectorSupport;

/**
 * The scan kernels of this JVM. Scalar and vector kernels give the same ids in the same order.
 *
 * <p>Vector kernels are used when the JVM starts with {@code --add-modules jdk.incubator.vector}, on x86 with AVX2 or
 * AVX-512 and with the optimizing compiler on. {@code -Doffgrid.vector=false} turns them off. Thread-safe.
 */
public final class Kernels {
    private Kernels() {}

    /**
     * Tells which kernels are in use.
     *
     * @return true for the vector kernels
     */
    public static boolean vectorized() {
        return VectorSupport.isVectorized();
    }

    /**
     * Runs the vector kernels until they are compiled. Before that they are slow and allocate, so call this once while
     * loading; it takes a second or two. With scalar kernels it returns at once.
     */
    public static void warmUp() {
        if (vectorized()) {
            WarmUp.run();
        }
    }
}
