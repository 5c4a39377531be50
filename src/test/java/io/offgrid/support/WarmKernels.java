package io.offgrid.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.Kernels;
import java.time.Duration;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Switches a JVM that has the Vector API to the vector kernels before its first test. JUnit finds this class by the
 * file in {@code META-INF/services}. A forked program calls {@link #require} itself.
 */
public final class WarmKernels implements LauncherSessionListener {
    /** Enough for a busy or an emulated machine. */
    public static final Duration LIMIT = Duration.ofMinutes(20);

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        Kernels.warmUp(LIMIT);
    }

    /** Whether this JVM was started to test the vector kernels, on a machine that can run them. */
    public static boolean areVectorsExpected() {
        return ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent() && Hardware.suitsVectorKernels();
    }

    /** Warms up, and fails unless the expected kernels then serve. */
    public static void require() {
        Kernels.warmUp(LIMIT);
        assertEquals(areVectorsExpected(), Kernels.vectorized(), Kernels.describe());
    }
}
