package io.offgrid.internal.scan;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.offgrid.internal.kernel.KernelChoice;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * C2 must compile these loops by themselves, and their comments say why. Without a JVM flag, only a method's length can
 * keep it from being inlined.
 */
@Tag("any-kernel")
class InliningTest {
    /** C2's default FreqInlineSize. */
    private static final int MAX_INLINED_BYTES = 325;

    /** Shortened to 320 bytes, this made unsorted box queries 10 to 18% slower in four of six compilations. */
    @Test
    void theTestOfUnsortedBodiesIsTooLongToInline() throws IOException {
        assertTooLongToInline(IdTests.class, "keepBodiesNear");
    }

    /** With this loop inlined, a 3D query per point lost a third: 0.70 of a sorted grid's speed, down from 1.04. */
    @Test
    void theScalarTestOfBallsIsTooLongToInline() throws IOException {
        assertTooLongToInline(KernelChoice.SCALAR.getClass(), "matchBall");
    }

    private static void assertTooLongToInline(Class<?> type, String methodName) throws IOException {
        try (InputStream in = type.getResourceAsStream(type.getSimpleName() + ".class")) {
            int length = ClassFile.of().parse(in.readAllBytes()).methods().stream()
                    .filter(method -> method.methodName().equalsString(methodName))
                    .mapToInt(method -> method.findAttribute(Attributes.code())
                            .orElseThrow()
                            .codeLength())
                    .sum();
            assertTrue(length > MAX_INLINED_BYTES, methodName + " has only " + length + " bytes");
        }
    }
}
