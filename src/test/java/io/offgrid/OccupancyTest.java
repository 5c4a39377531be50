package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.support.RandomGame;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** The statistics over cells, against a plain count in random worlds. */
class OccupancyTest {
    @Property(tries = 200, seed = "7", shrinking = ShrinkingMode.OFF)
    void occupancyMatchesAPlainCount(@ForAll long seed) {
        try (var game = new RandomGame(seed)) {
            Occupancy occupancy = game.grid.newOccupancy();
            IntStream.range(0, 30).forEach(step -> game.write());
            Map<List<Integer>, Integer> loads = new HashMap<>();
            int outside = 0;
            for (int id : game.oracle.ids(id -> true)) {
                float[] at = game.any.position(id);

                boolean isOutside = false;
                for (int d = 0; d < at.length; d++) {
                    Axis axis = game.dice.axes[d];

                    isOutside |= at[d] < axis.metric.min || at[d] > axis.metric.max;
                }
                loads.merge(Arrays.stream(game.any.cellOf(at)).boxed().toList(), 1, Integer::sum);
                outside += isOutside ? 1 : 0;
            }
            assertEquals(loads.size(), occupancy.measure().occupiedCells());
            assertEquals(loads.values().stream().mapToInt(load -> load).max().orElse(0), occupancy.maxLoad());
            assertEquals(
                    loads.values().stream().mapToInt(load -> load).average().orElse(0), occupancy.meanLoad());
            assertEquals(outside, occupancy.outsideBounds());
        }
    }
}
