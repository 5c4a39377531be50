package io.offgrid.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/** Reads HotSpot's flags for what would keep C2 from compiling vectors. Needs the module jdk.management. */
final class JitSettings {
    private static final int C2_TIER = 4;
    private static final int AVX2 = 2;

    private JitSettings() {}

    /** The first obstacle, in words for the user. */
    static Optional<String> obstacle(boolean isX86) {
        String mode = System.getProperty("java.vm.info", "");
        if (flag("UseJVMCICompiler", "false").equals("true")) {
            return Optional.of("the JIT is Graal; vector kernels need C2, which -XX:-UseJVMCICompiler selects");
        }
        if (mode.contains("interpreted") || flag("UseCompiler", "true").equals("false")) {
            return Optional.of("the JIT is off; vector kernels need C2");
        }
        int topTier = Integer.parseInt(flag("TieredStopAtLevel", "4"));
        if (topTier < C2_TIER) {
            return Optional.of("TieredStopAtLevel is " + topTier + "; vector kernels need C2, at level " + C2_TIER);
        }
        if (mode.contains("emulated-client")) {
            return Optional.of("the JIT is C1 alone; vector kernels need C2");
        }
        if (flag("EnableVectorSupport", "true").equals("false")) {
            return Optional.of("EnableVectorSupport is off; vector kernels need it on");
        }
        int avx = Integer.parseInt(flag("UseAVX", "0"));
        if (isX86 && avx < AVX2) {
            return Optional.of("UseAVX is " + avx + "; on x86, vector kernels need AVX2");
        }
        return Optional.empty();
    }

    /** HotSpot hides an experimental flag until it is unlocked, and so a hidden flag was not set by the user. */
    private static String flag(String name, String ifHidden) {
        HotSpotDiagnosticMXBean flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        try {
            return flags.getVMOption(name).getValue();
        } catch (IllegalArgumentException hidden) {
            return ifHidden;
        }
    }
}
