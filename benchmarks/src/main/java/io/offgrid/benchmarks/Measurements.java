package io.offgrid.benchmarks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs cases in JMH forks and keeps the best iteration of each, since a shared machine only ever adds time. A table's
 * cases take turns, fork by fork, so that a slow spell does not fall on one of them.
 */
final class Measurements {
    record Case(String workload, String contestant, boolean vector, boolean afterEveryKindOfGrid) {
        static Case scalar(String workload, String contestant) {
            return new Case(workload, contestant, false, false);
        }

        static Case vector(String workload, String contestant) {
            return new Case(workload, contestant, true, false);
        }

        /** The flags of the JVM that runs this case, with any that the user adds in {@code -Dflags}. */
        List<String> jvmFlags(String heap) {
            List<String> flags = new ArrayList<>(List.of(
                    "-Xms" + heap,
                    "-Xmx" + heap,
                    "-XX:+UseG1GC",
                    "--sun-misc-unsafe-memory-access=allow", // JMH uses it
                    "-Doffgrid.data=" + Points.DATA));
            if (vector) {
                flags.add("--add-modules=jdk.incubator.vector");
            }
            flags.addAll(List.of(System.getProperty("flags", "").split(" ", -1)));
            flags.removeIf(String::isEmpty);
            return flags;
        }

        boolean isPeer() {
            return contestant.matches("(HashMap|JTS|TinSpin|PH|dyn4j|JBox2D).*");
        }

        Case mixed() {
            return new Case(workload, contestant, vector, true);
        }
    }

    private final boolean quick;
    private final Map<Case, Double> nanos = new HashMap<>();
    private final Map<Case, Double> bytes = new HashMap<>();
    private final Map<Case, Integer> forks = new HashMap<>();
    private final Map<String, Long> hitsByJob = new HashMap<>();

    Measurements(boolean quick) {
        this.quick = quick;
    }

    /** Brings each case up to this many forks, or to one in quick mode. */
    void run(int wantedForks, List<Case> cases) throws RunnerException {
        for (int fork = 1; fork <= (quick ? 1 : wantedForks); fork++) {
            for (Case each : cases) {
                if (forks.getOrDefault(each, 0) < fork) {
                    runFork(each);
                    forks.put(each, fork);
                }
            }
        }
    }

    double nanos(Case measured) {
        return nanos.get(measured);
    }

    double bytes(Case measured) {
        return bytes.get(measured);
    }

    long hits(String workload) {
        return hitsByJob.get(workload);
    }

    /** An iteration is at least one frame, so slow frames get fewer. */
    private static int iterations(Case each) {
        if (each.workload.contains("1M")) {
            return each.isPeer() ? 2 : 16;
        }
        return each.isPeer() && each.workload.contains("100k") ? 8 : 40;
    }

    private void runFork(Case each) throws RunnerException {
        // A peer's frame at a million takes many seconds, and the one in the set-up has already warmed it up.
        int warmUps = each.isPeer() && each.workload.contains("1M") ? 0 : 3;
        var options = new OptionsBuilder()
                .include(FrameBenchmark.class.getName())
                .param("workload", each.workload)
                .param("contestant", each.contestant)
                .param("afterEveryKindOfGrid", String.valueOf(each.afterEveryKindOfGrid))
                .jvmArgs(each.jvmFlags("4g").toArray(String[]::new))
                .forks(1)
                .warmupIterations(warmUps)
                .warmupTime(TimeValue.milliseconds(400))
                .measurementIterations(iterations(each))
                .measurementTime(TimeValue.milliseconds(30))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        for (IterationResult result :
                new Runner(options).runSingle().getAggregatedResult().getIterationResults()) {
            nanos.merge(each, result.getPrimaryResult().getScore(), Math::min);
            bytes.merge(
                    each, result.getSecondaryResults().get("gc.alloc.rate.norm").getScore(), Math::min);
            checkHits(each, (long) result.getSecondaryResults().get("hits").getScore());
        }
        System.out.printf(
                "%s, %s%s%s: %.3f ms%n",
                each.workload,
                each.contestant,
                each.vector ? ", vector" : "",
                each.afterEveryKindOfGrid ? ", mixed" : "",
                nanos(each) / 1e6);
    }

    void checkHits(Case each, long hits) {
        if (each.contestant.matches("rebuild|move.*|clear.*|.*one query")) {
            return; // these frames do not find every neighbor
        }
        long expected = hitsByJob.computeIfAbsent(
                each.workload + (each.contestant.endsWith("nearest") ? " nearest" : ""), job -> hits);
        if (hits != expected) {
            throw new IllegalStateException(each + " counted " + hits + " hits, and an earlier contestant " + expected);
        }
    }
}
