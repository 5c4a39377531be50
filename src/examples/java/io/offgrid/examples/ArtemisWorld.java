package io.offgrid.examples;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import io.offgrid.Axis;
import io.offgrid.GridReader2D;
import io.offgrid.Kernels;
import io.offgrid.SpatialGrid2D;

/** An Artemis-odb world with two grids that follow its components: one of everything, and one of the enemies. */
public final class ArtemisWorld {
    private static final int FIRST_CAPACITY = 1024;

    private ArtemisWorld() {}

    public static final class Position extends Component {
        public float x;
        public float y;
    }

    /** A tag. */
    public static final class Enemy extends Component {}

    /** Indexes the entities of an aspect. Put it after the systems that move them, and before those that query. */
    abstract static class GridSystem extends BaseEntitySystem {
        private SpatialGrid2D grid = newGrid(FIRST_CAPACITY);

        /** A new one comes with each growth of the grid, so read this field in every frame. */
        GridReader2D reader = grid.newReader();

        private ComponentMapper<Position> positions;

        GridSystem(Aspect.Builder aspect) {
            super(aspect);
        }

        @Override
        protected void initialize() {
            positions = world.getMapper(Position.class);
        }

        private static SpatialGrid2D newGrid(int capacity) {
            return SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
                    .capacity(capacity)
                    .cellSize(10)
                    .build();
        }

        /**
         * A grid's capacity bounds its ids, and Artemis numbers all entities together, so even a small aspect can have
         * high ids. Growing allocates: to keep that out of play, start with room for every entity of the world.
         */
        @Override
        protected void inserted(int entity) {
            if (entity >= grid.capacity()) {
                SpatialGrid2D larger = newGrid(2 * Integer.highestOneBit(entity));
                larger.copyEntriesFrom(grid);
                grid.close();
                grid = larger;
                reader = larger.newReader();
            }
        }

        /** Artemis calls this for a deleted entity, and for one that lost a component of the aspect. */
        @Override
        protected void removed(int entity) {
            if (entity < grid.capacity()) {
                grid.remove(entity);
            }
        }

        /** An insert adds a new entity and moves a known one. */
        @Override
        protected void processSystem() {
            IntBag entities = getEntityIds();
            for (int i = 0; i < entities.size(); i++) {
                Position position = positions.get(entities.get(i));
                grid.insert(entities.get(i), position.x, position.y);
            }
        }

        @Override
        protected void dispose() {
            grid.close();
        }
    }

    static final class AllGrid extends GridSystem {
        AllGrid() {
            super(Aspect.all(Position.class));
        }
    }

    static final class EnemyGrid extends GridSystem {
        EnemyGrid() {
            super(Aspect.all(Position.class, Enemy.class));
        }
    }

    static World create() {
        return new World(new WorldConfiguration().setSystem(new AllGrid()).setSystem(new EnemyGrid()));
    }

    static int spawn(World world, float x, float y) {
        int entity = world.create();
        Position position = world.getMapper(Position.class).create(entity);
        position.x = x;
        position.y = y;
        return entity;
    }

    public static void main(String[] args) {
        Kernels.warmUp();
        World world = create();
        int wolf = spawn(world, 3, 0);
        int sheep = spawn(world, 0, 4);
        step(world, "spawn a wolf and a sheep");
        world.getMapper(Enemy.class).create(wolf);
        step(world, "tag the wolf");
        world.getMapper(Position.class).get(sheep).y = 50;
        step(world, "move the sheep away");
        world.delete(wolf);
        step(world, "delete the wolf");
        step(world, "spawn a rabbit, with " + (spawn(world, 1, 1) == wolf ? "the wolf's id" : "a new id"));
        world.dispose();
    }

    private static void step(World world, String change) {
        world.process();
        int[] hits = new int[16];
        int near = world.getSystem(AllGrid.class).reader.queryRadius(0, 0, 10, hits);
        int enemies = world.getSystem(EnemyGrid.class).reader.queryRadius(0, 0, 10, hits);
        System.out.println(change + ": " + near + " near the origin, " + enemies + " hostile");
    }
}
