package io.offgrid.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/** A point workload in random id order. The cell size is always the radius. */
final class Points {
    static final Path DATA = Path.of(System.getProperty("offgrid.data", "../../shared/data"));

    /** Room for the neighbors of any point of any workload. */
    static final int MAX_HITS = 16_384;

    final float radius;
    final float[][] columns;
    final int count;
    final boolean is3D;
    final float[] xs;
    final float[] ys;
    /** Zeros in 2D. */
    final float[] zs;

    private Points(float radius, float[]... columns) {
        this.radius = radius;
        this.columns = columns;
        count = columns[0].length;
        is3D = columns.length == 3;
        xs = columns[0];
        ys = columns[1];
        zs = is3D ? columns[2] : new float[count];
    }

    /** The number in a name such as "U2(100k)". */
    static int size(String name) {
        String size = name.substring(name.indexOf('(') + 1, name.indexOf(')'));
        return Integer.parseInt(size.replace("k", "000").replace("M", "000000"));
    }

    static boolean isAvailable(String name) {
        return Files.isDirectory(DATA) || !(name.equals("zip codes") || name.equals("milk scan"));
    }

    static Points named(String name) {
        int n = name.contains("(") ? size(name) : 100_000;
        var random = new SplittableRandom(1);
        double square = Math.sqrt(n * Math.PI / 10);
        double cube = Math.cbrt(n * 4.18879 / 30);
        IntToDoubleFunction inSquare = id -> random.nextDouble(square);
        IntToDoubleFunction inCube = id -> random.nextDouble(cube);
        IntToDoubleFunction onLine = id -> random.nextDouble(n / 5.0);
        IntToDoubleFunction zero = id -> 0;
        return switch (name.replaceAll("\\(.*", "")) {
            case "U2" -> generate(n, inSquare, inSquare);
            case "U3" -> generate(n, inCube, inCube, inCube);
            case "line along x" -> generate(n, onLine, zero, zero);
            case "line along y" -> generate(n, zero, onLine, zero);
            case "line along z" -> generate(n, zero, zero, onLine);
            case "flat 3D world" -> generate(n, inSquare, zero, inSquare);
            case "lattice" ->
                generate(n, id -> 16 * (scramble(id, n) % 316), id -> 16 * Math.floorDiv(scramble(id, n), 316));
            case "islands" ->
                generate(
                        n,
                        id -> id % 4 * 1e5 + random.nextDouble(square / 4),
                        id -> (id >> 2 & 3) * 1e5 + random.nextDouble(square / 4));
            case "clump" -> {
                IntToDoubleFunction tenthInOneSpot =
                        id -> id % 10 == 0 ? 50 + random.nextDouble(4) : random.nextDouble(square);
                yield generate(n, tenthInOneSpot, tenthInOneSpot);
            }
            case "zip codes" -> read("us_zipcodes_2d.csv", 2, 0.1f);
            case "milk scan" -> read("pcl_milk_3d.csv", 3, 0.005f);
            default -> throw new IllegalArgumentException("no workload is named " + name);
        };
    }

    private static int scramble(int id, int n) {
        return (int) (id * 1_000_003L % n);
    }

    private static Points generate(int count, IntToDoubleFunction... axes) {
        float[][] columns = new float[axes.length][count];
        for (int id = 0; id < count; id++) {
            for (int axis = 0; axis < axes.length; axis++) {
                columns[axis][id] = (float) axes[axis].applyAsDouble(id);
            }
        }
        return new Points(1, columns);
    }

    /** In the file's order. */
    private static Points read(String file, int dimensions, float radius) {
        try {
            List<String> lines = Files.readAllLines(DATA.resolve(file));
            float[][] columns = new float[dimensions][lines.size() - 1];
            for (int id = 0; id < columns[0].length; id++) {
                String[] fields = lines.get(id + 1).split(",", -1);
                for (int axis = 0; axis < dimensions; axis++) {
                    columns[axis][id] = Float.parseFloat(fields[axis]);
                }
            }
            return new Points(radius, columns);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    float min(int axis) {
        float min = Float.POSITIVE_INFINITY;
        for (float value : columns[axis]) {
            min = Math.min(min, value);
        }
        return min;
    }

    float max(int axis) {
        float max = Float.NEGATIVE_INFINITY;
        for (float value : columns[axis]) {
            max = Math.max(max, value);
        }
        return max;
    }

    /** The exact test, for indexes that only narrow down the candidates. */
    boolean areNeighbors(int a, int b) {
        float dx = xs[b] - xs[a];
        float dy = ys[b] - ys[a];
        float dz = is3D ? zs[b] - zs[a] : 0;
        return dx * dx + dy * dy + dz * dz <= radius * radius;
    }

    /** A little more than the radius, since the float test accepts a little more. */
    double reach() {
        return radius * 1.000001;
    }
}
