package io.offgrid.support;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a program in a JVM of its own, for what depends on JVM flags or could crash one. */
public final class Fork {
    public static final String VECTOR = "--add-modules=jdk.incubator.vector";

    /** The width of NEON, on any processor. */
    public static final String FOUR_LANES = VECTOR + " -XX:MaxVectorSize=16";

    /** An emulated JVM cannot start its own binary, so it names a launcher with this property. */
    private static final String JAVA = System.getProperty(
            "offgrid.java",
            Path.of(System.getProperty("java.home"), "bin", "java").toString());

    private static final int MINUTES_UNTIL_HUNG = 30;

    private Fork() {}

    public static List<String> command(String flags, Class<?> program, String... args) {
        List<String> command = new ArrayList<>(List.of(JAVA));
        command.addAll(List.of(flags.split(" ", -1)));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
        command.addAll(List.of(args));
        return command;
    }

    public static String run(String flags, Class<?> program, String... args) throws IOException, InterruptedException {
        return run(command(flags, program, args));
    }

    /** Returns what the command printed, and fails unless it exits normally. */
    public static String run(List<String> command) throws IOException, InterruptedException {
        Path out = Files.createTempFile("offgrid", ".out");
        Path err = Files.createTempFile("offgrid", ".err");
        Process process = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertTrue(process.waitFor(MINUTES_UNTIL_HUNG, TimeUnit.MINUTES), "the program hangs");
            String output = Files.readString(out).strip();
            assertEquals(0, process.exitValue(), output + Files.readString(err));
            return output;
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }
}
