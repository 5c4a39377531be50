package io.offgrid.examples;

import io.offgrid.Axis;
import io.offgrid.GridReader2D;
import io.offgrid.Kernels;
import io.offgrid.Slide;
import io.offgrid.SpatialGrid2D;

/**
 * A hero walks over stairs and a round hill, rides a one-way lift, drops through a ledge, passes under a crusher and
 * picks up coins. The grid holds every shape, and one slide per frame does all the geometry.
 */
public final class Platformer implements AutoCloseable {
    /** A tile is #, a half tile _, a ledge - and a coin o. L and C mark the lift and the crusher at their lowest. */
    static final String[] LEVEL = {
        "#                                        #",
        "#                                        #",
        "#                           o            #",
        "#         o                ###----       #",
        "#        _#_       o       ###           #",
        "#    o _#####_           LL###     CC  o #",
        "##########################################",
    };

    static final float TILE = 0.7f;
    static final float HALF_WIDTH = 0.25f;
    static final float HALF_HEIGHT = 0.3f;
    static final float STEP_HEIGHT = 0.4f;
    static final float START_X = 2 * TILE;
    static final float START_Y = 4 * TILE;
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

    static final int LIFT = 1;
    private static final float LIFT_LEFT = 25 * TILE;
    private static final float LIFT_RIGHT = 27 * TILE;
    private static final float LIFT_RISE = 3 * TILE;
    private static final int LIFT_FRAMES = 240;

    private static final int CRUSHER = 2;
    private static final float CRUSHER_LEFT = 35 * TILE;
    private static final float CRUSHER_RIGHT = 37 * TILE;
    private static final float CRUSHER_RISE = 2 * TILE;
    private static final int CRUSHER_FRAMES = 180;

    private static final float NOT_DROPPING = Float.POSITIVE_INFINITY;

    float x = START_X;
    float y = START_Y;

    /** What the hero stands on, or -1 in the air. */
    int ground = -1;

    float liftTop = TILE;
    int coins;
    int deaths;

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

    /** The hero passes through ledges while above this height. */
    private float dropTo = NOT_DROPPING;

    Platformer() {
        grid.insertCircle(HILL, HILL_X, HILL_Y, HILL_RADIUS);
        grid.setLayers(HILL, SOLID);
        grid.insertBox(LIFT, LIFT_LEFT, 0.8f * TILE, LIFT_RIGHT, TILE);
        grid.setLayers(LIFT, LEDGES);
        grid.insertBox(CRUSHER, CRUSHER_LEFT, TILE, CRUSHER_RIGHT, 2 * TILE);
        grid.setLayers(CRUSHER, SOLID);
        for (int row = 0; row < LEVEL.length; row++) {
            for (int column = 0; column < LEVEL[row].length(); column++) {
                place(LEVEL[row].charAt(column), column * TILE, (LEVEL.length - 1 - row) * TILE);
            }
        }
        grid.pack();
        slide.setWalking(0, 1, 0, STEP_HEIGHT, GROUND_NORMAL);
        solids.setOneWay(LEDGES, 0, 1);
        triggers.setLayerMask(COINS);
    }

    private void place(char symbol, float left, float bottom) {
        int id = grid.size();
        if (symbol == '#' || symbol == '_') {
            grid.insertBox(id, left, bottom, left + TILE, bottom + (symbol == '#' ? TILE : TILE / 2));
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
        moveLiftAndCrusher();
        speedY = jump && ground >= 0 ? JUMP_SPEED : speedY - GRAVITY * SECONDS_PER_FRAME;
        if (drop) {
            // The hero would step back onto a ledge that is within a step of its feet.
            dropTo = y - 1.1f * STEP_HEIGHT;
        }
        solids.setLayerMask(y > dropTo ? SOLID : SOLID | LEDGES);
        walk(run * RUN_SPEED * SECONDS_PER_FRAME, speedY * SECONDS_PER_FRAME);
        if (slide.squeezed()) {
            deaths++;
            x = START_X;
            y = START_Y;
            ground = -1;
        }
        int count = triggers.queryBox(x - HALF_WIDTH, y - HALF_HEIGHT, x + HALF_WIDTH, y + HALF_HEIGHT, touched);
        for (int i = 0; i < count; i++) {
            grid.remove(touched[i]);
            coins++;
        }
    }

    private void moveLiftAndCrusher() {
        frames++;
        liftTop = TILE + LIFT_RISE * wave(LIFT_FRAMES);
        grid.moveBox(LIFT, LIFT_LEFT, liftTop - 0.2f * TILE, LIFT_RIGHT, liftTop);
        float bottom = TILE + CRUSHER_RISE * wave(CRUSHER_FRAMES);
        grid.moveBox(CRUSHER, CRUSHER_LEFT, bottom, CRUSHER_RIGHT, bottom + TILE);
    }

    /** Goes from 0 to 1 and back in a period of some frames. */
    private float wave(int period) {
        return (float) (1 - Math.cos(2 * Math.PI * frames / period)) / 2;
    }

    private void walk(float dx, float dy) {
        int contacts = solids.slideBox(x - HALF_WIDTH, y - HALF_HEIGHT, x + HALF_WIDTH, y + HALF_HEIGHT, dx, dy, slide);
        x += slide.dx();
        y += slide.dy();
        ground = slide.groundId();
        if (ground >= 0) {
            speedY = Math.max(speedY, 0);
            dropTo = NOT_DROPPING;
        }
        for (int i = 0; i < contacts; i++) {
            if (slide.normalY(i) < -GROUND_NORMAL) { // A ceiling ends a jump.
                speedY = Math.min(speedY, 0);
            }
        }
    }

    /** Runs to the right, drops through the ledge, and waits before the crusher until that is on its way up. */
    void playFrame() {
        int phase = frames % CRUSHER_FRAMES;
        boolean waits = x > 34 * TILE && x < 34.4f * TILE && (phase < 50 || phase > 90);
        frame(waits ? 0 : 1, false, x > 31 * TILE && x < 32 * TILE);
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
            for (int frame = 0; frame < 1200; frame++) {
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
