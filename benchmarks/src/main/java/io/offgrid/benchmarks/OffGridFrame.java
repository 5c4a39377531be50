package io.offgrid.benchmarks;

import io.offgrid.Axis;
import io.offgrid.Columns;
import io.offgrid.GridBuilder;
import io.offgrid.GridReader;
import io.offgrid.GridReader2D;
import io.offgrid.GridReader3D;
import io.offgrid.NeighborSweep;
import io.offgrid.PairCursor;
import io.offgrid.SpatialGrid;
import io.offgrid.SpatialGrid2D;
import io.offgrid.SpatialGrid3D;
import io.offgrid.WorkerPool;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/** OffGrid on a point workload. A name is a style of frame, optionally followed by ", unbounded" or ", 2 threads". */
final class OffGridFrame implements Contestant {
    private static final int SHARES_PER_THREAD = 8;

    private final Points points;
    private final WorkerPool workers;
    private final SpatialGrid grid;
    private final Columns columns;
    private final GridReader reader;
    private final int[] hits = new int[Points.MAX_HITS];
    private final LongSupplier frame;
    private int frameNumber;

    private OffGridFrame(Points points, String style, boolean unbounded, int threads) {
        this.points = points;
        workers = new WorkerPool(threads);
        Axis[] axes = new Axis[points.columns.length];
        Arrays.setAll(axes, axis -> unbounded ? Axis.unbounded() : Axis.bounded(points.min(axis), points.max(axis)));
        GridBuilder<? extends SpatialGrid> builder = points.is3D
                ? SpatialGrid3D.builder(axes[0], axes[1], axes[2])
                : SpatialGrid2D.builder(axes[0], axes[1]);
        grid = builder.capacity(points.count)
                .cellSize(points.radius)
                .workers(workers)
                .build();
        columns = Columns.points(points.columns);
        reader = grid.newReader();
        grid.rebuild(columns, points.count);
        frame = switch (style) {
            case "chains" -> () -> insertAll(points.count) + queryAll();
            case "queries" -> () -> rebuild() + queryAll();
            case "sweep" -> sweep();
            case "stored lists" -> storedLists();
            case "pairs" -> pairs();
            case "8-nearest" -> nearest();
            case "rebuild" -> this::rebuild;
            case "move 5%" -> () -> moveEvery(20);
            case "move all" -> () -> moveEvery(1);
            case "clear and insert 100" -> () -> insertAll(100);
            default -> throw new IllegalArgumentException("no contestant is named " + style);
        };
    }

    static Contestant named(Points points, String name) {
        return new OffGridFrame(
                points, name.replaceAll(",.*", ""), name.contains("unbounded"), name.contains("2 threads") ? 2 : 1);
    }

    private long rebuild() {
        grid.rebuild(columns, points.count);
        return 0;
    }

    private long insertAll(int count) {
        grid.clear();
        for (int id = 0; id < count; id++) {
            if (grid instanceof SpatialGrid3D solid) {
                solid.insert(id, points.xs[id], points.ys[id], points.zs[id]);
            } else {
                ((SpatialGrid2D) grid).insert(id, points.xs[id], points.ys[id]);
            }
        }
        return 0;
    }

    /** To and fro by a quarter of a cell, so that about a quarter of the moves change cells. */
    private long moveEvery(int stride) {
        float shift = frameNumber++ % 2 * points.radius / 4;
        for (int id = 0; id < points.count; id += stride) {
            ((SpatialGrid2D) grid).move(id, points.xs[id] + shift, points.ys[id]);
        }
        return 0;
    }

    private long queryAll() {
        long total = 0;
        for (int id = 0; id < points.count; id++) {
            total += reader instanceof GridReader3D solid
                    ? solid.queryRadius(points.xs[id], points.ys[id], points.zs[id], points.radius, hits)
                    : ((GridReader2D) reader).queryRadius(points.xs[id], points.ys[id], points.radius, hits);
        }
        return total;
    }

    /** Like the trees it is compared with, this is built once. */
    private LongSupplier nearest() {
        float[] distances = new float[TreeIndexes.NEAREST];
        return () -> {
            long sum = 0;
            for (int id = 0; id < points.count; id++) {
                int count = ((GridReader2D) reader)
                        .queryNearest(
                                points.xs[id],
                                points.ys[id],
                                Float.POSITIVE_INFINITY,
                                hits,
                                distances,
                                distances.length);
                for (int i = 0; i < count; i++) {
                    sum += hits[i];
                }
            }
            return sum;
        };
    }

    // Sweeps and pairs leave out each point's hit on itself, which the other contestants count.

    private LongSupplier sweep() {
        int shares = workers.threads() == 1 ? 1 : SHARES_PER_THREAD * workers.threads();
        NeighborSweep[] sweeps = new NeighborSweep[shares];
        for (int share = 0; share < shares; share++) {
            sweeps[share] = grid.newNeighborSweep();
            sweeps[share].setPartition(share, shares);
        }
        int[][] buffers = new int[shares][Points.MAX_HITS];
        long[] totals = new long[shares];
        IntConsumer task = share -> totals[share] = sweep(sweeps[share], buffers[share]);
        return () -> {
            rebuild();
            workers.run(shares, task);
            long total = points.count;
            for (long part : totals) {
                total += part;
            }
            return total;
        };
    }

    private long sweep(NeighborSweep sweep, int[] buffer) {
        long total = 0;
        for (sweep.start(points.radius); sweep.next(); ) {
            total += sweep.neighbors(buffer);
        }
        return total;
    }

    /** Keeps every list, as C++ neighbor search libraries do: its length and then its ids, found by id. */
    private LongSupplier storedLists() {
        NeighborSweep sweep = grid.newNeighborSweep();
        int[] starts = new int[points.count];
        int[] lists = new int[Math.toIntExact(points.count + sweep(sweep, hits))];
        return () -> {
            rebuild();
            int end = 0;
            for (sweep.start(points.radius); sweep.next(); ) {
                int count = sweep.neighbors(hits);
                starts[sweep.id()] = end;
                lists[end] = count;
                System.arraycopy(hits, 0, lists, end + 1, count);
                end += 1 + count;
            }
            return end;
        };
    }

    private LongSupplier pairs() {
        PairCursor pairs = grid.newPairCursor();
        int[] first = new int[1024];
        return () -> {
            rebuild();
            long total = points.count;
            pairs.start(points.radius);
            for (int count = pairs.next(first, hits); count > 0; count = pairs.next(first, hits)) {
                total += 2L * count;
            }
            return total;
        };
    }

    @Override
    public long frame() {
        return frame.getAsLong();
    }

    @Override
    public long nativeBytes() {
        return grid.byteSize();
    }

    @Override
    public void close() {
        grid.close();
        workers.close();
    }
}
