package io.offgrid.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.SpatialGrid;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Reads the compiled engine with jdeps. A nested class counts as the class around it. */
@Tag("once")
class LayersTest {
    private static final String ENGINE = "io.offgrid.internal.";

    /**
     * What each package may use besides itself. None may use the public package, and no reader may use sort or write.
     */
    private static final Map<String, Set<String>> ALLOWED = Map.of(
            "base",
            Set.of(),
            "geometry",
            Set.of("base"),
            "store",
            Set.of("base", "geometry"),
            "sort",
            Set.of("base", "geometry", "store"),
            "write",
            Set.of("base", "geometry", "store", "sort"),
            "kernel",
            Set.of("base", "geometry", "store"),
            "scan",
            Set.of("base", "geometry", "store", "kernel"),
            "query",
            Set.of("base", "geometry", "store", "kernel", "scan"),
            "slide",
            Set.of("base", "geometry", "store", "kernel", "scan", "query"),
            "cursor",
            Set.of("base", "geometry", "store", "kernel", "scan"));

    private static final Pattern EDGE = Pattern.compile("(io\\.offgrid\\.internal\\.[\\w.]+)\\S* +-> +([\\w.]+)");

    /** For each class of the engine, the other classes of this library that it names. */
    private static final Map<String, Set<String>> USES = new TreeMap<>();

    @BeforeAll
    static void runJdeps() throws URISyntaxException {
        Path classes = Path.of(SpatialGrid.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        var output = new StringWriter();
        var writer = new PrintWriter(output);
        int status = ToolProvider.findFirst("jdeps")
                .orElseThrow()
                .run(writer, writer, "-verbose:class", "-filter:none", classes.toString());
        assertEquals(0, status, output::toString);
        EDGE.matcher(output.toString()).results().forEach(edge -> {
            Set<String> used = USES.computeIfAbsent(edge.group(1), user -> new TreeSet<>());
            if (edge.group(2).startsWith("io.offgrid.") && !edge.group(2).equals(edge.group(1))) {
                used.add(edge.group(2));
            }
        });
        assertTrue(USES.values().stream().anyMatch(used -> !used.isEmpty()), output::toString);
    }

    private static String layerOf(String className) {
        return className.substring(0, className.lastIndexOf('.')).replace(ENGINE, "");
    }

    @Test
    void everyPackageHasALayerAndSaysWhatItIsFor() {
        assertEquals(
                ALLOWED.keySet(),
                USES.keySet().stream().map(LayersTest::layerOf).collect(Collectors.toSet()));
        for (String layer : ALLOWED.keySet()) {
            assertTrue(Files.exists(Path.of("src/main/java/io/offgrid/internal", layer, "package-info.java")), layer);
        }
    }

    @Test
    void aPackageUsesOnlyTheLayersBelowIt() {
        List<String> upward = new ArrayList<>();
        USES.forEach((user, used) -> used.stream()
                .filter(name -> !layerOf(name).equals(layerOf(user)))
                .filter(name -> !ALLOWED.getOrDefault(layerOf(user), Set.of()).contains(layerOf(name)))
                .forEach(name -> upward.add(user + " -> " + name)));
        assertEquals(List.of(), upward);
    }

    @Test
    void noClassIsOnACycle() {
        assertEquals(
                List.of(),
                USES.keySet().stream().filter(LayersTest::reachesItself).toList());
    }

    private static boolean reachesItself(String start) {
        Set<String> reached = new HashSet<>();
        var open = new ArrayDeque<>(USES.get(start));
        while (!open.isEmpty()) {
            String name = open.pop();
            if (reached.add(name)) {
                open.addAll(USES.getOrDefault(name, Set.of()));
            }
        }
        return reached.contains(start);
    }
}
