package io.offgrid.internal.base;

/** Argument checks. Messages are built out of line, so that each check inlines as a compare and a branch. */
public final class Checks {
    /** Squared distances between coordinates this large still fit a float. */
    public static final float MAX_COORDINATE = 1e18f;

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

    public static boolean isStorable(float value) {
        return Math.abs(value) <= MAX_COORDINATE;
    }

    public static void storable(String name, float value) {
        if (!isStorable(value)) {
            throw invalid(name, value, "use a number between -1e18 and 1e18");
        }
    }

    public static void position(float x, float y, float z) {
        storable("x", x);
        storable("y", y);
        storable("z", z);
    }

    /** A query may be centered beyond where entries can be stored. */
    public static void center(float x, float y, float z) {
        finite("x", x);
        finite("y", y);
        finite("z", z);
    }

    public static void box(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        ordered("minX", minX, "maxX", maxX);
        ordered("minY", minY, "maxY", maxY);
        ordered("minZ", minZ, "maxZ", maxZ);
    }

    public static void storableBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        box(minX, minY, minZ, maxX, maxY, maxZ);
        storable("minX", minX);
        storable("maxX", maxX);
        storable("minY", minY);
        storable("maxY", maxY);
        storable("minZ", minZ);
        storable("maxZ", maxZ);
    }

    public static void storableBall(float x, float y, float z, float radius) {
        if (!(radius >= 0 && radius <= MAX_COORDINATE)) {
            throw invalid("radius", radius, "use a number from 0 to 1e18");
        }
        position(x, y, z);
    }

    public static void finite(String name, float value) {
        if (!Float.isFinite(value)) {
            throw invalid(name, value, "use a finite number");
        }
    }

    public static void distance(String name, float value) {
        if (!(value >= 0)) {
            throw invalid(name, value, "use zero or more");
        }
    }

    public static void ordered(String minName, float min, String maxName, float max) {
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

    public static IllegalArgumentException invalid(String name, float value, String fix) {
        return new IllegalArgumentException(name + " is " + value + "; " + fix);
    }

    private static NullPointerException missing(String name) {
        return new NullPointerException(name + " is null; pass a non-null value");
    }

    private static IllegalArgumentException unordered(String minName, float min, String maxName, float max) {
        return invalid(minName, min, maxName + " is " + max + "; use numbers with " + minName + " <= " + maxName);
    }
}
