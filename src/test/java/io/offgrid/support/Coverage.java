package io.offgrid.support;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Loads a copy of the library that counts calls and branches in one class, and in all that it calls in the library,
 * however indirectly. It leaves out that class's initializers, and assert statements. It counts for one thread, and a
 * JVM may use one instance at a time.
 */
public final class Coverage extends ClassLoader {
    private static final int[] COUNTS = new int[1 << 16];

    /** Every class that was compiled with the root. */
    private final Map<Class<?>, ClassModel> models = new LinkedHashMap<>();

    private final Set<MethodModel> watched = new LinkedHashSet<>();
    private final Map<String, byte[]> rewritten = new HashMap<>();

    /** For each count, what it means if it stays 0. */
    private final List<String> gaps = new ArrayList<>();

    /** The index of each count of calls to a method of the root. */
    private final Map<String, Integer> entrances = new LinkedHashMap<>();

    private final ClassModel root;

    public Coverage(String rootName) throws IOException, ClassNotFoundException, URISyntaxException {
        super(Coverage.class.getClassLoader());
        Class<?> rootClass = getParent().loadClass(rootName);
        Path folder = Path.of(
                rootClass.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (Stream<Path> files = Files.walk(folder.resolve("io"))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class"))
                    .sorted()
                    .toList()) {
                ClassModel model = ClassFile.of().parse(file);
                models.put(getParent().loadClass(nameOf(model.thisClass().asSymbol())), model);
            }
        }
        root = models.get(rootClass);
        root.methods().stream().filter(Coverage::isEntrance).forEach(this::watch);
        watched.stream().map(method -> method.parent().orElseThrow()).distinct().forEach(this::rewrite);
    }

    /** The rewritten code calls this. */
    public static void count(int index) {
        COUNTS[index]++;
    }

    /**
     * Has a copy of the class supply some work, and counts the second run of it. What happens only once is too rare to
     * enter the JIT's profile.
     */
    public void measure(Class<? extends Supplier<Runnable>> source) throws ReflectiveOperationException {
        var supplier =
                (Supplier<?>) loadClass(source.getName()).getConstructor().newInstance();
        var work = (Runnable) supplier.get();
        work.run();
        Arrays.fill(COUNTS, 0);
        work.run();
    }

    /** Names each method that was not called, and each way that a branch did not go. */
    public List<String> missed() {
        List<String> missed = new ArrayList<>();
        for (int index = 0; index < gaps.size(); index++) {
            if (COUNTS[index] == 0) {
                missed.add(gaps.get(index));
            }
        }
        return missed;
    }

    /** How often each method of the root was called, other than the private ones. */
    public Map<String, Integer> calls() {
        Map<String, Integer> calls = new LinkedHashMap<>();
        entrances.forEach((method, index) -> calls.put(method, COUNTS[index]));
        return calls;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("io.offgrid.") || name.equals(Coverage.class.getName())) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = rewritten.getOrDefault(name, in.readAllBytes());
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    private static String nameOf(ClassDesc type) {
        return type.packageName() + "." + type.displayName();
    }

    private static boolean isEntrance(MethodModel method) {
        return !method.flags().has(AccessFlag.PRIVATE)
                && !method.methodName().stringValue().startsWith("<");
    }

    private void watch(MethodModel method) {
        if (method.code().isEmpty() || !watched.add(method)) {
            return;
        }
        boolean isInAssert = false;
        for (CodeElement element : method.code().orElseThrow()) {
            isInAssert = isInAssert(element, isInAssert);
            if (!isInAssert && element instanceof InvokeInstruction call) {
                watchTargets(call.owner().asSymbol(), call.name().stringValue(), call.typeSymbol());
            } else if (!isInAssert && element instanceof InvokeDynamicInstruction lambda) {
                for (ConstantDesc argument : lambda.bootstrapArgs()) {
                    if (argument instanceof DirectMethodHandleDesc body
                            && body.lookupDescriptor().startsWith("(")) {
                        watchTargets(
                                body.owner(), body.methodName(), MethodTypeDesc.ofDescriptor(body.lookupDescriptor()));
                    }
                }
            }
        }
    }

    /** A call may reach a method that its owner inherits, or one that overrides it. */
    private void watchTargets(ClassDesc ownerName, String name, MethodTypeDesc type) {
        for (Class<?> owner : models.keySet()) {
            if (owner.descriptorString().equals(ownerName.descriptorString())) {
                boolean isInherited = methods(owner, name, type).isEmpty();
                for (Class<?> other : models.keySet()) {
                    if (owner.isAssignableFrom(other) || (isInherited && other.isAssignableFrom(owner))) {
                        methods(other, name, type).forEach(this::watch);
                    }
                }
            }
        }
    }

