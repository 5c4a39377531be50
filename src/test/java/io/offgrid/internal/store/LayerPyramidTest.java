package io.offgrid.internal.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.internal.geometry.CellBox;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares a pyramid with a list of its entries. Cells are one unit wide. */
@Tag("any-kernel")
class LayerPyramidTest {
    private static final int PLANNED_ENTRIES = 20_000;
    private static final int EVERYWHERE = 1 << 31;

    private record Entry(int x, int y, int z, int layers) {}

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Entry> entries = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "37, 1, 1", "101, 67, 1", "21, 13, 27"})
    void aDenseNodeHasTheLayersOfItsCells(int cellsX, int cellsY, int cellsZ) {
        SortedTable table = table(cellsX, cellsY, cellsZ);
        table.cellMap.mapDirectly();
        LayerPyramid pyramid = table.pyramid;
        pyramid.plan(PLANNED_ENTRIES, 0);
        for (int i = 0; i < 100; i++) {
            Entry entry = newEntry(table, 0);
            pyramid.addToLeaf(pyramid.leafAt(entry.x, entry.y, entry.z), entry.layers);
        }
        pyramid.finish();
        compare(table);

        assertTrue(pyramid.isRare(EVERYWHERE));
        for (int i = 0; i < 1000; i++) {
            Entry entry = newEntry(table, EVERYWHERE);
            pyramid.add(entry.x + 0.5f, entry.y + 0.5f, entry.z + 0.5f, entry.layers);
        }
        compare(table);
        assertFalse(pyramid.isRare(EVERYWHERE));
    }

    @ParameterizedTest
    @CsvSource({"301, 203, 1", "45, 33, 51"})
    void aSparseNodeHasTheLayersOfItsCells(int cellsX, int cellsY, int cellsZ) {
        SortedTable table = table(cellsX, cellsY, cellsZ);
        table.cellMap.hashInto(30_011);
        LayerPyramid pyramid = table.pyramid;
        pyramid.startSparse();
        assertTrue(pyramid.planSparse(PLANNED_ENTRIES, 0));
        for (int i = 0; i < 60; i++) {
            Entry entry = newEntry(table, EVERYWHERE);
            assertTrue(pyramid.addSparse(entry.x, entry.y, entry.z, entry.layers));
        }
        pyramid.finish();
        compare(table);
        assertFalse(pyramid.isRare(EVERYWHERE));
        assertTrue(pyramid.isRare(1));
    }

    private static SortedTable table(int... cells) {
        SortedTable table = Tables.empty(cells[2] > 1, PLANNED_ENTRIES);
        for (int axis = 0; axis < 3; axis++) {
            table.cellMap.along(axis).setFinite(0, 1, cells[axis]);
        }
        return table;
    }

    private int anyCell(SortedTable table, int axis) {
        return random.nextInt(table.cellMap.along(axis).count());
    }

    private Entry newEntry(SortedTable table, int layers) {
        entries.add(
                new Entry(anyCell(table, 0), anyCell(table, 1), anyCell(table, 2), layers | 1 << random.nextInt(31)));
        return entries.getLast();
    }

    private void compare(SortedTable table) {
        LayerPyramid pyramid = table.pyramid;
        assertTrue(IntStream.range(0, 3).allMatch(axis -> pyramid.nodes(pyramid.top(), axis) == 1));
        var box = new CellBox();
        for (int trial = 0; trial < 100; trial++) {
            int[] cell = {anyCell(table, 0), anyCell(table, 1), anyCell(table, 2)};
            for (int level = 0; level <= pyramid.top(); level++) {
                for (int axis = 0; axis < 3; axis++) {
                    int length = 1 << pyramid.shift(level, axis);
                    int first = cell[axis] / length * length;
                    box.setSide(axis, first, first + length - 1);
                }
                assertEquals(layersIn(box), pyramid.layersAt(level, cell[0], cell[1], cell[2]), "level " + level);
            }
            for (int axis = 0; axis < 3; axis++) {
                box.setSide(axis, Math.max(0, cell[axis] - random.nextInt(20)), cell[axis]);
            }
            assertEquals(0, layersIn(box) & ~pyramid.layersIn(box), "layers missed in a box");
        }
    }

    private int layersIn(CellBox box) {
        int layers = 0;
        for (Entry entry : entries) {
            boolean isInside = box.firstX <= entry.x
                    && entry.x <= box.lastX
                    && box.firstY <= entry.y
                    && entry.y <= box.lastY
                    && box.firstZ <= entry.z
                    && entry.z <= box.lastZ;
            layers |= isInside ? entry.layers : 0;
        }
        return layers;
    }
}
