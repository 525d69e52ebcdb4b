package io.github.dynamicscheduler;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final String ROOT = "io.github.dynamicscheduler";
    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(ROOT);

    /** Each package may use only those in later layers. Packages in one layer may not use each other. */
    private static final List<List<String>> LAYERS = List.of(
            List.of(".testing"),
            List.of(".engine"),
            List.of(".engine.lifecycle"),
            List.of(".engine.registry", ".engine.execution"),
            List.of(".engine.sync"),
            List.of(".engine.job"),
            List.of(".engine.cluster"),
            List.of(".engine.event"),
            List.of(".engine.support"),
            List.of(".rules", ".store.memory", ".store.jdbc"),
            List.of(".store.jdbc.connection"),
            List.of(".store.jdbc.dialect"),
            List.of(".store.jdbc.sql"),
            List.of(".store", ".store.codec"),
            List.of(".store.model", ".monitor"),
            List.of(""),
            List.of(".cron", ".text"));

    @Test
    void eachPackageUsesOnlyLaterLayers() {
        assertThat(CORE.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
                .filteredOn(dependency -> isForbidden(dependency.getOriginClass(), dependency.getTargetClass()))
                .isEmpty();
    }

    @Test
    void onlyTheSchedulerAndItsBuilderKnowAllComponents() {
        classes()
                .that()
                .haveSimpleName("SchedulerComponents")
                .should()
                .onlyHaveDependentClassesThat()
                .belongToAnyOf(
                        DynamicScheduler.class,
                        SchedulerBuilder.class,
                        CORE.get(ROOT + ".engine.SchedulerComponents").reflect())
                .check(CORE);
    }

    @Test
    void engineComponentsDoNotDependOnAStoreImplementation() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + ".engine.*")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ROOT + ".store.memory", ROOT + ".store.jdbc..", ROOT + ".store.codec")
                .check(CORE);
    }

    @Test
    void coreDoesNotDependOnBoot() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.springframework.boot..")
                .check(CORE);
    }

    @Test
    void rulesDoNotDependOnAClockThreadOrStore() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + ".rules")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Clock.class, Thread.class)
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage(ROOT + ".store", ROOT + ".store.codec", ROOT + ".store.jdbc..")
                .check(CORE);
    }

    @Test
    void onlyTheJdbcStoreDependsOnSpringJdbc() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + ".store.jdbc..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.springframework.jdbc..")
                .check(CORE);
    }

    private static boolean isForbidden(JavaClass origin, JavaClass target) {
        return target.getPackageName().startsWith(ROOT)
                && !target.getPackageName().equals(origin.getPackageName())
                && getLayerIndex(target) <= getLayerIndex(origin);
    }

    private static int getLayerIndex(JavaClass type) {
        String suffix = type.getPackageName().substring(ROOT.length());
        for (int index = 0; index < LAYERS.size(); index++) {
            if (LAYERS.get(index).contains(suffix)) {
                return index;
            }
        }
        throw new AssertionError("Add the package " + type.getPackageName() + " to LAYERS and to docs/architecture.md");
    }
}
