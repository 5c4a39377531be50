package io.offgrid.support;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.GridReaderRayTest;
import io.offgrid.GridReaderTest;
import io.offgrid.SpatialGridTest;
import io.offgrid.contract.LargeWorldTest;
import io.offgrid.contract.OracleTest;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * What PIT runs against each mutant: the other tests, in pieces of a fitting size. PIT stops at the first piece that
 * fails, and takes longer to start one than most tests take to run.
 */
class MutationSuite {
    private static final Launcher LAUNCHER = LauncherFactory.create();

    private final OracleTest oracle = new OracleTest();

    private static final class Outcome implements TestExecutionListener {
        int finished;
        Throwable failure;

        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            finished += test.isTest() ? 1 : 0;
            if (failure == null && result.getStatus() == TestExecutionResult.Status.FAILED) {
                failure = result.getThrowable().orElseThrow();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "AxisTest",
                "CastHitsTest",
                "ColumnsTest",
                "ContactSetTest",
                "GridBuilderSeparateTest",
                "GridReaderConvexTest",
                "GridReaderRayTest",
                "GridReaderTest",
                "GrowthTest",
                "IdTableTest",
                "InterestSetTest",
                "NeighborSweepTest",
                "PairCursorTest",
                "RayTestTest",
                "SlidePushTest",
                "SlideTest",
                "SpatialGridEventsTest",
                "SpatialGridTest",
                "contract.CastOracleTest",
                "contract.MoverCasesTest",
                "contract.MoverTest",
                "contract.SlideOverTimeTest",
                "contract.SlidePropertiesTest",
                "contract.TileWorldTest",
                "contract.WalkingBotTest",
                "cost.MemoryTest",
                "internal.base.ParallelPassesTest",
                "internal.geometry.CellMapTest",
                "internal.geometry.PlanesTest",
                "internal.query.InterestStateTest",
                "internal.store.IdSetTest",
                "internal.store.LayerPyramidTest",
                "internal.sort.TablePlanTest",
                "internal.scan.SearchTest",
                "internal.scan.TornReadTest",
                "internal.cursor.PairSortTest"
            })
    void testsOf(String name) {
        run(name);
    }

    private static void run(String name) {
        var outcome = new Outcome();
        LAUNCHER.execute(
                LauncherDiscoveryRequestBuilder.request()
                        .selectors(DiscoverySelectors.selectClass("io.offgrid." + name))
                        .filters(EngineFilter.includeEngines("junit-jupiter"), TagFilter.excludeTags("once", "slow"))
                        .build(),
                outcome);
        if (outcome.failure != null) {
            throw new AssertionError(outcome.failure);
        }
        assertTrue(outcome.finished > 0, name + " has no tests");
    }

    private static void forSeeds(RepetitionInfo repetition, int count, LongConsumer property) {
        long first = (repetition.getCurrentRepetition() - 1L) * count;
        LongStream.range(first, first + count).forEach(property);
    }

    @RepeatedTest(8)
    void queries(RepetitionInfo repetition) {
        forSeeds(repetition, 4, oracle::queriesMatchBruteForce);
    }

    @RepeatedTest(6)
    void cursors(RepetitionInfo repetition) {
        forSeeds(repetition, 2, oracle::sweepsAndPairsMatchBruteForce);
        forSeeds(repetition, 3, oracle::pairsInCrowdsMatchBruteForce);
    }

    @RepeatedTest(2)
    void copies(RepetitionInfo repetition) {
        forSeeds(repetition, 4, oracle::aCopyAnswersLikeItsSourceAndGoesItsOwnWay);
        forSeeds(repetition, 4, oracle::afterPackTheOrderDependsOnTheContentsAlone);
        forSeeds(repetition, 4, new SpatialGridTest()::entriesCopiedOntoOtherAxesMatchBruteForce);
    }

    @RepeatedTest(2)
    void events(RepetitionInfo repetition) {
        forSeeds(repetition, 2, oracle::contactsMatchBruteForce);
        forSeeds(repetition, 6, oracle::anObserverWhoStaysPutMatchesBruteForce);
    }

    @RepeatedTest(1)
    void raysAndCells(RepetitionInfo repetition) {
        forSeeds(repetition, 200, new GridReaderRayTest()::aHitIsTheFirstTouchThatSamplingFinds);
        forSeeds(repetition, 30, new GridReaderTest()::theCellsUnderAShapeAreThoseItReaches);
    }

    @RepeatedTest(12)
    @Tag("slow")
    void largeWorlds(RepetitionInfo repetition) {
        forSeeds(repetition, 1, new LargeWorldTest()::play);
    }

    @ParameterizedTest
    @Tag("slow")
    @ValueSource(
            strings = {"cost.CliffsTest", "contract.DeterminismTest", "contract.ErrorsTest", "contract.KnownFaultsTest"
            })
    void slowTestsOf(String name) {
        run(name);
    }
}
