package io.offgrid.internal;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Methods that C2 must compile by themselves. The comments on scanCells and points have the reasons. */
class InliningTest {
    /** C2's default FreqInlineSize. */
    private static final int MAX_INLINED_BYTES = 325;

    @ParameterizedTest
    @CsvSource({
        "scan/TableScan, scanCells",
        "scan/ScalarKernel, points",
        "scan/ScalarKernel, balls",
        "scan/ScalarKernel, overlaps",
        "scan/ScalarKernel, gaps"
    })
    void aScanIsTooLongToInline(String type, String name) throws IOException {
        try (InputStream in = InliningTest.class.getResourceAsStream(type + ".class")) {
            int length = ClassFile.of().parse(in.readAllBytes()).methods().stream()
                    .filter(method -> method.methodName().equalsString(name))
                    .mapToInt(method -> method.findAttribute(Attributes.code())
                            .orElseThrow()
                            .codeLength())
                    .sum();
            assertTrue(length > MAX_INLINED_BYTES, length + " bytes");
        }
    }
}
