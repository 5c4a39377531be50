package io.offgrid.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads HotSpot's flags for what would keep C2 from compiling vectors. Needs the module jdk.management. */
final class JitSettings {
    private static final int C2_TIER = 4;
    private static final int AVX2 = 2;

    /**
     * Without any one of these, C2 leaves vectors on the heap for good. Escape analysis is not among them, because C2
     * removes the boxes of vectors in a pass of their own. HotSpot turns reboxing off along with vector support, and
     * incremental inlining along with inlining, so the cause is listed before its effect.
     */
    private static final List<String> NEEDED_FLAGS = List.of(
            "EnableVectorSupport",
            "EnableVectorReboxing",
            "Inline",
            "IncrementalInline",
            "InlineNatives",
            "InlineClassNatives");

    /** The names of the Vector API's intrinsics, and of the one by which C2 learns the class of a vector. */
    private static final String NEEDED_INTRINSICS = "_Vector\\w+|_getClass";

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
        for (String name : NEEDED_FLAGS) {
            if (flag(name, "true").equals("false")) {
                return Optional.of(name + " is off; vector kernels need it on");
            }
        }
        for (String name : disabledIntrinsics()) {
            if (name.matches(NEEDED_INTRINSICS)) {
                return Optional.of("the intrinsic " + name + " is off; vector kernels need it on");
            }
        }
        int avx = Integer.parseInt(flag("UseAVX", "0"));
        if (isX86 && avx < AVX2) {
            return Optional.of("UseAVX is " + avx + "; on x86, vector kernels need AVX2");
        }
        return Optional.empty();
    }

    /** In ControlIntrinsic the last mention of a name counts, and DisableIntrinsic overrules it. */
    private static Set<String> disabledIntrinsics() {
        Set<String> disabled = new LinkedHashSet<>();
        for (String item : listFlag("ControlIntrinsic")) {
            if (item.startsWith("-")) {
                disabled.add(item.substring(1));
            } else if (item.startsWith("+")) {
                disabled.remove(item.substring(1));
            }
        }
        disabled.addAll(listFlag("DisableIntrinsic"));
        return disabled;
    }

    /** HotSpot joins the values of a repeated flag with line breaks. */
    private static List<String> listFlag(String name) {
        return List.of(flag(name, "").split("[,\\s]+"));
    }

    /**
     * HotSpot hides an experimental or diagnostic flag until it is unlocked, and so a hidden flag was not set by the
     * user.
     */
    private static String flag(String name, String ifHidden) {
        HotSpotDiagnosticMXBean flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        try {
            return flags.getVMOption(name).getValue();
        } catch (IllegalArgumentException hidden) {
            return ifHidden;
        }
    }
}
