package io.offgrid.benchmarks;

import io.offgrid.Kernels;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The time of one frame. {@link Report} chooses the parameters. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class FrameBenchmark {
    /** Carries the first frame's count out of the fork, to be compared across contestants. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Check {
        public long hits;
    }

    @Param("U2(100k)")
    public String workload;

    @Param({"plain grid", "queries", "sweep"})
    public String contestant;

    @Param("false")
    public boolean afterEveryKindOfGrid;

    private Contestant running;
    private long firstHits;

    @Setup
    public void setUp() {
        Kernels.warmUp();
        if (afterEveryKindOfGrid) {
            EveryKindOfGrid.run();
        }
        running = Contestant.create(workload, contestant);
        firstHits = running.frame();
    }

    @Benchmark
    public long frame(Check check) {
        check.hits = firstHits;
        return running.frame();
    }

    @TearDown
    public void tearDown() {
        running.close();
    }
}
