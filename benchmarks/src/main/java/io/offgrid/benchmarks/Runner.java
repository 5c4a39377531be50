package io.offgrid.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.ThreadMXBean;
import io.offgrid.Kernels;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;

/**
 * Times one contestant inside a {@link Fork}. An order is a line of race, contestant and milliseconds. The reply is the
 * fields of a {@link Race.Turn}, and then the number and checksum of each frame that ran.
 */
final class Runner {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** The world repeats after one period, and what a frame remembers of earlier ones repeats after the second. */
    private static final int DISTINCT_FRAMES = 2 * World.PERIOD;

    private final World world;
    private final Frame frame;
    private final long[] latest = new long[4096];
    private final double[] checksums = new double[DISTINCT_FRAMES];
    private int next;

    private Runner(World world, Race.Contestant contestant) {
        this.world = world;
        world.moveTo(0);
        frame = contestant.setUp().apply(world);
    }

    public static void main(String[] args) throws IOException {
        Kernels.warmUp(Duration.ofMinutes(1));
        if (args[1].equals(Race.Jvm.VECTOR.name()) && !Kernels.vectorized()) {
            System.err.println("The vector figures are scalar too, because this JVM has " + Kernels.describe());
        }

        List<Race> races = Section.all().stream()
                .filter(each -> each.key().equals(args[0]))
                .findFirst()
                .orElseThrow()
                .races();
        var orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Map<Integer, Runner> runners = new HashMap<>();
        World world = null;
        int current = -1;
        for (String line; (line = orders.readLine()) != null; ) {
            int[] order = Arrays.stream(line.split(" ", -1))
                    .mapToInt(Integer::parseInt)
                    .toArray();
            Race race = races.get(order[0]);
            if (order[0] != current) {
                current = order[0];
                runners.clear();
                world = race.world.get();
            }
            if (!runners.containsKey(order[1]))
                runners.put(order[1], new Runner(world, race.contestants.get(order[1])));
            System.out.println(runners.get(order[1]).turn(order[2] * 1_000_000L));
        }
    }

    /** Moving the world is not timed. */
    private String turn(long nanos) {
        boolean[] hasRun = new boolean[DISTINCT_FRAMES];
        long total = 0, worst = 0, allocated = THREADS.getCurrentThreadAllocatedBytes();
        int frames = 0;
        for (long end = System.nanoTime() + nanos, now = 0; frames == 0 || now < end; frames++) {
            world.moveTo(next);
            long start = System.nanoTime();
            checksums[next] = frame.run();
            now = System.nanoTime();
            hasRun[next] = true;
            latest[frames % latest.length] = now - start;
            total += now - start;
            worst = Math.max(worst, now - start);
            next = next + 1 < DISTINCT_FRAMES ? next + 1 : World.PERIOD;
        }
        double garbage = (double) (THREADS.getCurrentThreadAllocatedBytes() - allocated) / frames;
        int kept = Math.min(frames, latest.length);
        Arrays.sort(latest, 0, kept);
        var reply = new StringJoiner(" ");
        DoubleStream.of(
                        world.count,
                        (double) total / frames,
                        (double) latest[kept / 2],
                        (double) latest[kept * 99 / 100],
                        (double) worst,
                        garbage)
                .forEach(value -> reply.add(Double.toString(value)));
        for (int number = 0; number < DISTINCT_FRAMES; number++) {
            if (hasRun[number]) reply.add(number + " " + checksums[number]);
        }
        return reply.toString();
    }
}
