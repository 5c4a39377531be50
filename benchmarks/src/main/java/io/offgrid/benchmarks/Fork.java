package io.offgrid.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.offgrid.benchmarks.Race.Contestant;
import io.offgrid.benchmarks.Race.Jvm;
import io.offgrid.benchmarks.Race.Turn;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A JVM that runs a {@link Runner}, and is idle except when asked for a turn. */
final class Fork implements AutoCloseable {
    private final Process process;
    private final Writer orders;
    private final BufferedReader replies;

    Fork(Section section, Jvm jvm) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-cp", System.getProperty("java.class.path")));
        command.add("-Doffgrid.data=" + System.getProperty("offgrid.data", ""));
        command.add(jvm == Jvm.VECTOR ? "--add-modules=jdk.incubator.vector" : "");
        command.addAll(List.of(System.getProperty("flags", "").split(" ", -1)));
        command.addAll(List.of(Runner.class.getName(), section.key(), jvm.name()));
        command.removeIf(String::isEmpty);
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        orders = process.outputWriter(UTF_8);
        replies = process.inputReader(UTF_8);
    }

    /** Runs whole frames for at least this long, and checks their answers. */
    Turn turn(int raceIndex, Race race, Contestant contestant, int millis) throws IOException {
        orders.write(raceIndex + " " + race.contestants.indexOf(contestant) + " " + millis + "\n");
        orders.flush();
        String reply = replies.readLine();
        if (reply == null) throw new IOException(race.name + ": the JVM of " + contestant.name() + " ended");
        double[] values = Arrays.stream(reply.split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        for (int i = 6; i < values.length; i += 2) race.check(contestant, (int) values[i], values[i + 1]);
        return new Turn((int) values[0], values[1], values[2], values[3], values[4], values[5]);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
