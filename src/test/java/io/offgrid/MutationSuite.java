package io.offgrid;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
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
 * What PIT runs against each mutant: a few seconds' worth of the other tests. A class counts as one test, because PIT
 * takes longer to start a test than most take to run.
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
                "BulkWritesTest",
                "CastOracleTest",
                "CastTest",
                "CellsTest",
                "ConvexTest",
                "ErrorsTest",
                "EventsTest",
                "MemoryTest",
                "MoverTest",
                "RayTest",
                "SeamRoundingTest",
                "internal.base.RoundsTest",
                "internal.query.MembersTest",
                "internal.search.TornReadTest",
                "internal.sweep.PairSortTest"
            })
    void testsOf(String name) {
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

    private static void forSeeds(int count, LongConsumer property) {
        LongStream.range(0, count).forEach(property);
    }

    @Test
    void queries() {
        forSeeds(50, oracle::queriesMatchBruteForce);
    }

    @Test
    void cursors() {
        forSeeds(25, oracle::sweepsAndPairsMatchBruteForce);
    }

    @Test
    void copies() {
        forSeeds(15, oracle::aCopyAnswersLikeItsSourceAndGoesItsOwnWay);
        forSeeds(15, oracle::afterPackTheOrderDependsOnTheContentsAlone);
        forSeeds(15, new BulkWritesTest()::entriesCopiedOntoOtherAxesMatchBruteForce);
    }

    @Test
    void events() {
        forSeeds(8, oracle::contactsMatchBruteForce);
        forSeeds(20, oracle::anObserverWhoStaysPutMatchesBruteForce);
    }

    @Test
    void rays() {
        forSeeds(300, new RayTest()::aHitIsTheFirstTouchThatSamplingFinds);
    }

    @Test
    void cells() {
        forSeeds(50, new CellsTest()::theCellsUnderAShapeAreThoseItReaches);
        forSeeds(20, new CellsTest()::occupancyMatchesAPlainCount);
    }

    @Test
    void largeWorlds() {
        forSeeds(8, new LargeWorldTest()::play);
    }

    @Test
    void goldenHashes() {
        var test = new DeterminismTest();
        test.aSimulationReplaysBitForBitOnAnyNumberOfThreads(2);
        test.castsConvexRegionsAndContactsReplayBitForBitOnAnyNumberOfThreads(2);
    }
}
