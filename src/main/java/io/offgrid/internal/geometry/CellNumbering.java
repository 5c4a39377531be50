package io.offgrid.internal.geometry;

/**
 * The direct or the hashed part of a {@link CellMap}, in one form. A cell's <i>key</i> grows by a fixed step along each
 * axis, so a loop over a box of cells finds each bucket with one addition and one multiplication.
 *
 * @param scale how many buckets the 2^32 keys are spread over; 2^32 if each key is a bucket
 */
public record CellNumbering(long scale, int stepX, int stepY, int stepZ) {
    static CellNumbering direct(int cellsX, int cellsY) {
        return new CellNumbering(1L << Integer.SIZE, 1, cellsX, cellsX * cellsY);
    }

    public int key(int cellX, int cellY, int cellZ) {
        return cellX * stepX + cellY * stepY + cellZ * stepZ;
    }

    public int bucket(int key) {
        return (int) ((Integer.toUnsignedLong(key) * scale) >>> Integer.SIZE);
    }
}
