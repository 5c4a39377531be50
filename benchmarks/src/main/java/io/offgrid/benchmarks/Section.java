package io.offgrid.benchmarks;

import io.offgrid.benchmarks.rivals.BoxLibraries;
import io.offgrid.benchmarks.rivals.ChunkMap;
import io.offgrid.benchmarks.rivals.PointLibraries;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A table of the report. Its races run one after another in the same JVMs, as the phases of a game would. */
record Section(String key, String title, Function<List<Race>, String> table, List<Race> races) {
    private static final String SORTED = "sorted grid";
    private static final String CHAINED = "chained grid";
    private static final String BY_SIZE = "sorted by size class";

    /** Every race. To add one, write its frames and list it here. */
    static List<Section> all() {
        return List.of(
                new Section("points", "Points in 2D", Tables::speeds, points()),
                new Section("bodies", "Bodies in 2D", Tables::speeds, bodies()),
                new Section("3d", "Points and bodies in 3D", Tables::speeds, solids()),
                new Section("searches", "Searches in 2D", Tables::speeds, searches()),
                new Section("features", "Casts, frustums and contacts", Tables::speeds, features()),
                new Section("scenery", "Movers among scenery", Tables::times, List.of(scenery())),
                new Section("resting", "A resting army", Tables::latency, List.of(resting())),
                new Section("server", "A server's tick", Tables::latency, List.of(server())),
                new Section("far", "The same over ±30 million", Tables::latency, List.of(farServer())),
                new Section("indexes", "Other JVM indexes", Tables::times, indexes()),
                new Section("lists", "Size, threads and stored lists", Tables::times, lists()),
                new Section("million", "A million points", Tables::frames, List.of(million())),
                new Section("small", "Small worlds", Tables::times, List.of(small(10), small(100), small(1000))),
                new Section("latency", "Latency", Tables::latency, List.of(forcesByPairs("10,000 points", 2, 10_000))));
    }

    private static Race forcesByPairs(String name, int dimensions, int count) {
        return new Race(name, () -> World.points(dimensions, count))
                .rival(SORTED + ", pairs", PointFrames::sortedForcesByPairs)
                .offGrid(PointFrames::forcesByPairs)
                .rounded();
    }

    private static Race forcesBySweep(int dimensions) {
        return new Race("Forces by sweep", () -> World.points(dimensions, 100_000))
                .rival(SORTED, PointFrames::sortedForcesInScan)
                .offGrid(PointFrames::forcesBySweep)
                .rounded();
    }

    private static Race simplest(String name, Supplier<World> world) {
        return new Race(name, world)
                .rival(CHAINED, PointFrames::chainedQueries)
                .offGrid(PointFrames::insertsAndQueries);
    }

    private static List<Race> points() {
        List<Race> races = new ArrayList<>(List.of(
                forcesByPairs("Forces by pairs", 2, 100_000),
                forcesBySweep(2),
                new Race("A query per point", () -> World.points(2, 100_000))
                        .rival(SORTED, PointFrames::sortedQueries)
                        .offGrid(PointFrames::queries),
                simplest("Clear, insert, query", () -> World.points(2, 100_000))));
        if (Files.exists(World.ZIP_CODES)) races.add(simplest("The same on zip codes", World::zipCodes));
        return races;
    }

    private static Race boxPairs(int dimensions) {
        return new Race("Pairs of boxes", () -> World.boxes(dimensions, 20_000))
                .rival(BY_SIZE, BodyFrames::sortedBoxPairs)
                .offGrid(BodyFrames::pairs);
    }

    private static Race ballPairs(String name, int dimensions) {
        return new Race(name, () -> World.balls(dimensions, 20_000))
                .rival(SORTED, BodyFrames::sortedBallPairs)
                .offGrid(BodyFrames::pairs);
    }

    private static List<Race> bodies() {
        return List.of(
                boxPairs(2),
                ballPairs("Pairs of circles", 2),
                new Race("A query per box", () -> World.boxes(2, 20_000))
                        .rival(BY_SIZE, BodyFrames::sortedBoxQueries)
                        .offGrid(BodyFrames::boxQueries),
                new Race("Move and query each box", () -> World.boxes(2, 20_000))
                        .rival(CHAINED, BodyFrames::chainedBoxQueries)
                        .offGrid(BodyFrames::boxMovesAndQueries));
    }

    private static List<Race> solids() {
        return List.of(
                forcesByPairs("Forces by pairs", 3, 100_000),
                forcesBySweep(3),
                new Race("A query per point", () -> World.points(3, 100_000))
                        .rival(SORTED, PointFrames::sortedQueries3D)
                        .offGrid(PointFrames::queries3D),
                boxPairs(3),
                ballPairs("Pairs of spheres", 3));
    }

    private static Race nearest(String name, float shift) {
        return new Race(name, () -> World.field(10_000, 32, shift))
                .rival("kd-tree", SearchFrames::kdTreeNearestEnemy)
                .offGrid(SearchFrames::nearestEnemy)
                .rounded();
    }

    private static List<Race> searches() {
        List<Race> races = new ArrayList<>(List.of(
                new Race("Short rays against circles", () -> World.balls(2, 20_000))
                        .rival(SORTED, SearchFrames::sortedRays)
                        .offGrid(SearchFrames::rays)
                        .rounded(),
                nearest("Nearest enemy, armies mixed", 0),
                nearest("Nearest enemy, armies apart", 3000),
                new Race("Interest sets", () -> World.field(50_000, SearchFrames.LEAVE, 0))
                        .rival(SORTED + " and stamps", SearchFrames::sortedStamps)
                        .offGrid(SearchFrames::interest)));
        if (Files.exists(World.ZIP_CODES)) {
            races.add(new Race("The 8 nearest of each zip code", World::zipCodes)
                    .rival("kd-tree", SearchFrames::kdTreeNearestEight)
                    .offGrid(SearchFrames::nearestEight)
                    .rounded());
        }
        return races;
    }

