package io.github.dynamicscheduler.boot;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.jdbc.JdbcStore;
import io.github.dynamicscheduler.store.jdbc.StoreSetupException;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final String ROOT = "io.github.dynamicscheduler";
    private static final JavaClasses STARTER = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(ROOT + ".boot");

    @Test
    void packagesHaveNoCycles() {
        slices().matching(ROOT + ".(**)").should().beFreeOfCycles().check(STARTER);
    }

    @Test
    void usesOnlyThePublicApiOfCore() {
        DescribedPredicate<JavaClass> allowed = resideInAnyPackage(
                        ROOT, ROOT + ".monitor", ROOT + ".testing", ROOT + ".text", ROOT + ".boot..")
                .or(belongToAnyOf(
                        DynamicScheduler.class, SchedulerBuilder.class, JdbcStore.class, StoreSetupException.class))
                .or(equivalentTo(Store.class));

        noClasses()
                .should()
                .dependOnClassesThat(resideInAPackage(ROOT + "..").and(not(allowed)))
                .check(STARTER);
    }
}
