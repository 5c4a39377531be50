package io.offgrid.internal.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.offgrid.Axis;
import io.offgrid.Internals;
import io.offgrid.Kernels;
import io.offgrid.NeighborSweep;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid2D;
import io.offgrid.internal.geometry.ShapeKind;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.WarmKernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KernelChoiceTest {
    private static final int COUNT = 1500;
    private static final float DISTANCE = 2;

    /** Without this, a run of the suite with the Vector API could test the scalar kernels a second time unnoticed. */
    @Test
    void aRunWithTheVectorApiTestsTheVectorKernels() {
        assertEquals(WarmKernels.areVectorsExpected(), Kernels.vectorized(), Kernels.describe());
        try (var grid = new SpatialGrid2D(10, 10, 1, 10)) {
            Kernel kernel = KernelChoice.of(Internals.store(grid).sorted);
            assertEquals(WarmKernels.areVectorsExpected(), KernelChoice.isVector(kernel));
        }
    }

    /** A program switches only once. Switching to and fro at random tries many places of a pass in one run. */
    @ParameterizedTest
    @EnumSource(ShapeKind.class)
    void aSwitchInTheMiddleOfAPassChangesNoAnswer(ShapeKind kind) {
        assumeTrue(Kernels.vectorized(), "there is nothing to switch to");
        Kernel vector = VectorSupport.finding().kernel().orElseThrow();
        var random = new SplittableRandom(1);
        Runnable switchAtRandom = () -> KernelChoice.use(random.nextBoolean() ? vector : KernelChoice.SCALAR);
        try {
            for (int dimensions = 2; dimensions <= 3; dimensions++) {
                float side = dimensions == 2 ? 50 : 18;
                for (Axis axis : List.of(Axis.bounded(0, side), Axis.wrapped(0, side), Axis.unbounded())) {
                    try (var world = crowd(dimensions, axis, side, kind)) {
                        KernelChoice.use(KernelChoice.SCALAR);
                        List<Number> expected = answers(world, () -> {});
                        assertTrue(expected.size() > 10 * COUNT, "the entries have neighbors");
                        assertIterableEquals(expected, answers(world, switchAtRandom), dimensions + "D, " + axis);
                    }
                }
            }
        } finally {
            KernelChoice.use(vector);
        }
    }

    private static AnyGrid crowd(int dimensions, Axis axis, float side, ShapeKind kind) {
        var world = new AnyGrid(AnyGrid.builder(dimensions, axis)
                .capacity(COUNT)
                .cellSize(DISTANCE)
                .bodies()
                .build());
        var random = new SplittableRandom(2);
        for (int id = 0; id < COUNT; id++) {
            float[] at = {random.nextFloat(side), random.nextFloat(side), random.nextFloat(side)};
            switch (kind) {
                case POINTS -> world.insert(id, at);
                case BALLS -> world.insertBall(id, at, 0.25f);
                case BOXES -> world.insertBox(id, at, AnyGrid.at(at[0] + 0.5f, at[1] + 0.5f, at[2] + 0.5f));
            }
        }
        world.grid.pack();
        return world;
    }

    /** Lists the ids and offsets of a sweep and of a pass of pairs in order, and runs an action between their steps. */
    private static List<Number> answers(AnyGrid world, Runnable betweenSteps) {
        List<Number> answers = new ArrayList<>();
        int[] ids = new int[256];
        float[][] offsets = new float[world.dimensions][ids.length];
        NeighborSweep sweep = world.grid.newNeighborSweep();
        for (sweep.start(DISTANCE); sweep.next(); betweenSteps.run()) {
            answers.add(sweep.id());
            betweenSteps.run();
            int count = sweep.id() % 2 == 0 ? sweep.neighbors(ids) : sweep.neighbors(ids, offsets);
            Arrays.stream(ids, 0, count).forEach(answers::add);
            for (int i = 0; sweep.id() % 2 != 0 && i < count; i++) {
                answers.add(offsets[0][i]);
            }
        }
        int[] others = new int[ids.length];
        PairCursor pairs = world.grid.newPairCursor();
        pairs.start(DISTANCE);
        for (int count; (count = pairs.next(ids, others, offsets)) > 0; betweenSteps.run()) {
            for (int i = 0; i < count; i++) {
                answers.addAll(List.of(ids[i], others[i], offsets[0][i]));
            }
        }
        return answers;
    }
}
