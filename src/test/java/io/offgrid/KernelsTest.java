package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class KernelsTest {
    private static final String ANY_CPU = Fork.VECTOR + " -XX:+IgnoreUnrecognizedVMOptions ";

    static final class Choice {
        public static void main(String[] args) {
            System.out.println(Kernels.vectorized());
        }
    }

    /** Prints a hash of the results of many random worlds, in the order given. */
    static final class Fingerprint {
        public static void main(String[] args) {
            Kernels.warmUp();
            long hash = 0;
            int[] out = new int[1000];
            for (long seed = 0; seed < 150; seed++) {
                try (var game = new RandomGame(seed)) {
                    game.grid.pack();
                    hash = 31 * hash + game.any.pairs(game.dice.cellSize).hashCode();
                    for (int step = 0; step < 30; step++) {
                        float[] at = game.probe(0);
                        hash = 31 * hash
                                + Arrays.hashCode(Arrays.copyOf(out, game.any.radius(at, game.dice.distance(), out)));
                        hash = 31 * hash
                                + Arrays.hashCode(
                                        Arrays.copyOf(out, game.any.box(at, game.dice.oppositeCorner(at), out)));
                        game.write();
                    }
                }
            }
            System.out.println(hash);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-server",
                ANY_CPU + "-Doffgrid.vector=false",
                ANY_CPU + "-Xint",
                ANY_CPU + "-XX:TieredStopAtLevel=1",
                ANY_CPU + "-XX:TieredStopAtLevel=3",
                ANY_CPU + "-XX:UseAVX=1"
            })
    void scalarKernelsServeWhereVectorsAreOffOrWouldNotCompile(String flags) throws Exception {
        assertEquals("false", Fork.run(flags, Choice.class));
    }

    @Test
    void theFlagTurnsVectorKernelsOnWhereTheCpuHasAvx2() throws Exception {
        Path cpu = Path.of("/proc/cpuinfo");
        assumeTrue(Files.exists(cpu) && Files.readString(cpu).contains("avx2"), "not known to have AVX2");
        assertEquals("true", Fork.run(Fork.VECTOR, Choice.class));
    }

    @ParameterizedTest
    @ValueSource(strings = {Fork.VECTOR, ANY_CPU + "-XX:UseAVX=2"})
    void vectorKernelsGiveTheScalarIdsInTheSameOrder(String flags) throws Exception {
        assumeTrue(Fork.run(flags, Choice.class).equals("true"), "there are no vector kernels here to compare");
        assertEquals(Fork.run("-server", Fingerprint.class), Fork.run(flags, Fingerprint.class));
    }
}
