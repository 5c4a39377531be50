package io.offgrid.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.PairCursor;
import io.offgrid.support.AnyGrid;
import io.offgrid.support.Oracle;
import io.offgrid.support.Oracle.Thing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Published data and answers, in both layouts. Skipped without the data folder; docs/testing.md lists its files. */
@ParameterizedClass(name = "packed: {0}")
@ValueSource(booleans = {false, true})
class RealDataTest {
    private static final Path DATA = Path.of(System.getProperty("offgrid.data", "../shared/data"));

    private final boolean packed;

    RealDataTest(boolean packed) {
        this.packed = packed;
    }

    private static List<String[]> rows(String file) throws IOException {
        assumeTrue(Files.isDirectory(DATA), "no data folder at " + DATA);
        return Files.readAllLines(DATA.resolve(file)).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }

    private static float[] floats(String[] fields, int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = Float.parseFloat(fields[i]);
        }
        return values;
    }

    private static int[] sortedIds(String list) {
        return list.isEmpty()
                ? new int[0]
                : Arrays.stream(list.split(" ", -1))
                        .mapToInt(Integer::parseInt)
                        .sorted()
                        .toArray();
    }

    private static float[][] table(String file, int columns) throws IOException {
        return rows(file).stream().map(row -> floats(row, columns)).toArray(float[][]::new);
    }

    /** Rows of 2 or 3 values are points, and rows of 4 are 2D boxes. */
    private AnyGrid load(float[][] rows, Axis axis, float cellSize) {
        int columns = rows[0].length;
        var builder = AnyGrid.builder(columns == 3 ? 3 : 2, axis)
                .capacity(rows.length)
                .cellSize(cellSize);
        var any = new AnyGrid((columns == 4 ? builder.bodies() : builder).build());
        float[][] pool = new float[columns][rows.length];
        for (int id = 0; id < rows.length; id++) {
            for (int column = 0; column < columns; column++) {
                pool[column][id] = rows[id][column];
            }
            if (columns == 4) {
                any.insertBox(id, rows[id], Arrays.copyOfRange(rows[id], 2, 4));
            } else {
                any.insert(id, rows[id]);
            }
        }
        if (packed) {
            any.grid.rebuild(columns == 4 ? Columns.boxes(pool) : Columns.points(pool), rows.length);
        }
        return any;
    }

    @Test
    void everyStatedNeighborListOfThePclScan() throws IOException {
        float[][] points = table("pcl_plane_3d.csv", 3);
        List<String[]> stated = rows("pcl_plane_expected_r0.02.csv");
        assertEquals(3283, stated.size());
        try (var any = load(points, Axis.unbounded(), 0.02f)) {
            for (String[] row : stated) {
                assertArrayEquals(sortedIds(row[2]), any.idsWithin(points[Integer.parseInt(row[0])], 0.02f));
            }
        }
    }

    @Test
    void theStatedAnswersOfKdbushFlatbushAndRbush() throws IOException {
        List<String[]> stated = rows("js_peers_expected.csv");
        assertEquals(9, stated.size());
        for (String[] row : stated) {
            try (var any = load(table(row[0], row[0].contains("boxes") ? 4 : 2), Axis.bounded(0, 100), 7)) {
                float[] args = floats(row[2].split(" ", -1), row[1].equals("box") ? 4 : 3);
                any.reader.setFilter(row[1].equals("knn_even_ids") ? id -> id % 2 == 0 : null);
                int[] out = new int[100];
                int count = switch (row[1]) {
                    case "box" -> any.box(args, Arrays.copyOfRange(args, 2, 4), out);
                    case "radius" -> any.radius(args, args[2], out);
                    default -> any.nearest(args, Float.POSITIVE_INFINITY, out, new float[100], (int) args[2]);
                };
                assertArrayEquals(sortedIds(row[3]), AnyGrid.sorted(out, count), String.join(" ", row));
            }
        }
    }

    @Test
    void everyZipCodeAgainstBruteForce() throws IOException {
        float[][] points = table("us_zipcodes_2d.csv", 2);
        assertEquals(42_049, points.length);
        // Strips of one degree, each with a margin far above the radius, spare the plain loop most of the country.
        Map<Integer, int[]> strips = new HashMap<>();
        int[] expected = new int[points.length];
        int[] out = new int[points.length];
        try (var any = load(points, packed ? Axis.bounded(-130, 70) : Axis.unbounded(), 0.1f)) {
            for (float[] point : points) {
                int[] strip = strips.computeIfAbsent(
                        Math.round(point[0]),
                        x -> IntStream.range(0, points.length)
                                .filter(id -> Math.abs(points[id][0] - x) <= 1)
                                .toArray());
                int count = bruteForce(points, strip, point, 0.1f, expected);
                assertArrayEquals(Arrays.copyOf(expected, count), AnyGrid.sorted(out, any.radius(point, 0.1f, out)));
            }
        }
    }

    private static int bruteForce(float[][] points, int[] ids, float[] center, float radius, int[] out) {
        int count = 0;
        for (int id : ids) {
            float dx = points[id][0] - center[0];
            float dy = points[id][1] - center[1];
            if (dx * dx + dy * dy <= radius * radius) {
                out[count++] = id;
            }
        }
        return count;
    }

    @Test
    void everyCountyBoxAgainstBruteForce() throws IOException {
        float[][] boxes = table("us_county_boxes_2d.csv", 4);
        var oracle = new Oracle(new Axis[] {Axis.unbounded(), Axis.unbounded()}, boxes.length);
        for (int id = 0; id < boxes.length; id++) {
            oracle.put(id, Thing.box(Arrays.copyOf(boxes[id], 2), Arrays.copyOfRange(boxes[id], 2, 4)));
        }
        try (var any = load(boxes, Axis.unbounded(), 0.5f)) {
            for (Thing box : oracle.things) {
                assertArrayEquals(oracle.ids(id -> oracle.within(box, 0, id)), any.idsInBox(box.min, box.max));
            }
            assertEquals(10_352, any.pairs(0).size());
        }
    }

    @Test
    void theStatedArgonPairCounts() throws IOException {
        float[][] atoms = table("argon_100.csv", 3);
        int[] stated = rows("argon_expected.csv").stream()
                .mapToInt(row -> Integer.parseInt(row[4]))
                .toArray();
        try (var open = load(atoms, Axis.unbounded(), 8);
                var periodic = load(atoms, Axis.wrapped(0, 21), 8)) {
            int all = open.pairs(8).size();
            IntStream.range(50, 100).forEach(id -> open.grid.setLayers(id, 2));
            PairCursor across = open.grid.newPairCursor();
            across.setLayerMasks(1, 2);
            across.start(8);
            assertArrayEquals(stated, new int[] {
                all, periodic.pairs(8).size(), AnyGrid.drain(across, 64).size()
            });
        }
    }

    @Test
    void theStatedNistEnergies() throws IOException {
        // Counted in double. The first has a pair within float rounding of the cutoff.
        int[] pairCounts = {35_677, 85_488, 129, 249};
        List<String[]> stated = rows("nist_lj_expected.csv");
        for (int i = 0; i < pairCounts.length; i++) {
            String[] row = stated.get(i);
            double[] sums = sumOverPairs(
                    row[0],
                    Float.parseFloat(row[1]),
                    Float.parseFloat(row[2]),
                    r -> 4 * (Math.pow(r, -12) - Math.pow(r, -6)));
            assertEquals(pairCounts[i], sums[0], i == 0 ? 1 : 0);
            assertEquals(Double.parseDouble(row[3]), sums[1], i < 2 ? 0.05 : 0.0005, "to the five stated figures");
        }
    }

    @Test
    void theStatedNeonEnergy() throws IOException {
        String[] row = rows("neon_expected.csv").getFirst();
        double[] sums = sumOverPairs(
                row[0],
                Float.parseFloat(row[1]),
                Float.parseFloat(row[4]),
                r -> 0.0441795 * (Math.pow(3.28018 / r, 12) - 2 * Math.pow(3.28018 / r, 6)));
        // One pair lies within float rounding of the cutoff, where a pair's energy is 1.1e-4.
        assertEquals(1_662_631, sums[0], 1);
        assertEquals(Double.parseDouble(row[5]), sums[1], 1.2e-4);
    }

    /** The number of pairs in a periodic cube, and their energy in double. */
    private double[] sumOverPairs(String file, float side, float cutoff, DoubleUnaryOperator energy)
            throws IOException {
        float[][] atoms = table(file, 3);
        double[] sums = new double[2];
        try (var any = load(atoms, Axis.wrapped(-side / 2, side / 2), cutoff)) {
            for (List<Integer> pair : any.pairs(cutoff)) {
                double squared = 0;
                for (int d = 0; d < 3; d++) {
                    double offset = (double) atoms[pair.get(0)][d] - atoms[pair.get(1)][d];
                    squared += Math.pow(offset - side * Math.rint(offset / side), 2);
                }
                sums[0]++;
                sums[1] += energy.applyAsDouble(Math.sqrt(squared));
            }
        }
        return sums;
    }
}
