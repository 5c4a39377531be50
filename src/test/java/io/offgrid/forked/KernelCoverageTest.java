package io.offgrid.forked;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.Internals;
import io.offgrid.internal.kernel.KernelChoice;
import io.offgrid.internal.kernel.VectorSupport;
import io.offgrid.support.Coverage;
import io.offgrid.support.Fork;
import io.offgrid.support.Hardware;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * C2 compiles a branch that it never saw taken as a trap back to the interpreter, where vectors allocate. So the
 * warm-up must take every branch of the vector kernels, and of whatever they call. These tests know no kernel by name.
 */
@Tag("once")
class KernelCoverageTest {
    private static final String KERNELS = "io.offgrid.internal.kernel.VectorKernel";

    /** So many calls of a kernel that is not compiled allocate more than {@link FirstFrameTest} allows. */
    private static final int MIN_CALLS_PER_FRAME = 20;

    /** A program that prints what the warm-up misses. */
    public static final class WarmedUp implements Supplier<Runnable> {
        @Override
        @SuppressWarnings("MustBeClosedChecker") // the worlds last as long as the program
        public Runnable get() {
            List<Runnable> loops = Internals.warmUpLoops(Arena.ofShared(), Arena.ofConfined());
            return () -> loops.forEach(Runnable::run);
        }

        public static void main(String[] args) throws Exception {
            var coverage = new Coverage(KERNELS);
            coverage.measure(WarmedUp.class);
            assertTrue(!coverage.calls().isEmpty(), "there are kernels");
            coverage.missed().forEach(System.out::println);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {Fork.VECTOR, Fork.FOUR_LANES})
    void theWarmUpTakesEveryBranchOfEveryKernel(String flags) throws Exception {
        Hardware.assumeVectorHardware();
        assertEquals("", Fork.run(flags, WarmedUp.class), "add a loop or a case to WarmUpCalls, or remove the branch");
    }

    /** A program that prints the kernels that a frame calls too seldom. */
    public static final class Played implements Supplier<Runnable> {
        @Override
        public Runnable get() {
            // A warm-up would add its own calls to the counts.
            KernelChoice.use(VectorSupport.finding().kernel().orElseThrow());
            return EveryOperation.serialFrame();
        }

        public static void main(String[] args) throws Exception {
            var coverage = new Coverage(KERNELS);
            coverage.measure(Played.class);
            coverage.calls().entrySet().stream()
                    .filter(calls -> calls.getValue() < MIN_CALLS_PER_FRAME)
                    .forEach(System.out::println);
        }
    }

    @Test
    void theFramesThatCountGarbageCallEveryKernel() throws Exception {
        Hardware.assumeVectorHardware();
        assertEquals("", Fork.run(Fork.VECTOR, Played.class), "add a world or a call to EveryOperation");
    }

    /** The control, whose gaps are known. */
    static final class Sample {
        static int called(int value) {
            assert value < 0 || value > 1 || value % 2 >= 0;
            IntUnaryOperator indirect = Helper::oneSided;
            return value > 0 ? indirect.applyAsInt(value) : 0;
        }

        static void forgotten() {}
    }

    public static final class Helper implements Supplier<Runnable> {
        static int oneSided(int value) {
            return switch (value) {
                case 1 -> value > 5 ? 1 : 2;
                default -> 3;
            };
        }

        @Override
        public Runnable get() {
            Sample.forgotten();
            return () -> assertEquals(2, Sample.called(0) + Sample.called(1));
        }
    }

    @Test
    void gapsAreFoundAndNamed() throws Exception {
        var coverage = new Coverage(Sample.class.getName());
        coverage.measure(Helper.class);
        assertEquals(
                List.of(
                        "Sample.forgotten is never called",
                        "Helper.oneSided: the switch never takes its default",
                        "Helper.oneSided: branch 1 never falls through"),
                coverage.missed().stream()
                        .map(gap -> gap.replaceAll(".*\\$|, line \\d+", ""))
                        .toList());
        assertEquals(
                Map.of("KernelCoverageTest$Sample.called", 2, "KernelCoverageTest$Sample.forgotten", 0),
                coverage.calls());
    }
}
