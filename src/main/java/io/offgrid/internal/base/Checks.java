package io.offgrid.internal.base;

/** Argument checks. Messages are built out of line, so that each check inlines as a compare and a branch. */
public final class Checks {
    /** Squared distances between coordinates this large still fit a float. */
    public static final float MAX_COORDINATE = 1e18f;

    /** The same limit without the rounding to float. No float lies between the two. */
    private static final double LIMIT = 1e18;

    private Checks() {}

    public static void id(String name, int id, int capacity) {
        if (id < 0 || id >= capacity) {
            throw badId(name, id, capacity);
        }
    }

    public static IndexOutOfBoundsException badId(String name, int id, int capacity) {
        return new IndexOutOfBoundsException(name + " is " + id + "; use an id from 0 to " + (capacity - 1)
                + ", or call ensureCapacity on the grid first");
    }

    public static void index(String name, int index, int count) {
        if (index < 0 || index >= count) {
            throw new IndexOutOfBoundsException(name + " is " + index + "; use at least 0 and less than " + count);
        }
    }

    public static boolean isStorable(double value) {
        return Math.abs(value) <= LIMIT;
    }

    public static void storable(String name, double value) {
        if (!isStorable(value)) {
            throw invalid(name, value, "use a number between -1e18 and 1e18");
        }
    }

    public static void position(double x, double y, double z) {
        storable("x", x);
        storable("y", y);
        storable("z", z);
    }

    public static void box(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        ordered("minX", minX, "maxX", maxX);
        ordered("minY", minY, "maxY", maxY);
        ordered("minZ", minZ, "maxZ", maxZ);
    }

    public static void storableBox(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        box(minX, minY, minZ, maxX, maxY, maxZ);
        storable("minX", minX);
        storable("maxX", maxX);
        storable("minY", minY);
        storable("maxY", maxY);
        storable("minZ", minZ);
        storable("maxZ", maxZ);
    }

    public static void storableBall(double x, double y, double z, double radius) {
        if (!(radius >= 0 && radius <= LIMIT)) {
            throw invalid("radius", radius, "use a number from 0 to 1e18");
        }
        position(x, y, z);
    }

    public static void finite(String name, double value) {
        if (!Double.isFinite(value)) {
            throw invalid(name, value, "use a finite number");
        }
    }

    public static void distance(String name, double value) {
        if (!(value >= 0)) {
            throw invalid(name, value, "use zero or more");
        }
    }

    public static void ordered(String minName, double min, String maxName, double max) {
        if (!(min <= max)) {
            throw unordered(minName, min, maxName, max);
        }
    }

    public static void between(String name, int value, int min, int max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(name + " is " + value + "; use a value from " + min + " to " + max);
        }
    }

    /** Checks that a set has room for the longest list of one that it copies. */
    public static void fitsSet(int needed, int capacity) {
        if (needed > capacity) {
            throw new IllegalArgumentException("source has " + needed + " members or events, but this set has capacity "
                    + capacity + "; call ensureCapacity(" + needed + ") on it first");
        }
    }

    public static <T> T notNull(String name, T value) {
        if (value == null) {
            throw missing(name);
        }
        return value;
    }

    public static IllegalArgumentException invalid(String name, double value, String fix) {
        return new IllegalArgumentException(name + " is " + text(value) + "; " + fix);
    }

    /** A value as its caller wrote it: a float that was widened on the way here has its short form. */
    public static String text(double value) {
        return (float) value == value ? Float.toString((float) value) : Double.toString(value);
    }

    private static NullPointerException missing(String name) {
        return new NullPointerException(name + " is null; pass a non-null value");
    }

    private static IllegalArgumentException unordered(String minName, double min, String maxName, double max) {
        return invalid(minName, min, maxName + " is " + text(max) + "; use numbers with " + minName + " <= " + maxName);
    }
}
