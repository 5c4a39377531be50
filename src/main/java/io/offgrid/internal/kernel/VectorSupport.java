package io.offgrid.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/** Decides whether the Vector API will compile to vector instructions. Anywhere else it is slow and allocates. */
public final class VectorSupport {
    /** A constant, so that the compiler binds every call to one class. */
    public static final Kernel KERNEL = chooseKernel();

    private VectorSupport() {}

    public static boolean isVectorized() {
        return !(KERNEL instanceof ScalarKernel);
    }

    private static Kernel chooseKernel() {
        Optional<Module> vectorApi = ModuleLayer.boot().findModule("jdk.incubator.vector");
        if (vectorApi.isEmpty() || "false".equalsIgnoreCase(System.getProperty("offgrid.vector"))) {
            return new ScalarKernel();
        }
        VectorSupport.class.getModule().addReads(vectorApi.get());
        return isX86() && hasOptimizingCompiler() && VectorKernel.isWideEnough()
                ? new VectorKernel()
                : new ScalarKernel();
    }

    /** A trimmed runtime image may leave this module out. */
    public static boolean hasManagement() {
        return ModuleLayer.boot().findModule("jdk.management").isPresent();
    }

    private static boolean isX86() {
        String architecture = System.getProperty("os.arch");
        return "amd64".equals(architecture) || "x86_64".equals(architecture);
    }

    private static boolean hasOptimizingCompiler() {
        String mode = System.getProperty("java.vm.info", "");
        if (!System.getProperty("java.vm.name", "").contains("Server VM")
                || mode.contains("interpreted")
                || mode.contains("emulated-client")) {
            return false;
        }
        return !hasManagement() || reachesTopTier();
    }

    private static boolean reachesTopTier() {
        HotSpotDiagnosticMXBean flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        return flags.getVMOption("TieredStopAtLevel").getValue().equals("4");
    }
}
