package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class AllocationTest {
    private static long[] bytesPerWindow(String flags, int windows) throws Exception {
        String printed = Fork.run(flags, EveryOperation.class, String.valueOf(windows));
        long[] bytes =
                Arrays.stream(printed.split(" ", -1)).mapToLong(Long::parseLong).toArray();
        assertEquals(windows, bytes.length);
        return bytes;
    }

    /** Without C2 there is no escape analysis to hide an allocation, and the vector flag must change nothing. */
    @ParameterizedTest
    @ValueSource(strings = {"-Xint", "-XX:TieredStopAtLevel=1", "-XX:TieredStopAtLevel=1 " + Fork.VECTOR})
    void nothingAllocatesAfterOnePrimingPass(String flags) throws Exception {
        assertArrayEquals(new long[1], bytesPerWindow(flags, 1));
    }

    /**
     * Asking for a C2 compile allocates a little on the asking thread, so a late request may dirty a window. Compiling in
     * the foreground ties each request to a count of calls, and not to the machine's load.
     */
    @ParameterizedTest
    @ValueSource(strings = {"-server", Fork.VECTOR})
    void nothingAllocatesOnceCompiled(String flags) throws Exception {
        long[] all = bytesPerWindow(flags + " -Xbatch", 130);
        long[] settled = Arrays.copyOfRange(all, 30, all.length);
        String report = Arrays.toString(all);
        assertTrue(Arrays.stream(settled).filter(bytes -> bytes != 0).count() <= 2, report);
        assertTrue(Arrays.stream(settled).sum() <= 4096, report);
    }

    @Test
    void nothingAllocatesWithoutAvx512() throws Exception {
        assumeTrue(KernelsTest.hasAvx512(), "the test above has run without it");
        nothingAllocatesOnceCompiled(Fork.VECTOR + " -XX:UseAVX=2");
    }
}
