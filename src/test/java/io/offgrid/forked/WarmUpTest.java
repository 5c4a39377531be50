package io.offgrid.forked;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.SpatialGrid2D;
import io.offgrid.support.Fork;
import io.offgrid.support.WarmKernels;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** HotSpot logs each class whose loading makes it discard compiled code, as that code's "witness". */
@Tag("once")
class WarmUpTest {
    private static final String WARM = "the code is compiled";

    /** The control: code is compiled while this class has no subclass, and then one is loaded. */
    static class Parent {
        int value() {
            return 1;
        }
    }

    static final class LateChild extends Parent {
        @Override
        int value() {
            return 2;
        }
    }

    static final class LateSegments {
        private static int valueOf(Parent parent) {
            return parent.value();
        }

        public static void main(String[] args) throws IOException, ClassNotFoundException {
            WarmKernels.require();
            try (var grid = new SpatialGrid2D(10, 10, 1, 100)) {
                var reader = grid.newReader();
                int[] out = new int[200];
                for (int i = 0; i < 20_000; i++) {
                    grid.insert(i % 100, i % 10, i % 7);
                    grid.pack();
                    reader.queryRadius(5, 5, valueOf(new Parent()), out);
                }
                System.out.println(WARM);
                makeEveryKindOfSegment(Path.of(args[0]));
                Class.forName(Parent.class.getName().replace("Parent", "LateChild"));
            }
        }

        private static void makeEveryKindOfSegment(Path file) throws IOException {
            Arena.ofAuto().allocate(8).toArray(ValueLayout.JAVA_INT);
            MemorySegment.ofArray(new byte[1]);
            MemorySegment.ofArray(new char[1]);
            MemorySegment.ofArray(new short[1]);
            MemorySegment.ofArray(new float[1]);
            MemorySegment.ofArray(new long[1]);
            MemorySegment.ofArray(new double[1]);
            MemorySegment.ofBuffer(ByteBuffer.allocateDirect(8));
            try (var arena = Arena.ofConfined();
                    var channel = FileChannel.open(file)) {
                channel.map(FileChannel.MapMode.READ_ONLY, 0, 1, arena);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-server", Fork.VECTOR})
    void theFirstSegmentOfAnotherKindDiscardsNoCompiledCode(String flags, @TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("mapped"), "x");
        String log = Fork.run(flags + " -Xbatch -Xlog:dependencies=debug", LateSegments.class, file.toString());
        // Each piece begins with a witness, and goes on to name the methods that it undid.
        List<String> discards = List.of(log.substring(log.indexOf(WARM)).split("witness = ", -1));
        assertTrue(discards.stream().anyMatch(piece -> piece.contains("LateChild")), "the log shows the control");
        assertEquals(
                List.of(),
                discards.stream()
                        .filter(piece -> piece.startsWith("jdk.internal.foreign"))
                        .filter(piece -> !piece.contains("Slab::take")) // it runs only while a grid is built
                        .toList());
    }
}
