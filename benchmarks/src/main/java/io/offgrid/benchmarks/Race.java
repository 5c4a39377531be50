package io.offgrid.benchmarks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Several ways through the same frames of one world, and what was measured of each. */
final class Race {
    /** Rivals have a JVM of their own, so that neither side's code shapes the other's profiles or heap. */
    enum Jvm {
        RIVALS,
        SCALAR,
        VECTOR
    }

    record Contestant(String name, boolean isRival, Jvm jvm, Function<World, Frame> setUp, List<Turn> turns) {}

    /** Times are in nanoseconds per frame, and garbage in bytes per frame. */
    record Turn(int entities, double mean, double median, double p99, double worst, double garbage) {}

    final String name;
    final Supplier<World> world;
    final List<Contestant> contestants = new ArrayList<>();

    /** The first wrong answer, or empty. */
    String mismatch = "";

    private final Map<Integer, Double> checksums = new HashMap<>();
    private double tolerance;

    Race(String name, Supplier<World> world) {
        this.name = name;
        this.world = world;
    }

    Race rival(String label, Function<World, Frame> setUp) {
        return add(label, true, Jvm.RIVALS, setUp);
    }

    /** Hand-written code on top of OffGrid's simpler queries. It gets the vector kernels. */
    Race rivalOnOffGrid(String label, Function<World, Frame> setUp) {
        return add(label, true, Jvm.VECTOR, setUp);
    }

    Race offGrid(Function<World, Frame> setUp) {
        return offGrid("OffGrid", setUp);
    }

    Race offGrid(String label, Function<World, Frame> setUp) {
        return add(label + ", scalar", false, Jvm.SCALAR, setUp).add(label + ", vector", false, Jvm.VECTOR, setUp);
    }

    /** For checksums that are sums of floats, whose rounding depends on their order. Others must be equal. */
    Race rounded() {
        return within(1e-5);
    }

    /** Lets the checksums differ by a share of their size. */
    Race within(double share) {
        tolerance = share;
        return this;
    }

    private Race add(String label, boolean isRival, Jvm jvm, Function<World, Frame> setUp) {
        contestants.add(new Contestant(label, isRival, jvm, setUp, new ArrayList<>()));
        return this;
    }

    /** Compares a frame's checksum with that of whoever ran the frame first. */
    void check(Contestant contestant, int frame, double checksum) {
        double expected = checksums.computeIfAbsent(frame, first -> checksum);
        if (mismatch.isEmpty() && !(Math.abs(checksum - expected) <= tolerance * Math.abs(expected))) {
            mismatch = "ANSWERS DIFFER in %s, frame %d: %s gave %s, and an earlier run %s\n\n"
                    .formatted(name, frame, contestant.name, checksum, expected);
        }
    }

    Contestant fastestRival() {
        return contestants.stream()
                .filter(Contestant::isRival)
                .min(Comparator.comparingDouble(rival -> nanos(rival).median()))
                .orElseThrow();
    }

    /** Per entity and frame. */
    static Spread nanos(Contestant contestant) {
        return Spread.of(contestant.turns.stream().mapToDouble(turn -> turn.mean / turn.entities));
    }

    /** How many times as fast as the fastest rival OffGrid ran, round by round. */
    Spread speed(Jvm kernels) {
        List<Turn> theirs = fastestRival().turns;
        List<Turn> ours = contestants.stream()
                .filter(each -> !each.isRival && each.jvm == kernels)
                .findFirst()
                .orElseThrow()
                .turns;
        return Spread.of(IntStream.range(0, ours.size()).mapToDouble(i -> theirs.get(i).mean / ours.get(i).mean));
    }
}
