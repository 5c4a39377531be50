package io.offgrid.internal.kernel;

import io.offgrid.internal.store.SortedSlots;

/** Holds the kernels in use. The scalar ones serve until a warm-up has seen the vector ones allocate nothing. */
public final class KernelChoice {
    public static final Kernel SCALAR = new ScalarKernel();

    /**
     * It is not volatile, because every query reads it. Kernels have only final fields and agree on every answer, so a
     * thread may see a change late, or in the middle of a pass.
     */
    private static Kernel inUse = SCALAR;

    private static volatile boolean isVectorized;

    private KernelChoice() {}

    /**
     * Returns the kernels for a grid's slots. The vector kernels are compiled for ordinary native segments. A segment
     * of a mapped file is of another class, which would make the JVM discard that code, and all grids would allocate.
     */
    public static Kernel of(SortedSlots sorted) {
        return sorted.isMapped ? SCALAR : inUse;
    }

    public static boolean isVectorized() {
        return isVectorized;
    }

    public static boolean isVector(Kernel kernel) {
        return !(kernel instanceof ScalarKernel);
    }

    /** Switches all grids, those that exist already too. */
    public static void use(Kernel kernel) {
        inUse = kernel;
        isVectorized = isVector(kernel);
    }
}
