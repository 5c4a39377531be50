package io.offgrid;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A class of its own, so that it can run beside {@link AllocationTest}, which is the slowest. */
@Tag("once")
class FourLaneAllocationTest {
    @Test
    void nothingAllocatesOnceCompiled() throws Exception {
        KernelsTest.assumeVectorHardware();
        new AllocationTest().nothingAllocatesOnceCompiled(Fork.FOUR_LANES);
    }
}
