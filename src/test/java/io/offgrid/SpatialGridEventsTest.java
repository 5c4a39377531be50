package io.offgrid;

import static io.offgrid.support.AnyGrid.at;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.offgrid.support.AnyGrid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** What bulk writes and growth into another grid mean to contact and interest sets. */
@ParameterizedClass
@CsvSource({"2, false", "2, true", "3, false", "3, true"})
class SpatialGridEventsTest extends EventFixture {
    SpatialGridEventsTest(int dimensions, boolean packed) {
        super(dimensions, packed);
    }

    private void moveTo(AnyGrid other) {
        other.grid.copyEntriesFrom(any.grid);
        any = other;
        pairs = any.grid.newPairCursor();
    }

    @Test
    void growthRespawnsNothingAndMissesNoChangeOfOwner() {
        var view = new InterestSet(8);
        var set = new ContactSet(8);
        for (int id = 0; id < 3; id++) {
            any.grid.remove(id);
            any.insertBall(id, at(2f * id), 1);
        }
        look(view, 10, 12);
        touch(set);
        moveTo(newGrid(1000, 3));
        assertEquals("[] []", look(view, 10, 12));
        assertEquals("[] []", touch(set));

        any.grid.remove(2);
        moveTo(newGrid(3, 50));
        any.insertBall(2, at(4), 1);
        any.grid.remove(0); // the first removal in either grid, like the one that the sets have seen
        any.insertBall(0, at(0), 1);
        assertEquals("[0, 2] [0, 2]", look(view, 10, 12));
        assertEquals("[[0, 1], [1, 2]] [[0, 1], [1, 2]]", touch(set));

        any.grid.remove(2);
        moveTo(newGrid(2, 1));
        assertEquals("[2] []", look(view, 10, 12));
        assertEquals("[[1, 2]] []", touch(set));
    }

    @Test
    void anUpdateKeepsTheWallsAndGivesNoEvents() {
        var view = new InterestSet(8);
        var set = new ContactSet(8);
        float[][] units = new float[dimensions][2];
        any.insertBox(7, at(1, -5, -5), at(2, 5, 5));
        units[0][1] = 1;
        for (int frame = 0; frame < 3; frame++) {
            any.grid.update(Columns.points(units), 2);
            assertEquals(frame == 0 ? "[] [0, 1, 7]" : "[] []", look(view, 10, 12));
            assertEquals(frame == 0 ? "[] [[1, 7]]" : "[] []", touch(set));
        }
    }
}
