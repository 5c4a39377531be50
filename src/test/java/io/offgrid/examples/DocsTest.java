package io.offgrid.examples;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.offgrid.Axis;
import io.offgrid.SpatialGrid2D;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.joml.Matrix4f;
import org.joml.Vector4f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the manual true: its samples and those in the Javadoc compile against the public API, and run. */
@Tag("once")
class DocsTest {
    private static final Path SOURCE = Path.of("src/main/java/io/offgrid");
    private static final Pattern FENCED = Pattern.compile("(?s)```java\n(.*?)```");
    private static final Pattern SNIPPET = Pattern.compile("(?s)\\{@snippet :\n(.*? \\* }\n) \\*(?:\n|/)");
    private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)]+)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
    private static final Pattern OUTPUT = Pattern.compile("(?s)```text\n(.*?)```");

    /** Pages whose Java blocks, in order, make one program, and whose text blocks are what it prints. */
    private static final List<Path> PROGRAMS = List.of(Path.of("README.md"), Path.of("docs/getting-started.md"));

    private static final String CLASS = """
            import com.badlogic.gdx.utils.IntArray;
            import io.offgrid.*;
            import java.util.*;
            import java.util.concurrent.*;
            import java.util.function.*;
            import java.util.stream.*;
            import org.joml.Matrix4f;

            public class Sample extends io.offgrid.examples.SampleScope {
                public Sample() {}

                @Override
                public void run() {
            SAMPLE
                }
            }
            """;

    private static List<Path> list(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    private static List<Path> pages() throws IOException {
        return Stream.concat(Stream.of(Path.of("README.md")), list(Path.of("docs"), ".md").stream())
                .toList();
    }

    private static List<String> find(Pattern pattern, Path file) throws IOException {
        return pattern.matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<String> anchors(Path page) throws IOException {
        return find(HEADING, page).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^a-z0-9 -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @TestFactory
    List<DynamicTest> everySampleCompilesAndRuns(@TempDir Path folder) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages()) {
            if (PROGRAMS.contains(page)) {
                tests.add(dynamicTest(page.toString(), () -> runAsProgram(page, folder)));
                continue;
            }
            for (String sample : find(FENCED, page)) {
                tests.add(dynamicTest(page.toString(), () -> compileAndRun(sample, folder)));
            }
        }
        int inPages = tests.size();
        for (Path source : list(SOURCE, ".java")) {
            for (String snippet : find(SNIPPET, source)) {
                // The snippet's own closing brace ends the block opened here.
                String sample = "{" + snippet.replaceAll("(?m)^ \\*", "");
                tests.add(dynamicTest(source.toString(), () -> compileAndRun(sample, folder)));
            }
        }
        assertTrue(inPages > 0 && tests.size() > inPages, "the patterns no longer find the samples");
        return tests;
    }

    /** Runs a page as its reader would: from source, in a new JVM, with no names but its own. */
    private static void runAsProgram(Path page, Path parent) throws Exception {
        Path folder = Files.createTempDirectory(parent, "program");
        Path source = Files.writeString(folder.resolve("Program.java"), String.join("\n", find(FENCED, page)));
        Path printed = folder.resolve("out.txt");
        Path errors = folder.resolve("err.txt");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        URL library = Axis.class.getProtectionDomain().getCodeSource().getLocation();
        String classPath = Path.of(library.toURI()).toString();
        Process process = new ProcessBuilder(java, "-cp", classPath, source.toString())
                .redirectOutput(printed.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertTrue(process.waitFor(2, TimeUnit.MINUTES), page + " did not finish");
        } finally {
            process.destroyForcibly();
        }
        assertEquals(0, process.exitValue(), Files.readString(errors));
        assertEquals(String.join("", find(OUTPUT, page)).lines().toList(), Files.readAllLines(printed));
    }

    private static void compileAndRun(String sample, Path parent) throws Exception {
        compileAndUse(sample, parent, scope -> assertDoesNotThrow(scope::run, sample));
    }

    /** Gives a test the first sample under a heading of the recipes, ready to run. */
    static void withRecipe(String heading, Path parent, Consumer<SampleScope> test) throws Exception {
        withSample("docs/recipes.md", heading, parent, test);
    }

    private static void withSample(String file, String heading, Path parent, Consumer<SampleScope> test)
            throws Exception {
        String page = Files.readString(Path.of(file));
        var sample = FENCED.matcher(page);
        assertTrue(sample.find(page.indexOf("## " + heading + "\n")), heading);
        compileAndUse(sample.group(1), parent, test);
    }

    private static void compileAndUse(String sample, Path parent, Consumer<SampleScope> use) throws Exception {
        Path folder = Files.createTempDirectory(parent, "sample");
        Path file = Files.writeString(folder.resolve("Sample.java"), CLASS.replace("SAMPLE", sample));
        var errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-Xlint:all,-path", "-Werror", "-proc:none", file.toString());
        assertEquals(0, status, sample + errors.toString(StandardCharsets.UTF_8));
        try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, DocsTest.class.getClassLoader());
                var scope = (SampleScope)
                        loader.loadClass("Sample").getConstructor().newInstance()) {
            use.accept(scope);
        }
    }

    /** Stands the player at the origin on a floor that is 1 thick, in an otherwise empty grid. */
    private static void standOnFloor(SampleScope scope, int layers) {
        scope.grid.close();
        scope.grid = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                .capacity(8)
                .cellSize(16)
                .bodies()
                .build();
        scope.reader = scope.grid.newReader();
        scope.grid.insertBox(1, -50, -1, 5000, 0);
        scope.grid.setLayers(1, layers);
        scope.x[scope.player] = 0;
        scope.y[scope.player] = 8;
    }

    @Test
    void theWalkingSampleClimbsAStepAndJumpsAWall(@TempDir Path folder) throws Exception {
        withSample("docs/movers.md", "A walking character", folder, scope -> {
            for (int height = 1; height <= 7; height++) {
                standOnFloor(scope, 1);
                scope.grid.insertBox(2, 21, 0, 5000, height);
                scope.play(200, null);
                assertEquals(height <= 5 ? 400 : 17, scope.x[scope.player], 1e-2f);
                assertEquals(height <= 5 ? 8 + height : 8, scope.y[scope.player], 1e-4f);
            }
            scope.health[scope.player] = 1;
            scope.play(200, frame -> scope.jumpPressed = frame == 5);
            assertEquals(15, scope.y[scope.player], 1e-4f);
            assertEquals(1, scope.health[scope.player]);
        });
    }

    @Test
    void theCastSampleReportsWhatIsAhead(@TempDir Path folder) throws Exception {
        withSample("docs/movers.md", "Casts", folder, scope -> {
            for (int gap = 0; gap < 60; gap++) {
                standOnFloor(scope, 1);
                scope.grid.insertBox(2, scope.playerX + 2.5f + gap, 0, 600, 600);
                scope.hitX = Float.NaN;
                scope.run();
                assertEquals(gap < 30 ? scope.playerX + 0.5f + gap : Float.NaN, scope.hitX, 1e-3f);
            }
        });
    }

    @Test
    void thePlatformSampleCarriesItsRider(@TempDir Path folder) throws Exception {
        withSample("docs/movers.md", "Moving platforms", folder, scope -> {
            standOnFloor(scope, 1);
            scope.grid.remove(1);
            scope.grid.insertBox(7, -20, -4, 20, 0);
            scope.play(500, frame -> {
                assertEquals(2 * frame, scope.x[scope.player], 1e-2f);
                assertEquals(8 - frame, scope.y[scope.player], 1e-2f);
            });
        });
    }

    @Test
    void theDropSampleFallsThroughOneLedgeAtEachPress(@TempDir Path folder) throws Exception {
        withSample("docs/movers.md", "One-way ledges", folder, scope -> {
            standOnFloor(scope, 8);
            scope.grid.insertBox(2, -50, -21, 50, -20);
            scope.grid.setLayers(2, 8);
            scope.grid.insertBox(3, -50, -41, 50, -40);
            scope.grid.setLayers(3, 1);
            scope.play(199, frame -> {
                scope.downPressed = frame % 50 == 49;
                if (scope.downPressed) {
                    assertEquals(8 - 20 * Math.min(frame / 50, 2), scope.y[scope.player], 1e-4f);
                }
            });
        });
    }

    @Test
    void theClippingSampleLosesItsFallOnTheFloor(@TempDir Path folder) throws Exception {
        withSample("docs/movers.md", "Clipping a velocity", folder, scope -> {
            standOnFloor(scope, 1);
            scope.grid.moveBox(1, -50, -1, 50, 0);
            scope.y[scope.player] = 20;
            scope.play(200, null);
            assertEquals(400, scope.x[scope.player], 1e-2f);
            assertEquals(8, scope.y[scope.player], 1e-2f, "past the end of the floor, nothing pulls it down");
        });
    }

    @Test
    void theJomlSampleSeesWhatItsCameraDoes(@TempDir Path folder) throws Exception {
        var camera = new Matrix4f().perspective(1, 16 / 9f, 0.01f, 1e6f).lookAt(0, 20, 0, 400, 0, 300, 0, 1, 0);
        assertTrue(
                Float.isNaN(camera.frustumPlane(5, new Vector4f()).x), "the far plane is too far for JOML's own call");
        withSample("docs/movers.md", "A JOML camera", folder, scope -> {
            scope.run();
            assertTrue(scope.chased.cardinality() > 100 && scope.chased.cardinality() < scope.count);
            for (int id = 0; id < scope.count; id++) {
                assertEquals(camera.testPoint(scope.x[id], scope.height[id], scope.z[id]), scope.chased.get(id));
            }
        });
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        for (Path page : pages()) {
            for (String target : find(LINK, page)) {
                String[] parts = target.split("#", -1);
                Path file = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                assertTrue(
                        Files.exists(file)
                                && (parts.length == 1 || anchors(file).contains(parts[1])),
                        page + " links to " + target);
            }
        }
    }
}
