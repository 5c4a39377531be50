package io.offgrid.benchmarks;

import io.offgrid.Kernels;
import io.offgrid.benchmarks.Measurements.Case;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Times every frame of a case in a fresh JVM, from a cold start. */
final class Latency {
    private static final int COLD_FRAMES = 500;
    private static final int STEADY_WINDOW = 10;
    private static final double STEADY_MARGIN = 1.25;

    private Latency() {}

    /** The cells of a table row: four percentiles, collections and the time to steady state, and then the hit count. */
    static List<String> measure(Case each, int frames) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(each.jvmFlags("1g"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Latency.class.getName()));
        command.addAll(List.of(each.workload(), each.contestant(), String.valueOf(frames)));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(output);
        }
        return List.of(output.lines().toList().getLast().split(" ", -1));
    }

    public static void main(String[] args) {
        Points points = Points.named(args[0]);
        double[] millis = new double[COLD_FRAMES + Integer.parseInt(args[2])];
        long start = System.nanoTime();
        Kernels.warmUp();
        try (Contestant contestant = Contestant.create(points, args[1])) {
            double untilSteady = (System.nanoTime() - start) / 1e6;
            long hits = 0;
            long collectionsBefore = collections();
            for (int frame = 0; frame < millis.length; frame++) {
                collectionsBefore = frame == COLD_FRAMES ? collections() : collectionsBefore;
                long before = System.nanoTime();
                hits = contestant.frame();
                millis[frame] = (System.nanoTime() - before) / 1e6;
            }
            long collections = collections() - collectionsBefore;
            double[] warm = Arrays.stream(millis).skip(COLD_FRAMES).sorted().toArray();
            double median = percentile(warm, 0.5);
            for (int frame = 0; !isSteady(millis, frame, median); frame++) {
                untilSteady += millis[frame];
            }
            System.out.printf(
                    Locale.ROOT,
                    "%.2f %.2f %.2f %.2f %d %.1f %d%n",
                    median,
                    percentile(warm, 0.99),
                    percentile(warm, 0.999),
                    percentile(warm, 1),
                    collections,
                    untilSteady / 1000,
                    hits);
        }
    }

    private static boolean isSteady(double[] millis, int frame, double median) {
        return frame + STEADY_WINDOW > millis.length
                || Arrays.stream(millis, frame, frame + STEADY_WINDOW).allMatch(time -> time <= STEADY_MARGIN * median);
    }

    private static double percentile(double[] sorted, double share) {
        return sorted[(int) Math.ceil(share * sorted.length) - 1];
    }

    private static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }
}
