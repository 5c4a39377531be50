package io.offgrid.benchmarks;

import io.offgrid.benchmarks.Race.Contestant;
import io.offgrid.benchmarks.Race.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the races, and writes the tables of docs/benchmarks.md and the README's chart. */
public final class Report {
    private static final int WARM_UP_ROUNDS = 4;
    private static final String MEMORY = "memory";
    private static final Set<String> CHARTED = Set.of("points", "bodies", "3d", "searches", "features");

    private static final Set<String> TIMED_SINGLY = Set.of("resting", "server", "far", "latency");

    /** In a round, each contestant of a race has one turn. */
    private record Sampling(int passes, int warmUpMillis, int rounds, int millis) {}

    private static final Map<String, Sampling> SAMPLINGS = Map.of(
            "full",
            new Sampling(3, 500, 7, 30),
            "quick",
            new Sampling(1, 500, 7, 30),
            "smoke",
            new Sampling(1, 0, 1, 0));

    private Report() {}

    /** Takes a sampling, and "all" or sections between commas. */
    public static void main(String[] args) throws IOException {
        Sampling sampling = SAMPLINGS.get(args[0]);
        if (sampling == null) throw new IllegalArgumentException("report is " + args[0] + "; use full, quick or smoke");
        List<String> known = Stream.concat(Section.all().stream().map(Section::key), Stream.of(MEMORY))
                .toList();
        List<String> wanted = args[1].equals("all") ? known : List.of(args[1].split(",", -1));
        if (!known.containsAll(wanted)) {
            throw new IllegalArgumentException(
                    "sections is " + args[1] + "; use all or some of " + String.join(",", known));
        }
        List<Section> sections = Section.all().stream()
                .filter(each -> wanted.contains(each.key()))
                .toList();
        long start = System.nanoTime();
        String memory = wanted.contains(MEMORY) ? "## Memory\n\n" + Memory.table() : "";
        Path report = Files.createDirectories(Path.of("target")).resolve("report.md");
        // A pass covers every section in fresh JVMs, so no figure rests on one compilation or on one slow minute.
        for (int pass = 1; pass <= sampling.passes; pass++) {
            var text = new StringBuilder();
            for (Section section : sections) {
                run(section, sampling);
                text.append("## " + section.title() + "\n\n" + section.table().apply(section.races()) + "\n");
                section.races().forEach(race -> text.append(race.mismatch));
                long seconds = (System.nanoTime() - start) / 1_000_000_000;
                System.out.printf("pass %d of %d: %s done at %d s%n", pass, sampling.passes, section.key(), seconds);
            }
            Files.writeString(report, text + memory);
            List<Section> charted = sections.stream()
                    .filter(each -> CHARTED.contains(each.key()))
                    .toList();
            if (!charted.isEmpty()) Files.writeString(report.resolveSibling("speed.svg"), Chart.draw(charted));
        }
        System.out.println("\n" + Files.readString(report) + "\nWritten to " + report.toAbsolutePath());
        if (sections.stream().flatMap(each -> each.races().stream()).anyMatch(race -> !race.mismatch.isEmpty())) {
            throw new IllegalStateException("answers differ; the report says where");
        }
    }

    private static void run(Section section, Sampling sampling) throws IOException {
        // A 99th percentile needs hundreds of frames in a turn.
        int sampleMillis = TIMED_SINGLY.contains(section.key()) ? 5 * sampling.millis : sampling.millis;
        try (var rivals = new Fork(section, Jvm.RIVALS);
                var scalar = new Fork(section, Jvm.SCALAR);
                var vector = new Fork(section, Jvm.VECTOR)) {
            Map<Jvm, Fork> forks = Map.of(Jvm.RIVALS, rivals, Jvm.SCALAR, scalar, Jvm.VECTOR, vector);
            for (int index = 0; index < section.races().size(); index++) {
                Race race = section.races().get(index);
                for (int round = -WARM_UP_ROUNDS; round < sampling.rounds; round++) {
                    for (Contestant contestant : race.contestants) {
                        int millis = round < 0 ? sampling.warmUpMillis : sampleMillis;
                        Race.Turn turn = forks.get(contestant.jvm()).turn(index, race, contestant, millis);
                        if (round >= 0) contestant.turns().add(turn);
                    }
                }
            }
        }
    }
}
