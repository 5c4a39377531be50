package io.offgrid.examples.dyn4j;

import java.util.SplittableRandom;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.world.World;

/** Seeded dyn4j worlds of circles and boxes about a meter across. */
enum Dyn4jScene {
    /** Bodies fall into a bin and come to rest on each other. */
    PILE {
        @Override
        void fill(World<Body> world, int bodies, SplittableRandom random) {
            int columns = (int) Math.ceil(2 * Math.sqrt(bodies));
            double width = columns * SPACING;
            addWall(world, width / 2, -0.5, width + 2, 1);
            addWall(world, -0.5, width / 2, 1, width);
            addWall(world, width + 0.5, width / 2, 1, width);
            for (int i = 0; i < bodies; i++) {
                int row = i / columns;
                double x = (i % columns + 0.5) * SPACING + random.nextDouble(-0.1, 0.1);
                world.addBody(newBody(x, (row + 1) * SPACING, random));
            }
        }
    },

    /** Bodies drift without gravity, with 100 square meters each, and seldom meet. */
    SPARSE {
        @Override
        void fill(World<Body> world, int bodies, SplittableRandom random) {
            world.setGravity(0, 0);
            double side = 10 * Math.sqrt(bodies);
            for (int i = 0; i < bodies; i++) {
                Body body = newBody(random.nextDouble(side), random.nextDouble(side), random);
                body.setLinearVelocity(random.nextDouble(-5, 5), random.nextDouble(-5, 5));
                world.addBody(body);
            }
        }
    };

    private static final double SPACING = 1.5;

    abstract void fill(World<Body> world, int bodies, SplittableRandom random);

    static Body newBody(double x, double y, SplittableRandom random) {
        double size = random.nextDouble(0.6, 1.2);
        var body = new Body();
        body.addFixture(random.nextBoolean() ? Geometry.createCircle(size / 2) : Geometry.createSquare(size));
        body.setMass(MassType.NORMAL);
        body.translate(x, y);
        return body;
    }

    private static void addWall(World<Body> world, double x, double y, double width, double height) {
        var wall = new Body();
        wall.addFixture(Geometry.createRectangle(width, height));
        wall.setMass(MassType.INFINITE);
        wall.translate(x, y);
        world.addBody(wall);
    }
}