    private static List<Race> features() {
        return List.of(
                new Race("Box casts among tiles", () -> World.movers(10_000))
                        .rivalOnOffGrid("vector `queryBox` and slab tests", FeatureFrames::slabCasts)
                        .offGrid(FeatureFrames::casts)
                        .rounded(),
                new Race("Box slides among tiles", () -> World.movers(10_000))
                        .rivalOnOffGrid("a loop of up to four casts", FeatureFrames::fourCasts)
                        .offGrid(FeatureFrames::slides)
                        .rounded(),
                new Race("Eight frustums among spheres", () -> World.balls(3, 100_000))
                        .within(0.01) // The scans keep a few spheres just past an edge of the view.
                        .rival("scan with early exit", FeatureFrames::scansWithEarlyExit)
                        .rival("scan without branches", FeatureFrames::scansWithoutBranches)
                        .offGrid(FeatureFrames::frustums),
                new Race("Contacts of circles", () -> World.balls(2, 20_000))
                        .rivalOnOffGrid("vector pair cursor and hash set", ContactFrames::stamped)
                        .offGrid(world ->
                                ContactFrames.contacts(world, grid -> grid.rebuild(world.bound, world.count))));
    }

    private static Race scenery() {
        return new Race("Contacts of 100 movers among tiles", () -> World.movers(100))
                .rivalOnOffGrid("Two grids and a hash set, vector", SceneryFrames::twoGrids)
                .offGrid("OffGrid, `separate`", world -> SceneryFrames.oneGrid(world, true))
                .offGrid("OffGrid, one group", world -> SceneryFrames.oneGrid(world, false));
    }

    private static Race resting() {
        return new Race("Contacts of 20,000 circles", () -> World.resting(20_000))
                .rival("Sorted grid and a hash set", ContactFrames::sortedAndStamped)
                .offGrid(
                        "OffGrid, `move`",
                        world -> ContactFrames.contacts(world, grid -> ContactFrames.moveSingly(world, grid)))
                .offGrid(
                        "OffGrid, `update`",
                        world -> ContactFrames.contacts(world, grid -> grid.update(world.bound, world.count)));
    }

    private static Race server() {
        return new Race("10,000 entities", () -> World.points(3, ServerTick.COUNT))
                .rival("Chunk map", world -> new ServerTick(world, 1000, new ChunkMap(world.count)))
                .offGrid(world -> new ServerTick(world, 1000, ServerTick.inFloat(false)))
                .offGrid("OffGrid, `separate`", world -> new ServerTick(world, 1000, ServerTick.inFloat(true)))
                .offGrid("OffGrid in double", world -> new ServerTick(world, 1000, ServerTick.inDouble()));
    }

    private static Race farServer() {
        return new Race("10,000 entities far apart", () -> World.points(3, ServerTick.COUNT))
                .rival("Chunk map", world -> new ServerTick(world, 3e7, new ChunkMap(world.count)))
                .offGrid("OffGrid in double", world -> new ServerTick(world, 3e7, ServerTick.inDouble()));
    }

    private static List<Race> indexes() {
        return List.of(
                new Race("10,000 points", () -> World.points(2, 10_000))
                        .offGrid(PointFrames::queries)
                        .rival("`HashMap` grid", PointLibraries::hashMap)
                        .rival("JTS HPRtree", PointLibraries::jts)
                        .rival("TinSpin quadtree", PointLibraries::quadtree)
                        .rival("PH-tree", PointLibraries::phTree),
                new Race("10,000 boxes", () -> World.boxes(2, 10_000))
                        .offGrid(BodyFrames::boxQueries)
                        .rival("dyn4j", BoxLibraries::dyn4j)
                        .rival("JBox2D", BoxLibraries::jbox2d));
    }

    private static Race lists(String name, int dimensions, int count) {
        return new Race(name, () -> World.points(dimensions, count))
                .rival("Sorted grid", PointFrames::sortedStoredLists)
                .offGrid(world -> PointFrames.storedLists(world, 1))
                .offGrid("OffGrid, 2 threads", world -> PointFrames.storedLists(world, 2));
    }

    private static List<Race> lists() {
        return List.of(
                lists("2D, 100,000", 2, 100_000),
                lists("2D, a million", 2, 1_000_000),
                lists("3D, 100,000", 3, 100_000),
                lists("3D, a million", 3, 1_000_000));
    }

    private static Race million() {
        return new Race("Forces by pairs, a million in 2D", () -> World.points(2, 1_000_000))
                .rival("Sorted grid, 1 thread", PointFrames::sortedForcesByPairs)
                .offGrid("OffGrid, 2 threads", world -> new ParallelForces(world, 2))
                .rounded();
    }

    private static Race small(int count) {
        return new Race(Tables.format("%,d points", count), () -> World.points(2, count))
                .rival("Plain loop", PointFrames::forcesByPlainLoop)
                .rival("Sorted grid", PointFrames::sortedForcesByPairs)
                .offGrid(PointFrames::forcesByPairs)
                .rounded();
    }
}
