package io.offgrid.benchmarks;

import static io.offgrid.benchmarks.Measurements.Case.scalar;
import static io.offgrid.benchmarks.Measurements.Case.vector;

import io.offgrid.benchmarks.Measurements.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jol.info.GraphLayout;

/** Measures and writes the tables of docs/benchmarks.md and their chart. Takes "full", "quick" or section names. */
public final class Report {
    private static final String MAIN = "U2(100k)";
    private static final String PLAIN = "plain grid";
    private static final List<String> SECTIONS = List.of(
            "frames", "peers", "boxes", "nearest", "small", "mixed", "scaling", "shapes", "updates", "memory",
            "latency");
    private static final List<String> PEERS = List.of(
            PLAIN, "HashMap grid", "JTS STRtree", "JTS HPRtree", "TinSpin kd-tree", "TinSpin quadtree", "PH-tree");

    private final boolean quick;
    private final Measurements results;
    private final Markdown text = new Markdown();

    private Report(boolean quick) {
        this.quick = quick;
        results = new Measurements(quick);
    }

    public static void main(String[] args) throws Exception {
        var report = new Report(args[0].equals("quick"));
        List<String> sections = switch (args[0]) {
            case "full" -> SECTIONS;
            case "quick" -> List.of("frames", "peers", "boxes", "nearest");
            default -> List.of(args[0].split(",", -1));
        };
        if (!SECTIONS.containsAll(sections)) {
            throw new IllegalArgumentException(
                    "report is " + args[0] + "; use full, quick or some of " + String.join(",", SECTIONS));
        }
        for (String section : sections) {
            report.run(section);
            Files.writeString(Path.of("target", "report.md"), report.text.toString());
        }
        System.out.println(
                report.text + "\nWritten to " + Path.of("target", "report.md").toAbsolutePath());
    }

    private void run(String section) throws Exception {
        switch (section) {
            case "frames" -> frames();
            case "peers" -> peers();
            case "boxes" -> boxes();
            case "nearest" -> nearest();
            case "small" -> small();
            case "mixed" -> mixed();
            case "scaling" -> scaling();
            case "shapes" -> shapes();
            case "updates" -> updates();
            case "memory" -> memory();
            default -> latency();
        }
    }

    private void table(String title, int forks, Rows rows, List<String> workloads, Function<Case, String> cell)
            throws RunnerException {
        List<String> available = workloads.stream().filter(Points::isAvailable).toList();
        for (String workload : available) {
            results.run(forks, rows.on(workload));
        }
        text.heading(title, available);
        rows.cases.forEach((label, row) ->
                text.row(label, available.stream().map(row).map(cell).toList()));
    }

    private static String format(String pattern, Object value) {
        return String.format(Locale.ROOT, pattern, value);
    }

    private String perEntity(Case each) {
        int entities =
                each.workload().contains("(") ? Points.size(each.workload()) : Points.named(each.workload()).count;
        return format("%,.0f", results.nanos(each) / entities);
    }

    private double speed(Case each) {
        return results.nanos(scalar(each.workload(), PLAIN)) / results.nanos(each);
    }

    private void frames() throws RunnerException {
        var rows = new Rows()
                .named(List.of(PLAIN, PLAIN + ", branch-free"))
                .offGrid("chains", "queries", "queries, unbounded", "sweep", "pairs");
        List<String> workloads = quick ? List.of(MAIN) : List.of("U2(10k)", MAIN, "U3(100k)", "zip codes");
        table(
                "Speed relative to the plain grid (ns per entity)",
                3,
                rows,
                workloads,
                each -> format("%.2f", speed(each)) + " (" + perEntity(each) + ")");
    }

    private void peers() throws RunnerException, IOException {
        var rows = new Rows().named(PEERS).offGrid("queries", "sweep");
        results.run(3, rows.on(MAIN));
        table(
                "Points, ns per entity",
                1,
                rows,
                quick ? List.of(MAIN) : List.of("U2(1k)", "U2(10k)", MAIN, "U2(1M)"),
                this::perEntity);
        table(
                "Garbage, bytes per entity and frame",
                1,
                rows,
                List.of(MAIN),
                each -> format("%,.0f", results.bytes(each) / Points.size(MAIN)));
        Map<String, Double> speeds = new LinkedHashMap<>();
        rows.cases.forEach((label, row) -> speeds.put(label, speed(row.apply(MAIN))));
        Files.writeString(
                Path.of("target", "speed.svg"),
                Chart.draw(
                        "Every neighbor of 100,000 points in 2D",
                        "Frame speed relative to a plain int[] grid, on one thread; longer is faster",
                        speeds));
    }

    private void boxes() throws RunnerException {
        var rows = new Rows().named(List.of("dyn4j", "JBox2D", "OffGrid"));
        results.run(3, rows.on("boxes(10k)"));
        table(
                "Moving boxes, ns per box",
                1,
                rows,
                quick ? List.of("boxes(10k)") : List.of("boxes(1k)", "boxes(10k)", "boxes(100k)", "boxes(1M)"),
                this::perEntity);
    }

