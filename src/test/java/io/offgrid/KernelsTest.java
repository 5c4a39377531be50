package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import io.offgrid.contract.DeterminismTest;
import io.offgrid.support.Fork;
import io.offgrid.support.Hardware;
import io.offgrid.support.PluginLoader;
import io.offgrid.support.WarmKernels;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class KernelsTest {
    private static final String UNLOCKED =
            Fork.VECTOR + " -XX:+UnlockExperimentalVMOptions -XX:+UnlockDiagnosticVMOptions";

    /**
     * Prints the choice, after a query has shown that the chosen kernels work. With any argument it skips the warm-up.
     */
    static final class Choice {
        public static void main(String[] args) {
            if (args.length == 0 && !Kernels.warmUp(WarmKernels.LIMIT)) {
                throw new AssertionError(Kernels.describe());
            }
            try (var grid = new SpatialGrid2D(100, 100, 10, 100)) {
                for (int id = 0; id < 100; id++) {
                    grid.insert(id, id, 0);
                }
                grid.pack();
                int found = grid.newReader().queryRadius(50, 0, 20, new int[100]);
                if (found != 41 || Kernels.vectorized() != Kernels.describe().startsWith("vector: ")) {
                    throw new AssertionError(found + " hits with " + Kernels.describe());
                }
            }
            System.out.println(Kernels.describe());
        }
    }

    private static void assertChoice(String kernels, String reason, String choice) {
        assertTrue(choice.startsWith(kernels + ": ") && choice.contains(reason), choice);
    }

    private static void assertWarmUpIsAdvised(String reason, String choice) {
        assertChoice("scalar", "call Kernels.warmUp()", choice);
        assertChoice("scalar", reason, choice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -Doffgrid.vector=false                                    | offgrid.vector is false
            -Xint                                                     | the JIT is off
            -XX:-UseCompiler                                          | the JIT is off
            -XX:TieredStopAtLevel=1                                   | TieredStopAtLevel is 1
            -XX:TieredStopAtLevel=3                                   | TieredStopAtLevel is 3
            -XX:CompilationMode=quick-only                            | vector kernels need C2
            -XX:+UnlockExperimentalVMOptions -XX:-EnableVectorSupport | EnableVectorSupport is off
            -XX:MaxVectorSize=8                                       | vectors have 64 bits
            -XX:TieredStopAtLevel=3 --limit-modules=java.base         | add the module jdk.management
            -Dorg.graalvm.nativeimage.imagecode=runtime               | a native image
            """)
    void scalarKernelsServeWhereVectorsWouldNotCompile(String flags, String reason) throws Exception {
        Hardware.assumeVectorHardware();
        assertChoice("scalar", reason, Fork.run(Fork.VECTOR + " " + flags, Choice.class));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -XX:-EnableVectorReboxing                                           | EnableVectorReboxing
            -XX:-Inline                                                         | Inline
            -XX:-IncrementalInline                                              | IncrementalInline
            -XX:-InlineNatives                                                  | InlineNatives
            -XX:-InlineClassNatives                                             | InlineClassNatives
            -XX:DisableIntrinsic=_dsin,_VectorCompare                           | the intrinsic _VectorCompare
            -XX:DisableIntrinsic=_dsin -XX:DisableIntrinsic=_getClass           | the intrinsic _getClass
            -XX:ControlIntrinsic=+_dsin,-_VectorLoadOp                          | the intrinsic _VectorLoadOp
            """)
    void scalarKernelsServeWhereVectorsWouldStayBoxed(String flags, String cause) throws Exception {
        Hardware.assumeVectorHardware();
        assertChoice("scalar", ": " + cause + " is off", Fork.run(UNLOCKED + " " + flags, Choice.class));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-XX:-EnableVectorAggressiveReboxing -XX:-DoEscapeAnalysis -XX:-UseSuperWord",
                "-XX:DisableIntrinsic=_vectorizedMismatch -XX:ControlIntrinsic=-_VectorCompare,+_VectorCompare"
            })
    void vectorKernelsSettleUnderHarmlessFlags(String flags) throws Exception {
        Hardware.assumeVectorHardware();
        assertEquals("false true", Fork.run(UNLOCKED + " " + flags, Settling.class));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void scalarKernelsServeOnX86WithoutAvx2(int level) throws Exception {
        Hardware.assumeVectorHardware();
        assumeTrue(Hardware.IS_X86);
        assertChoice("scalar", "UseAVX is " + level, Fork.run(Fork.VECTOR + " -XX:UseAVX=" + level, Choice.class));
    }

    /** Prints whether the kernels settled with no time, and then with plenty. */
    static final class Settling {
        public static void main(String[] args) {
            System.out.println(Kernels.warmUp(Duration.ZERO) + " " + Kernels.warmUp(Duration.ofDays(1_000_000)));
        }
    }

    @Test
    void warmUpTellsWhetherItSettled() throws Exception {
        Hardware.assumeVectorHardware();
        assertEquals("false true", Fork.run(Fork.VECTOR, Settling.class));
        assertEquals("true true", Fork.run(Fork.VECTOR + " -Doffgrid.vector=false", Settling.class));
        assertThrows(IllegalArgumentException.class, () -> Kernels.warmUp(Duration.ofNanos(-1)));
    }

    /** Prints how a warm-up ends on a virtual thread: with nothing to count by, interrupted, and undisturbed. */
    static final class OnVirtualThread {
        public static void main(String[] args) throws InterruptedException {
            Thread.startVirtualThread(OnVirtualThread::warmUpThreeTimes).join();
        }

        private static void warmUpThreeTimes() {
            var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            threads.setThreadAllocatedMemoryEnabled(false);
            System.out.println(Kernels.warmUp(WarmKernels.LIMIT) + " " + Kernels.describe());
            threads.setThreadAllocatedMemoryEnabled(true);
            Thread.currentThread().interrupt();
            boolean isDone = Kernels.warmUp(WarmKernels.LIMIT);
            System.out.println(Thread.interrupted() + " " + (isDone == Kernels.vectorized()));
            System.out.println(Kernels.warmUp(WarmKernels.LIMIT) + " " + Kernels.describe());
        }
    }

    @Test
    void warmUpWorksOnAVirtualThread() throws Exception {
        Hardware.assumeVectorHardware();
        assertLinesMatch(
                List.of("false scalar: a warm-up cannot count allocations.*", "true true", "true vector: .*"),
                Fork.run(Fork.VECTOR, OnVirtualThread.class).lines().toList());
    }

    /** Takes on the identity of another platform before the library looks. */
    static final class Disguised {
        public static void main(String[] args) {
            System.setProperty(args[0], args[1]);
            System.out.println(Kernels.describe());
        }
    }

    @ParameterizedTest
    @CsvSource({"java.vm.name, Eclipse OpenJ9 VM", "java.vm.name, OpenJDK 64-Bit Zero VM", "os.arch, riscv64"})
    void scalarKernelsServeOnUntestedPlatforms(String property, String value) throws Exception {
        assertChoice("scalar", value, Fork.run(Fork.VECTOR, Disguised.class, property, value));
    }

    /** The JDK has the flag but not the compiler, so the top tier is kept from being asked for a compile. */
    @Test
    void scalarKernelsServeUnderGraal() throws Exception {
        assumeTrue(ModuleFinder.ofSystem().find("jdk.internal.vm.ci").isPresent(), "this JDK cannot host Graal");
        String flags = " -XX:+UnlockExperimentalVMOptions -XX:+UseJVMCICompiler -XX:TieredStopAtLevel=3";
        assertChoice("scalar", "the JIT is Graal", Fork.run(Fork.VECTOR + flags, Choice.class));
    }

    @Test
    void theDescriptionEndsWithTheVersionOfThePom() throws Exception {
        var pom = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(Path.of("pom.xml").toFile());
        String version = XPathFactory.newInstance().newXPath().evaluate("/project/version", pom);
        assertTrue(Kernels.describe().endsWith(" (OffGrid " + version + ")"), Kernels.describe());
    }

    @Test
    void withoutTheModuleTheReasonNamesTheFlag() throws Exception {
        assertChoice("scalar", "--add-modules jdk.incubator.vector", Fork.run("-server", Choice.class));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " -XX:-TieredCompilation", " -XX:+UnlockExperimentalVMOptions"})
    void withTheModuleAWarmUpIsAdvised(String flags) throws Exception {
        Hardware.assumeVectorHardware();
        assertWarmUpIsAdvised("C2", Fork.run(Fork.VECTOR + flags, Choice.class, "cold"));
    }

    @Test
    void vectorKernelsAreOfferedAtFourLanes() throws Exception {
        Hardware.assumeVectorHardware();
        assertWarmUpIsAdvised("128-bit", Fork.run(Fork.FOUR_LANES, Choice.class, "cold"));
    }

    @Test
    void theWidthIsThatOfTheKernelsAndNotOfTheProcessor() throws Exception {
        Hardware.assumeVectorHardware();
        assumeTrue(Hardware.IS_X86);
        assertWarmUpIsAdvised("256-bit", Fork.run(Fork.VECTOR, Choice.class, "cold"));
    }

    /** Prints the choice under a class loader that keeps something back. */
    static final class Hosted extends PluginLoader {
        private final String fault;

        Hosted(String fault) {
            this.fault = fault;
        }

        @Override
        public InputStream getResourceAsStream(String name) {
            return fault.equals("resources") ? null : super.getResourceAsStream(name);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith(fault)) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }

        public static void main(String[] args) throws IOException, ReflectiveOperationException {
            try (var loader = new Hosted(args[0])) {
                Class<?> kernels = loader.loadClass(Kernels.class.getName());
                System.out.println(kernels.getMethod("describe").invoke(null));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "com.sun.management, the JIT's settings cannot be read",
        "jdk.incubator.vector, the class loader hides the Vector API",
        "resources, call Kernels.warmUp()",
        "nothing, call Kernels.warmUp()"
    })
    void theJdkIsNotBlamedForTheClassLoader(String fault, String reason) throws Exception {
        Hardware.assumeVectorHardware();
        assertChoice("scalar", reason, Fork.run(Fork.VECTOR, Hosted.class, fault));
    }

    /** Runs on a JDK whose Vector API has lost a member. The last row is the control: the kernels do not use it. */
    @ParameterizedTest
    @CsvSource({
        "VectorMask, toLong, scalar",
        "FloatVector, fromMemorySegment, scalar",
        "VectorOperators, NE, scalar",
        "IntVector, SPECIES_PREFERRED, scalar",
        "FloatVector, pow, vector"
    })
    void aChangedApiIsFoundBeforeTheSwitch(String type, String member, String kernels, @TempDir Path patch)
            throws Exception {
        Hardware.assumeVectorHardware();
        writeWithout("jdk/incubator/vector/" + type + ".class", member, patch);
        List<String> command = Fork.command(Fork.VECTOR, Choice.class);
        command.add(1, "--patch-module=jdk.incubator.vector=" + patch);
        assertChoice(kernels, kernels.equals("scalar") ? member : "C2", Fork.run(command));
    }

    private static void writeWithout(String file, String member, Path patch) throws IOException {
        var original = ClassFile.of().parse(Path.of(URI.create("jrt:/jdk.incubator.vector/" + file)));
        var dropMember = ClassTransform.dropping(element -> (element instanceof MethodModel method
                        && method.methodName().equalsString(member))
                || (element instanceof FieldModel field && field.fieldName().equalsString(member)));
        Files.createDirectories(patch.resolve(file).getParent());
        Files.write(patch.resolve(file), ClassFile.of().transformClass(original, dropMember));
    }

    /** Another class that called the API would escape the warm-up, which links every call. */
    @Test
    void onlyTheCheckedClassesUseTheVectorApi() throws IOException {
        Set<String> users = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file).contains("import jdk.incubator.vector.")) {
                    users.add(file.getFileName().toString());
                }
            }
        }
        assertEquals(Set.of("VectorKernel.java", "VectorSupport.java"), users);
    }

    static final class RandomWorlds {
        public static void main(String[] args) {
            WarmKernels.require();
            DeterminismTest.checkRandomWorlds();
        }
    }

    @Test
    void theOrderIsTheSameWithoutAvx512() throws Exception {
        assumeTrue(Hardware.hasAvx512(), "the suite has run without it");
        assertEquals("", Fork.run(Fork.VECTOR + " -XX:UseAVX=2", RandomWorlds.class));
    }
}
