package io.offgrid.forked;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.support.Fork;
import io.offgrid.support.Hardware;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** That the library's own code allocates nothing in any tier. {@link FirstFrameTest} runs it as a game would. */
@Tag("once")
class AllocationTest {
    /** Without C2 there is no escape analysis to hide an allocation, and the vector flag must change nothing. */
    @ParameterizedTest
    @CsvSource({"-Xint, 2", "-XX:TieredStopAtLevel=1, 6", "-XX:TieredStopAtLevel=1 " + Fork.VECTOR + ", 6"})
    void nothingAllocatesOnceLinked(String flags, int frames) throws Exception {
        long[] bytes = EveryOperation.bytesPerFrame(flags, false, frames);
        assertEquals(0, Arrays.stream(bytes).skip(1).sum(), Arrays.toString(bytes));
    }

    /**
     * A caller that C2 compiles could take in a kernel and fail to vectorize it. Compiling in the foreground ties each
     * compile to a count of calls, so the callers are compiled within these frames whatever the machine's load.
     */
    @Test
    void nothingAllocatesOnceTheCallersAreCompiled() throws Exception {
        Hardware.assumeVectorHardware();
        long[] bytes = EveryOperation.bytesPerFrame(InternedStrings.class, Fork.VECTOR + " -Xbatch", true, 130);
        FirstFrameTest.assertOnlyTheJvmAllocates(bytes);
        long[] settled = Arrays.copyOfRange(bytes, 30, bytes.length);
        assertTrue(Arrays.stream(settled).filter(each -> each != 0).count() <= 2, Arrays.toString(bytes));
        assertTrue(Arrays.stream(settled).sum() <= 4096, Arrays.toString(bytes));
    }
}