    private void nearest() throws RunnerException {
        var rows = new Rows()
                .named(List.of("TinSpin kd-tree 8-nearest", "TinSpin quadtree 8-nearest", "PH-tree 8-nearest"))
                .offGrid("8-nearest");
        table("Nearest, ns per query", 2, rows, List.of(MAIN), this::perEntity);
    }

    private void small() throws RunnerException {
        table(
                "Small worlds, ns per entity",
                1,
                new Rows().named(List.of("plain scan", PLAIN)).offGrid("queries", "sweep"),
                List.of("U2(10)", "U2(30)", "U2(100)", "U2(300)", "U2(1k)"),
                this::perEntity);
    }

    private void mixed() throws RunnerException {
        List<Case> cases = new ArrayList<>(new Rows()
                .offGrid("chains", "queries", "queries, unbounded", "sweep")
                .on(MAIN));
        cases.addAll(new Rows().offGrid("sweep").on("U3(100k)"));
        results.run(
                3, cases.stream().flatMap(each -> Stream.of(each, each.mixed())).toList());
        text.heading("After every kind of grid has run in the JVM, ns per entity", List.of("alone", "after", "change"));
        for (Case each : cases) {
            text.row(
                    each.workload() + " " + each.contestant() + (each.vector() ? ", vector" : ", scalar"),
                    List.of(
                            perEntity(each),
                            perEntity(each.mixed()),
                            format("%+.0f%%", 100 * (results.nanos(each.mixed()) / results.nanos(each) - 1))));
        }
    }

    private void scaling() throws RunnerException {
        table(
                "Size and threads, ns per entity",
                3,
                new Rows().offGrid("sweep", "sweep, 2 threads", "stored lists"),
                List.of(MAIN, "U2(1M)", "U3(100k)", "U3(1M)"),
                this::perEntity);
    }

    private void shapes() throws RunnerException {
        text.heading(
                "Uneven worlds on unbounded axes, ns per entity",
                List.of("hits per entity", "HashMap grid", "queries, vector", "sweep, vector"));
        for (String workload : List.of(
                MAIN,
                "zip codes",
                "clump",
                "milk scan",
                "line along x",
                "line along y",
                "line along z",
                "flat 3D world",
                "lattice",
                "islands")) {
            if (Points.isAvailable(workload)) {
                List<Case> cases = List.of(
                        scalar(workload, "HashMap grid"),
                        vector(workload, "queries, unbounded"),
                        vector(workload, "sweep, unbounded"));
                results.run(1, cases);
                String hits = format("%.0f", (double) results.hits(workload) / Points.named(workload).count);
                text.row(
                        workload,
                        Stream.concat(Stream.of(hits), cases.stream().map(this::perEntity))
                                .toList());
            }
        }
    }

    private void updates() throws RunnerException {
        var rows = new Rows()
                .named(List.of(
                        "rebuild", "move all", "move 5%", "clear and insert 100, unbounded", "plain scan, one query"));
        table(
                "Updates alone, microseconds per frame",
                1,
                rows,
                List.of(MAIN, "U2(1M)"),
                each -> format("%,.1f", results.nanos(each) / 1000));
    }

    private void memory() {
        text.heading("Memory", List.of("heap, KB", "native, KB", "bytes per point"));
        PEERS.forEach(peer -> memoryRow(MAIN, peer, peer));
        for (String workload : List.of(MAIN, "U2(1M)", "U3(100k)")) {
            memoryRow(workload, "OffGrid", "queries");
        }
        memoryRow(MAIN, "OffGrid, unbounded", "queries, unbounded");
    }

    private void memoryRow(String workload, String label, String name) {
        Points points = Points.named(workload);
        try (Contestant contestant = Contestant.create(points, name)) {
            contestant.frame();
            long callers =
                    GraphLayout.parseInstance(points, new int[Points.MAX_HITS]).totalSize();
            long heap = GraphLayout.parseInstance(contestant).totalSize() - callers;
            text.row(
                    label + ", " + workload,
                    List.of(
                            format("%,d", heap / 1000),
                            format("%,d", contestant.nativeBytes() / 1000),
                            format("%.1f", (double) (heap + contestant.nativeBytes()) / points.count)));
        }
    }

    private void latency() throws IOException, InterruptedException {
        text.heading(
                "Latency over 10,000 frames of U2(10k)",
                List.of("p50, ms", "p99", "p99.9", "max", "GCs", "steady after, s"));
        for (var row : new Rows()
                .named(List.of(PLAIN, "HashMap grid", "JTS HPRtree"))
                .offGrid("queries", "sweep")
                .cases
                .entrySet()) {
            Case each = row.getValue().apply("U2(10k)");
            List<String> cells = Latency.measure(each, 10_000);
            results.checkHits(each, Long.parseLong(cells.getLast()));
            text.row(row.getKey(), cells.subList(0, cells.size() - 1));
        }
    }
}
