package io.offgrid.internal.geometry;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("any-kernel")
class PlanesTest {
    private final double[] nearest = new double[3];

    @Test
    void theNearestPointIsTheOneThatAlternatingProjectionsReach() {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 300; trial++) {
            var planes = new Planes();
            for (int plane = trial % Planes.CAPACITY; plane >= 0; plane--) {
                double[] normal = random.doubles(3, -1, 1).toArray();
                Vectors.addScaled(new double[3], normal, 1 / Vectors.length(normal), normal);
                planes.add(normal, random.nextDouble(-1, -0.3)); // The origin is in front of every plane.
            }
            double[] target = random.doubles(3, -5, 5).toArray();
            assertTrue(planes.findNearest(target, nearest));
            assertArrayEquals(project(planes, target), nearest, 1e-6, "trial " + trial);
        }
    }

    /** Hildreth's method: each plane in turn corrects its own push, which never falls below 0. */
    private static double[] project(Planes planes, double[] target) {
        double[] point = target.clone();
        double[] pushes = new double[planes.count];
        for (int round = 0; round < 5000; round++) {
            for (int plane = 0; plane < planes.count; plane++) {
                double depth = planes.offsets[plane] - Vectors.dot(planes.normals[plane], point);
                double change = Math.max(depth, -pushes[plane]);
                pushes[plane] += change;
                Vectors.addScaled(point, planes.normals[plane], change, point);
            }
        }
        return point;
    }

    @Test
    void parallelPlanesThatFaceApartLeaveNoRoom() {
        var planes = new Planes();
        planes.add(new double[] {1, 0, 0}, 1);
        planes.add(new double[] {-1, 0, 0}, 0);
        assertFalse(planes.findNearest(new double[3], nearest));
    }

    @Test
    void aPlaneThatCutsOffACornerLeavesNoRoom() {
        var planes = new Planes();
        planes.add(new double[] {1, 0, 0}, 1);
        planes.add(new double[] {0, 1, 0}, 1);
        planes.add(new double[] {0, 0, 1}, 1);
        planes.add(new double[] {-2 / 3.0, -2 / 3.0, -1 / 3.0}, 0);
        assertFalse(planes.findNearest(new double[3], nearest));
    }
}
