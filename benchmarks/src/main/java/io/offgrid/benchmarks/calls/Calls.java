package io.offgrid.benchmarks.calls;

import io.offgrid.Kernels;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The settings that all benchmarks of single calls share. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 1,
        jvmArgsPrepend = {"--add-modules=jdk.incubator.vector", "-Xms1g", "-Xmx1g"})
public abstract class Calls {
    /** The kernels that a JVM can run. */
    public enum KernelKind {
        SCALAR,
        VECTOR
    }

    /** What the entries of a scene are. */
    public enum Shape {
        POINTS,
        BOXES
    }

    @Param
    public KernelKind kernels;

    @Param("POINTS")
    public Shape shape;

    /** The first warm-up of a JVM reads the property, and a switch to the vector kernels is for good. */
    final void startKernels() {
        boolean vector = kernels == KernelKind.VECTOR;
        System.setProperty("offgrid.vector", Boolean.toString(vector));
        Kernels.warmUp(Duration.ofMinutes(1));
        if (Kernels.vectorized() != vector) {
            throw new IllegalStateException("kernels is " + kernels + ", but this JVM has " + Kernels.describe());
        }
    }
}
