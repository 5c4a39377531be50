package io.offgrid.internal.scan;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import org.junit.jupiter.api.Test;

/** The comment on {@link IdTests#keepOwnersNear} says why C2 must compile that method by itself. */
class InliningTest {
    /** C2's default FreqInlineSize. */
    private static final int MAX_INLINED_BYTES = 325;

    @Test
    void theTestOfUnsortedBodiesIsTooLongToInline() throws IOException {
        try (InputStream in = IdTests.class.getResourceAsStream("IdTests.class")) {
            int length = ClassFile.of().parse(in.readAllBytes()).methods().stream()
                    .filter(method -> method.methodName().equalsString("keepOwnersNear"))
                    .mapToInt(method -> method.findAttribute(Attributes.code())
                            .orElseThrow()
                            .codeLength())
                    .sum();
            assertTrue(length > MAX_INLINED_BYTES, length + " bytes");
        }
    }
}
