package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class AllocationTest {
    private static final String CLEAN = "0 bytes on 2 threads; counter works: true";

    /** Without C2 there is no escape analysis to hide an allocation, and the vector flag must change nothing. */
    @ParameterizedTest
    @ValueSource(strings = {"-Xint", "-XX:TieredStopAtLevel=1", "-XX:TieredStopAtLevel=1 " + Fork.VECTOR})
    void nothingAllocatesAfterOnePrimingPass(String flags) throws Exception {
        assertEquals(CLEAN, Fork.run(flags, EveryOperation.class, "1"));
    }

    /** Asking for a C2 compile allocates a little on the asking thread, so here a clean window may come later. */
    @ParameterizedTest
    @ValueSource(strings = {"-server", Fork.VECTOR, Fork.VECTOR + " -XX:+IgnoreUnrecognizedVMOptions -XX:UseAVX=2"})
    void nothingAllocatesOnceCompiled(String flags) throws Exception {
        assertEquals(CLEAN, Fork.run(flags, EveryOperation.class, "500"));
    }
}
