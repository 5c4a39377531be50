package io.offgrid;

/** Argument checks. Messages are built out of line, so that each check inlines as a compare and a branch. */
final class Checks {
    /** Squared distances between coordinates this large still fit a float. */
    static final float MAX_COORDINATE = 1e18f;

    private Checks() {}

    static void id(String name, int id, int capacity) {
        if (id < 0 || id >= capacity) {
            throw badId(name, id, capacity);
        }
    }

    static IndexOutOfBoundsException badId(String name, int id, int capacity) {
        return new IndexOutOfBoundsException(name + " is " + id + "; use an id from 0 to " + (capacity - 1)
                + ", or build the grid with a larger capacity");
    }

    static void index(String name, int index, int count) {
        if (index < 0 || index >= count) {
            throw new IndexOutOfBoundsException(name + " is " + index + "; use at least 0 and less than " + count);
        }
    }

    static boolean isStorable(float value) {
        return Math.abs(value) <= MAX_COORDINATE;
    }

    static void storable(String name, float value) {
        if (!isStorable(value)) {
            throw invalid(name, value, "use a number between -1e18 and 1e18");
        }
    }

    static void position(float x, float y, float z) {
        storable("x", x);
        storable("y", y);
        storable("z", z);
    }

    /** A query may be centered beyond where entries can be stored. */
    static void center(float x, float y, float z) {
        finite("x", x);
        finite("y", y);
        finite("z", z);
    }

    static void box(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        ordered("minX", minX, "maxX", maxX);
        ordered("minY", minY, "maxY", maxY);
        ordered("minZ", minZ, "maxZ", maxZ);
    }

    static void finite(String name, float value) {
        if (!Float.isFinite(value)) {
            throw invalid(name, value, "use a finite number");
        }
    }

    static void distance(String name, float value) {
        if (!(value >= 0)) {
            throw invalid(name, value, "use zero or more");
        }
    }

    static void ordered(String minName, float min, String maxName, float max) {
        if (!(min <= max)) {
            throw unordered(minName, min, maxName, max);
        }
    }

    static void between(String name, int value, int min, int max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(name + " is " + value + "; use a value from " + min + " to " + max);
        }
    }

    static <T> T notNull(String name, T value) {
        if (value == null) {
            throw missing(name);
        }
        return value;
    }

    static IllegalArgumentException invalid(String name, float value, String fix) {
        return new IllegalArgumentException(name + " is " + value + "; " + fix);
    }

    private static NullPointerException missing(String name) {
        return new NullPointerException(name + " is null; pass a non-null value");
    }

    private static IllegalArgumentException unordered(String minName, float min, String maxName, float max) {
        return invalid(minName, min, maxName + " is " + max + "; use numbers with " + minName + " <= " + maxName);
    }
}
