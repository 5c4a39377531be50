package io.offgrid.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Set;

/** What the processor of this JVM offers to vector kernels. */
public final class Hardware {
    public static final boolean IS_X86 = Set.of("amd64", "x86_64").contains(System.getProperty("os.arch"));

    private Hardware() {}

    static int avxLevel() {
        var flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        return Integer.parseInt(flags.getVMOption("UseAVX").getValue());
    }

    public static boolean hasAvx512() {
        return IS_X86 && avxLevel() > 2;
    }

    /** Asks the JVM and not the library, so that a wrong refusal fails a test and does not skip it. */
    public static boolean suitsVectorKernels() {
        return (IS_X86 ? avxLevel() >= 2 : System.getProperty("os.arch").equals("aarch64"))
                && !System.getProperty("java.vendor.version", "").contains("GraalVM");
    }

    public static void assumeVectorHardware() {
        assumeTrue(suitsVectorKernels(), "this processor has no vector kernels, or the JIT is not C2");
    }
}
