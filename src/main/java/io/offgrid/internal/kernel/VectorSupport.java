package io.offgrid.internal.kernel;

import java.util.Optional;
import java.util.Set;
import jdk.incubator.vector.IntVector;

/**
 * Finds out, once, whether the vector kernels are worth a warm-up. Unless C2 turns the Vector API into vector
 * instructions, it is slow and allocates, and a warm-up would make gigabytes of garbage before it gave up.
 */
public final class VectorSupport {
    private static final int MIN_BITS = 128;
    private static final Set<String> X86 = Set.of("amd64", "x86_64");

    private static volatile Finding finding = examine();

    /** The vector kernels and what they run on, or no kernels and the reason. */
    public record Finding(Optional<Kernel> kernel, String description) {}

    private VectorSupport() {}

    public static Finding finding() {
        return finding;
    }

    /** Gives up the vector kernels for good, because a call of the Vector API does not link. */
    public static void reject(Throwable failure) {
        finding = failed(failure);
    }

    /** A trimmed runtime image may leave this module out. */
    private static boolean hasManagement() {
        return ModuleLayer.boot().findModule("jdk.management").isPresent();
    }

    private static Finding examine() {
        if ("false".equalsIgnoreCase(System.getProperty("offgrid.vector"))) {
            return unsupported("offgrid.vector is false");
        }
        // A native image may run this while it is built, on a JVM of another name.
        String vm = System.getProperty("org.graalvm.nativeimage.imagecode") == null
                ? System.getProperty("java.vm.name", "unnamed")
                : "a native image";
        if (!vm.endsWith("64-Bit Server VM")) {
            return unsupported("the JVM is " + vm + "; vector kernels need HotSpot's server VM");
        }
        String processor = System.getProperty("os.arch", "unnamed");
        if (!X86.contains(processor) && !processor.equals("aarch64")) {
            return unsupported("the processor is " + processor + "; vector kernels need x86-64 or AArch64");
        }
        Optional<Module> vectorApi = ModuleLayer.boot().findModule("jdk.incubator.vector");
        if (vectorApi.isEmpty()) {
            return unsupported("the Vector API is absent; start Java with --add-modules jdk.incubator.vector");
        }
        if (!hasManagement()) {
            return unsupported("the JIT's settings cannot be read; add the module jdk.management");
        }
        VectorSupport.class.getModule().addReads(vectorApi.get());
        try {
            Optional<String> obstacle = JitSettings.obstacle(X86.contains(processor));
            if (obstacle.isPresent()) {
                return unsupported(obstacle.get());
            }
        } catch (LinkageError | RuntimeException e) {
            return unsupported("the JIT's settings cannot be read: " + e);
        }
        if (isHiddenByLoader(vectorApi.get())) {
            return unsupported("the class loader hides the Vector API; let it load the package jdk.incubator.vector");
        }
        try {
            return link(processor);
        } catch (LinkageError | RuntimeException e) {
            return failed(e);
        }
    }

    /** Whether the JDK has a class of the API that this library's class loader does not pass on. */
    private static boolean isHiddenByLoader(Module vectorApi) {
        String name = "jdk.incubator.vector.IntVector";
        try {
            Class.forName(name, false, VectorSupport.class.getClassLoader());
            return false;
        } catch (ClassNotFoundException | LinkageError | RuntimeException e) {
            return e instanceof ClassNotFoundException && Class.forName(vectorApi, name) != null;
        }
    }

    /** No vector class is initialized before this runs. */
    private static Finding link(String processor) {
        int bits = Math.min(IntVector.SPECIES_PREFERRED.vectorBitSize(), VectorKernel.MAX_BITS);
        if (bits < MIN_BITS) {
            return unsupported("vectors have " + bits + " bits; vector kernels need " + MIN_BITS);
        }
        return new Finding(Optional.of(new VectorKernel()), "C2 compiles " + bits + "-bit vectors on " + processor);
    }

    private static Finding failed(Throwable failure) {
        return unsupported(
                "the vector kernels do not link on Java " + Runtime.version().feature() + ": " + failure);
    }

    private static Finding unsupported(String reason) {
        return new Finding(Optional.empty(), reason);
    }
}
