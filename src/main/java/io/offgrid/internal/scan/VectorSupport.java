package io.offgrid.internal.scan;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import jdk.incubator.vector.IntVector;

/**
 * Chooses the kernels, once. Unless C2 turns the Vector API into vector instructions, it is slow and allocates, so the
 * vector kernels serve only where that is known to happen.
 */
public final class VectorSupport {
    private static final int MIN_BITS = 128;
    private static final Set<String> X86 = Set.of("amd64", "x86_64");
    private static final Choice CHOICE = choose();

    /** A constant, so that the compiler binds every call to one class. */
    public static final Kernel KERNEL = CHOICE.kernel();

    private record Choice(Kernel kernel, String description) {}

    private VectorSupport() {}

    public static boolean isVectorized() {
        return !(KERNEL instanceof ScalarKernel);
    }

    public static String describe() {
        return CHOICE.description();
    }

    /** A trimmed runtime image may leave this module out. */
    private static boolean hasManagement() {
        return ModuleLayer.boot().findModule("jdk.management").isPresent();
    }

    private static Choice choose() {
        if ("false".equalsIgnoreCase(System.getProperty("offgrid.vector"))) {
            return scalar("offgrid.vector is false");
        }
        // A native image may run this while it is built, on a JVM of another name.
        String vm = System.getProperty("org.graalvm.nativeimage.imagecode") == null
                ? System.getProperty("java.vm.name", "unnamed")
                : "a native image";
        if (!vm.endsWith("64-Bit Server VM")) {
            return scalar("the JVM is " + vm + "; vector kernels need HotSpot's server VM");
        }
        String processor = System.getProperty("os.arch", "unnamed");
        if (!X86.contains(processor) && !processor.equals("aarch64")) {
            return scalar("the processor is " + processor + "; vector kernels need x86-64 or AArch64");
        }
        Optional<Module> vectorApi = ModuleLayer.boot().findModule("jdk.incubator.vector");
        if (vectorApi.isEmpty()) {
            return scalar("the Vector API is absent; start Java with --add-modules jdk.incubator.vector");
        }
        if (!hasManagement()) {
            return scalar("the JIT's settings cannot be read; add the module jdk.management");
        }
        VectorSupport.class.getModule().addReads(vectorApi.get());
        try {
            Optional<String> obstacle = JitSettings.obstacle(X86.contains(processor));
            if (obstacle.isPresent()) {
                return scalar(obstacle.get());
            }
        } catch (LinkageError | RuntimeException e) {
            return scalar("the JIT's settings cannot be read: " + e);
        }
        if (isHiddenByLoader(vectorApi.get())) {
            return scalar("the class loader hides the Vector API; let it load the package jdk.incubator.vector");
        }
        try {
            return link(processor);
        } catch (IOException e) {
            return scalar("the vector kernels cannot be checked against this JDK: " + e.getMessage());
        } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
            return scalar("the vector kernels do not link on Java "
                    + Runtime.version().feature() + ": " + e);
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
    private static Choice link(String processor) throws IOException, ReflectiveOperationException {
        int bits = Math.min(IntVector.SPECIES_PREFERRED.vectorBitSize(), VectorKernel.MAX_BITS);
        if (bits < MIN_BITS) {
            return scalar("vectors have " + bits + " bits; vector kernels need " + MIN_BITS);
        }
        VectorLinks.resolve(VectorKernel.class);
        return new Choice(new VectorKernel(), "vector: C2 compiles " + bits + "-bit vectors on " + processor);
    }

    private static Choice scalar(String reason) {
        return new Choice(new ScalarKernel(), "scalar: " + reason);
    }
}
