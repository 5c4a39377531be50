package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.kernel.Kernel;
import io.offgrid.internal.kernel.KernelChoice;
import io.offgrid.internal.kernel.VectorSupport;
import io.offgrid.internal.kernel.WarmUp;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The scan kernels of this JVM. Scalar and vector kernels give the same ids in the same order, and neither allocates.
 * The scalar ones serve until {@link #warmUp()} switches to the faster vector ones.
 *
 * <p>Vector kernels need a JVM that starts with {@code --add-modules jdk.incubator.vector}, on x86 with AVX2 or better
 * or on AArch64, under HotSpot's C2 compiler, and with the module {@code jdk.management} present. Anywhere else, or if
 * the JDK's Vector API lacks a method that they call, the scalar kernels stay, and {@link #describe} says why.
 * {@code -Doffgrid.vector=false} turns vector kernels off. A grid in an arena over a mapped file always uses the scalar
 * kernels. Thread-safe.
 */
public final class Kernels {
    // A constant, because a class folder has no manifest and a shaded jar has its host's. A test holds it to pom.xml.
    private static final String VERSION = "0.3.0";

    private Kernels() {}

    /**
     * Tells which kernels are in use now.
     *
     * @return true once a {@linkplain #warmUp() warm-up} has switched to the vector kernels
     */
    public static boolean vectorized() {
        return KernelChoice.isVectorized();
    }

    /**
     * Says which kernels are in use and why, and whether a warm-up would help. It also gives OffGrid's version, for a
     * log or a bug report.
     *
     * @return one line that starts with {@code "vector: "} or {@code "scalar: "}; the wording of the rest may change
     */
    public static String describe() {
        return describeChoice() + " (OffGrid " + VERSION + ")";
    }

    private static String describeChoice() {
        VectorSupport.Finding finding = VectorSupport.finding();
        if (vectorized()) {
            return "vector: " + finding.description();
        }
        if (finding.kernel().isEmpty()) {
            return "scalar: " + finding.description();
        }
        if (!WarmUp.canMeasure()) {
            return "scalar: a warm-up cannot count allocations;"
                    + " call ThreadMXBean.setThreadAllocatedMemoryEnabled(true)";
        }
        return "scalar: no warm-up has finished; call Kernels.warmUp() for the vector kernels, since "
                + finding.description();
    }

    /**
     * Runs the vector kernels until they are compiled and allocate nothing, and then switches every grid to them, those
     * built earlier too. It takes a second or two, and at most 20 seconds. It returns at once if this JVM cannot have
     * vector kernels, or has them already.
     *
     * <p>Any thread may call it, a virtual one too. Other threads may use grids meanwhile: the switch changes no
     * answer, even in the middle of a pass.
     *
     * <p>The warm-up itself makes hundreds of megabytes of short-lived garbage, and more while the compiler waits for a
     * core, so it needs a collector. Under either kernels, the JVM still allocates a little when it first links a call
     * or asks for it to be compiled.
     */
    public static void warmUp() {
        warmUp(Duration.ofSeconds(20));
    }

    /**
     * Like {@link #warmUp()}, with a time limit of your own, and tells how it went. Calling it again goes on from
     * there. An interrupt may end it early, and the interrupt status is kept.
     *
     * @param limit zero or more; it may be passed by a fraction of a second
     * @return true if the fastest kernels that this JVM can have are in use; false if the scalar ones still serve
     *     because time ran out, the thread was interrupted, or the JVM's count of allocations is turned off
     */
    public static boolean warmUp(Duration limit) {
        if (Checks.notNull("limit", limit).isNegative()) {
            throw new IllegalArgumentException("limit is " + limit + "; use zero or more");
        }
        Optional<Kernel> vector = VectorSupport.finding().kernel();
        if (vector.isEmpty() || vectorized()) {
            return true;
        }
        try {
            if (WarmUp.run(vector.get(), TimeUnit.NANOSECONDS.convert(limit))) {
                KernelChoice.use(vector.get());
            }
            return vectorized();
        } catch (LinkageError e) { // This JDK's Vector API lacks something that the kernels use.
            VectorSupport.reject(e);
            return true;
        }
    }
}
