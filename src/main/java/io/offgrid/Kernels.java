package io.offgrid;

import io.offgrid.internal.base.Checks;
import io.offgrid.internal.scan.VectorSupport;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * The scan kernels of this JVM. Scalar and vector kernels give the same ids in the same order.
 *
 * <p>Vector kernels are used when the JVM starts with {@code --add-modules jdk.incubator.vector}, on x86 with AVX2 or
 * better or on AArch64, under HotSpot's C2 compiler, and with the module {@code jdk.management} present. Anywhere else,
 * or if the JDK's Vector API lacks a method that they call, scalar kernels serve, and {@link #describe} says why.
 * {@code -Doffgrid.vector=false} turns vector kernels off. The choice is made once. Thread-safe.
 */
public final class Kernels {
    // A constant, because a class folder has no manifest and a shaded jar has its host's. A test holds it to pom.xml.
    private static final String VERSION = "0.2.0";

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
     * Says which kernels are in use and why, and gives OffGrid's version, for a log or a bug report.
     *
     * @return one line that starts with {@code "vector: "} or {@code "scalar: "}; the wording of the rest may change
     */
    public static String describe() {
        return VectorSupport.describe() + " (OffGrid " + VERSION + ")";
    }

    /**
     * Runs the vector kernels until they are compiled, for at most 20 seconds. Before that they are slow and allocate,
     * so call this once while loading; it takes a second or two. With scalar kernels it returns at once.
     *
     * <p>The warm-up itself makes hundreds of megabytes of short-lived garbage, and more while the compiler waits for a
     * core, so it needs a collector. After it, queries and cursors allocate nothing. Under either kernels, the JVM still
     * allocates a little when it first links a call or asks for it to be compiled.
     *
     * <p>It does not cover a grid whose arena hands out segments of a mapped file. Scanning one makes the kernels
     * allocate until they are compiled again. Query a grid in an ordinary arena, and keep the mapped one as a {@linkplain
     * SpatialGrid#copyFrom copy}.
     */
    public static void warmUp() {
        warmUp(Duration.ofSeconds(20));
    }

    /**
     * Like {@link #warmUp()}, with a time limit of your own, and tells how it went. Calling it again goes on from there.
     * An interrupt may end it early, and the interrupt status is kept.
     *
     * @param limit zero or more; it may be passed by a fraction of a second
     * @return true if the kernels no longer allocate, as scalar kernels never do; false if time ran out, or if the JVM
     *     cannot count allocations, as on a virtual thread
     */
    public static boolean warmUp(Duration limit) {
        if (Checks.notNull("limit", limit).isNegative()) {
            throw new IllegalArgumentException("limit is " + limit + "; use zero or more");
        }
        return !vectorized() || WarmUp.run(TimeUnit.NANOSECONDS.convert(limit));
    }
}
