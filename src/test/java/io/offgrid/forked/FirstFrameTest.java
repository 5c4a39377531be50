package io.offgrid.forked;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.offgrid.support.Fork;
import io.offgrid.support.Hardware;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A fresh JVM warms up, and then every frame counts. Only the JVM's own one-time work may allocate. A kernel that falls
 * back to the interpreter stays there for thousands of calls, and so allocates megabytes.
 */
@Tag("once")
class FirstFrameTest {
    private static final int FRAMES = 40;

    /** The first frame loads a few classes and links its calls, for about 145 KB. */
    private static final long MAX_LINKING_BYTES = 256 << 10;

    /** Asking for a C2 compile allocates on the asking thread, about 3 KB over all the later frames. */
    private static final long MAX_COMPILING_BYTES = 8 << 10;

    static void assertOnlyTheJvmAllocates(long[] bytes) {
        String report = "bytes per frame: " + Arrays.toString(bytes);
        assertTrue(bytes[0] <= MAX_LINKING_BYTES, report);
        assertTrue(Arrays.stream(bytes).skip(1).sum() <= MAX_COMPILING_BYTES, report);
        assertTrue(Arrays.stream(bytes).filter(each -> each != 0).count() <= bytes.length / 2, report);
    }

    @Test
    void scalarKernelsMakeNoGarbage() throws Exception {
        assertOnlyTheJvmAllocates(EveryOperation.bytesPerFrame("-server", false, FRAMES));
    }

    @ParameterizedTest
    @ValueSource(strings = {Fork.VECTOR, Fork.FOUR_LANES})
    void vectorKernelsMakeNoGarbage(String flags) throws Exception {
        Hardware.assumeVectorHardware();
        assertOnlyTheJvmAllocates(EveryOperation.bytesPerFrame(flags, true, FRAMES));
    }

    @Test
    void vectorKernelsMakeNoGarbageWithoutAvx512() throws Exception {
        assumeTrue(Hardware.hasAvx512(), "the test above has run without it");
        vectorKernelsMakeNoGarbage(Fork.VECTOR + " -XX:UseAVX=2");
    }
}
