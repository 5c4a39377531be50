package io.offgrid.examples;

import io.offgrid.Axis;
import io.offgrid.GridReader2D;
import io.offgrid.Kernels;
import io.offgrid.Slide;
import io.offgrid.SpatialGrid2D;

/**
 * A hero runs and jumps over tiles and a round hill, rides a lift, drops through a one-way ledge and picks up coins. The
 * grid holds every shape, and one slide per frame does all the geometry.
 */
public final class Platformer implements AutoCloseable {
    /** A tile is #, a ledge - and a coin o. L marks the lift at its lowest. */
    static final String[] LEVEL = {
        "#                                        #",
        "#                                        #",
        "#                                o       #",
        "#                          ####----------#",
        "#           o      o       ####          #",
        "#     o   ###              ####        o #",
        "#########################LL###############",
    };

    static final float TILE = 0.7f;
    static final float HALF_WIDTH = 0.25f;
    static final float HALF_HEIGHT = 0.3f;
    static final float RUN_SPEED = 4;
    static final float SECONDS_PER_FRAME = 1 / 60f;

    private static final float JUMP_SPEED = 9;
    private static final float GRAVITY = 25;
    private static final int SOLID = 1;
    private static final int COINS = 2;
    private static final int LEDGES = 4;

    /** A surface is ground if the y of its normal is above this, which is a slope of about 45 degrees. */
    private static final float GROUND_NORMAL = 0.7f;

    private static final int HILL = 0;
    private static final float HILL_X = 19 * TILE;
    private static final float HILL_Y = -2 * TILE;
    private static final float HILL_RADIUS = 4 * TILE;

    // The lift is a piston, so the hero cannot get under it.
    private static final int LIFT = 1;
    private static final float LIFT_LEFT = 25 * TILE;
    private static final float LIFT_RIGHT = 27 * TILE;
    private static final float LIFT_RISE = 3 * TILE;
    private static final int LIFT_FRAMES = 240;

    float x = 2 * TILE;
    float y = 4 * TILE;
    boolean isOnGround;
    boolean isAtWall;
    boolean isOnLift;
    float liftTop = TILE;
    int coins;

    private final SpatialGrid2D grid = SpatialGrid2D.builder(Axis.unbounded(), Axis.unbounded())
            .capacity(256)
            .cellSize(2 * TILE)
            .bodies()
            .build();
    private final GridReader2D solids = grid.newReader();
    private final GridReader2D triggers = grid.newReader();
    private final Slide slide = new Slide();
    private final int[] touched = new int[4];
    private float speedY;
    private int frames;

    Platformer() {
        grid.insertCircle(HILL, HILL_X, HILL_Y, HILL_RADIUS);
        grid.setLayers(HILL, SOLID);
        grid.insertBox(LIFT, LIFT_LEFT, liftTop - LIFT_RISE, LIFT_RIGHT, liftTop);
        grid.setLayers(LIFT, SOLID);
        for (int row = 0; row < LEVEL.length; row++) {
            for (int column = 0; column < LEVEL[row].length(); column++) {
                place(LEVEL[row].charAt(column), column * TILE, (LEVEL.length - 1 - row) * TILE);
            }
        }
        grid.pack();
        solids.setOneWay(LEDGES, 0, 1);
        triggers.setLayerMask(COINS);
    }

    private void place(char symbol, float left, float bottom) {
        int id = grid.size();
        if (symbol == '#') {
            grid.insertBox(id, left, bottom, left + TILE, bottom + TILE);
            grid.setLayers(id, SOLID);
        } else if (symbol == '-') {
            grid.insertBox(id, left, bottom + 0.8f * TILE, left + TILE, bottom + TILE);
            grid.setLayers(id, LEDGES);
        } else if (symbol == 'o') {
            grid.insertCircle(id, left + TILE / 2, bottom + TILE / 2, TILE / 3);
            grid.setLayers(id, COINS);
        }
    }

    /** {@code run} is -1 for left, 1 for right, or 0. */
    void frame(int run, boolean jump, boolean drop) {
        float liftDy = moveLift();
        // A rising lift pushes its rider, but a sinking one would leave it behind.
        float carry = isOnLift && !jump ? Math.min(liftDy, 0) : 0;
        // Gravity applies on the ground too, since a slide lists only what stopped or pushed the hero.
        speedY = jump && isOnGround ? JUMP_SPEED : speedY - GRAVITY * SECONDS_PER_FRAME;
        solids.setLayerMask(drop ? SOLID : SOLID | LEDGES);
        moveAndSlide(run * RUN_SPEED * SECONDS_PER_FRAME, speedY * SECONDS_PER_FRAME + carry);
        int count = triggers.queryBox(x - HALF_WIDTH, y - HALF_HEIGHT, x + HALF_WIDTH, y + HALF_HEIGHT, touched);
        for (int i = 0; i < count; i++) {
            grid.remove(touched[i]);
            coins++;
        }
    }

    /** Returns how far the lift rose. */
    private float moveLift() {
        float before = liftTop;
        liftTop = TILE + LIFT_RISE * (float) (1 - Math.cos(2 * Math.PI * ++frames / LIFT_FRAMES)) / 2;
        grid.moveBox(LIFT, LIFT_LEFT, liftTop - LIFT_RISE, LIFT_RIGHT, liftTop);
        return liftTop - before;
    }

    private void moveAndSlide(float dx, float dy) {
        int contacts = solids.slideBox(x - HALF_WIDTH, y - HALF_HEIGHT, x + HALF_WIDTH, y + HALF_HEIGHT, dx, dy, slide);
        x += slide.dx();
        y += slide.dy();
        isOnGround = false;
        isOnLift = false;
        isAtWall = false;
        for (int i = 0; i < contacts; i++) {
            float up = slide.normalY(i);
            if (up < -GROUND_NORMAL) {
                speedY = Math.min(speedY, 0);
            } else if (up <= GROUND_NORMAL) {
                isAtWall = true;
            } else if (speedY <= 0) { // A rising lift also pushes a hero who has just jumped.
                speedY = 0;
                isOnGround = true;
                isOnLift |= slide.id(i) == LIFT;
            }
        }
    }

    /** Runs to the right, jumps at every wall unless on the lift, and drops through the ledge halfway along. */
    void playFrame() {
        frame(1, isAtWall && !isOnLift && x < LIFT_RIGHT, x > 36 * TILE);
    }

    @Override
    public void close() {
        grid.close();
    }

    /** Plays the level and draws the trail. */
    public static void main(String[] args) {
        Kernels.warmUp();
        char[][] picture = new char[LEVEL.length][];
        for (int row = 0; row < LEVEL.length; row++) {
            picture[row] = LEVEL[row].toCharArray();
            for (int column = 0; column < picture[row].length; column++) {
                double dx = (column + 0.5) * TILE - HILL_X;
                double dy = (LEVEL.length - row - 0.5) * TILE - HILL_Y;
                if (Math.hypot(dx, dy) < HILL_RADIUS) {
                    picture[row][column] = '@';
                }
            }
        }
        try (var game = new Platformer()) {
            for (int frame = 0; frame < 900; frame++) {
                game.playFrame();
                int row = LEVEL.length - 1 - (int) (game.y / TILE);
                if (row >= 0 && picture[row][(int) (game.x / TILE)] != '@') {
                    picture[row][(int) (game.x / TILE)] = '.';
                }
            }
            for (char[] row : picture) {
                System.out.println(new String(row));
            }
            System.out.println(game.coins + " coins");
        }
    }
}