    private List<MethodModel> methods(Class<?> owner, String name, MethodTypeDesc type) {
        return models.get(owner).methods().stream()
                .filter(method -> method.methodName().equalsString(name)
                        && method.methodTypeSymbol().equals(type))
                .toList();
    }

    /** An assert statement starts by reading the class's flag, and ends with a throw. */
    private static boolean isInAssert(CodeElement element, boolean wasInAssert) {
        return wasInAssert
                ? !(element instanceof ThrowInstruction)
                : element instanceof FieldInstruction field && field.name().equalsString("$assertionsDisabled");
    }

    private void rewrite(ClassModel model) {
        ClassTransform transform = (builder, element) -> {
            if (element instanceof MethodModel method && watched.contains(method)) {
                builder.transformMethod(method, MethodTransform.transformingCode(new Counters(model, method)));
            } else {
                builder.with(element);
            }
        };
        // Short jumps that no longer reach would make the transform run twice, and so add every count twice.
        ClassFile files = ClassFile.of(ClassFile.ShortJumpsOption.FAIL_ON_SHORT_JUMPS);
        rewritten.put(nameOf(model.thisClass().asSymbol()), files.transformClass(model, transform));
    }

    /** Adds a count to the start of one method, and to each way out of each of its branches. */
    private final class Counters implements CodeTransform {
        private final String name;
        private final boolean isEntrance;
        private int line;
        private int branchInLine;
        private boolean isInAssert;

        Counters(ClassModel owner, MethodModel method) {
            name = owner.thisClass().asSymbol().displayName() + "."
                    + method.methodName().stringValue();
            isEntrance = owner.equals(root) && isEntrance(method);
        }

        @Override
        public void atStart(CodeBuilder code) {
            if (isEntrance) {
                entrances.put(entrances.containsKey(name) ? name + " " + gaps.size() : name, gaps.size());
            }
            addCount(code, name + " is never called");
        }

        @Override
        public void accept(CodeBuilder code, CodeElement element) {
            isInAssert = isInAssert(element, isInAssert);
            if (element instanceof LineNumber number && number.line() != line) {
                line = number.line();
                branchInLine = 0;
            }
            if (isInAssert) {
                code.with(element);
            } else if (element instanceof BranchInstruction branch && isConditional(branch.opcode())) {
                countBranch(code, branch);
            } else if (element instanceof TableSwitchInstruction table) {
                countSwitch(code, table.cases(), table.defaultTarget());
            } else if (element instanceof LookupSwitchInstruction lookup) {
                countSwitch(code, lookup.cases(), lookup.defaultTarget());
            } else {
                code.with(element);
            }
        }

        private static boolean isConditional(Opcode jump) {
            return jump != Opcode.GOTO && jump != Opcode.GOTO_W;
        }

        private void countBranch(CodeBuilder code, BranchInstruction branch) {
            String place = name + ", line " + line + ": branch " + ++branchInLine;
            Label jumped = code.newLabel();
            Label next = code.newLabel();
            code.branch(branch.opcode(), jumped);
            addCount(code, place + " never falls through");
            code.goto_(next).labelBinding(jumped);
            addCount(code, place + " never jumps");
            code.goto_(branch.target()).labelBinding(next);
        }

        private void countSwitch(CodeBuilder code, List<SwitchCase> cases, Label otherwise) {
            String place = name + ", line " + line + ": the switch never takes ";
            List<SwitchCase> detours = cases.stream()
                    .map(each -> SwitchCase.of(each.caseValue(), code.newLabel()))
                    .toList();
            Label detour = code.newLabel();
            code.lookupswitch(detour, detours).labelBinding(detour);
            addCount(code, place + "its default");
            code.goto_(otherwise);
            for (int i = 0; i < cases.size(); i++) {
                code.labelBinding(detours.get(i).target());
                addCount(code, place + "case " + cases.get(i).caseValue());
                code.goto_(cases.get(i).target());
            }
        }

        private void addCount(CodeBuilder code, String gap) {
            MethodTypeDesc takesInt = MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_int);
            code.loadConstant(gaps.size()).invokestatic(ClassDesc.of(Coverage.class.getName()), "count", takesInt);
            gaps.add(gap);
        }
    }
}
