package io.github.dynamicscheduler.boot.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.BDDMockito.given;
import static org.mockito.Mockito.mock;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskRegistry;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import io.github.dynamicscheduler.monitor.EngineStatus;
import io.github.dynamicscheduler.monitor.SchedulerMonitor;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.predicate.RuntimeHintsPredicates;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.assertj.AssertableWebApplicationContext;
import org.springframework.boot.test.context.runner.ContextConsumer;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.function.RouterFunction;

class WebAutoConfigurationTest {

    private final DynamicScheduler scheduler =
            DynamicScheduler.builder().job("report", _ -> {}).autoStart(false).build();

    private final WebApplicationContextRunner runnerWithoutScheduler = new WebApplicationContextRunner()
            .withConfiguration(
                    AutoConfigurations.of(WebMvcAutoConfiguration.class, DynamicSchedulerWebAutoConfiguration.class));
    private final WebApplicationContextRunner disabledRunner = runnerWithoutScheduler
            .withBean(TaskRegistry.class, () -> scheduler)
            .withBean(SchedulerMonitor.class, scheduler::monitor);
    private final WebApplicationContextRunner enabledRunner =
            disabledRunner.withPropertyValues("spring.task.dynamic.web.enabled=true");
    private final WebApplicationContextRunner adminRunner =
            enabledRunner.withBean(WebAccess.class, () -> request -> WebAccess.Level.ADMIN);

    @Test
    void mapsNothingUnlessEnabledWithASchedulerAndSpringMvc() {
        ContextConsumer<AssertableWebApplicationContext> assertNoRoutes =
                context -> assertThat(context).doesNotHaveBean(RouterFunction.class);
        disabledRunner.run(assertNoRoutes);
        runnerWithoutScheduler
                .withPropertyValues("spring.task.dynamic.web.enabled=true")
                .run(assertNoRoutes);
        enabledRunner
                .withClassLoader(new FilteredClassLoader(DispatcherServlet.class))
                .run(assertNoRoutes);
    }

    @Test
    void componentScanFindsNoLibraryClasses() {
        assertThat(new ClassPathScanningCandidateComponentProvider(true)
                        .findCandidateComponents(ApiRouter.class.getPackageName()))
                .extracting(BeanDefinition::getBeanClassName)
                .containsExactly(TestWebApplication.ApplicationController.class.getName());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/assets/openapi.yaml", "/api/tasks", "/api/openapi.yaml", "/api/nothing"})
    void rejectsUnauthenticatedRequests(String path) {
        enabledRunner.run(
                context -> assertThat(MockMvcTester.from(context).get().uri("/scheduler" + path))
                        .hasStatus(403)
                        .bodyText()
                        .contains("Spring Security", "SCHEDULER_ADMIN", "WebAccess"));
    }

    @Test
    void webAccessBeanReplacesRoleCheck() {
        enabledRunner.withUserConfiguration(OwnRule.class).run(context -> {
            MockMvcTester mvc = MockMvcTester.from(context);
            assertThat(mvc.post().uri("/scheduler/api/refresh").with(request -> {
                        request.addUserRole("OPS");
                        return request;
                    }))
                    .hasStatusOk();
            assertThat(mvc.get().uri("/scheduler/api/tasks").with(request -> {
                        request.addUserRole("SCHEDULER_ADMIN");
                        return request;
                    }))
                    .hasStatus(403);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"web.read-only=true", "web.readOnly=yes", "web-read-only=true", "web.read.only=true"})
    void readOnlyRejectsAdministratorWrites(String property) {
        adminRunner.withPropertyValues("spring.task.dynamic." + property).run(context -> {
            MockMvcTester mvc = MockMvcTester.from(context);
            assertThat(mvc.post().uri("/scheduler/api/refresh"))
                    .hasStatus(403)
                    .bodyText()
                    .contains("read-only");
            assertThat(mvc.get().uri("/scheduler/api/session"))
                    .bodyJson()
                    .extractingPath("canWrite")
                    .isEqualTo(false);
        });
    }

    @Test
    void movesToAnotherPathAndRedirectsRelatively() {
        adminRunner
                .withPropertyValues("spring.task.dynamic.web.path=admin/tasks/")
                .run(context -> {
                    assertThat(MockMvcTester.from(context).get().uri("/admin/tasks"))
                            .hasStatus(302)
                            .hasHeader("Location", "tasks/");
                    assertThat(MockMvcTester.from(context).get().uri("/scheduler/api/tasks"))
                            .hasStatus(404);
                });
        adminRunner
                .withPropertyValues("spring.task.dynamic.web.path=/")
                .run(context ->
                        assertThat(context).getFailure().rootCause().hasMessageContaining("such as /scheduler"));
    }

    @Test
    void rejectsSemicolonInPath() {
        scheduler.add(TaskDefinition.of("a", "report", Schedule.manual()));
        adminRunner.run(
                context -> assertThat(MockMvcTester.from(context).delete().uri("/scheduler/api/tasks/a;b"))
                        .hasStatus(400));
        assertThat(scheduler.find("a")).isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"../Routes.class", "../assets/openapi.yaml", "vendor", "nothing.js"})
    void servesOnlyItsOwnFiles(String name) {
        adminRunner.run(context -> assertThat(MockMvcTester.from(context).get().uri("/scheduler/assets/" + name))
                .hasStatus(404));
    }

    @Test
    void servesPageWithContentSecurityPolicyAndEtag() {
        adminRunner.run(context -> {
            MockMvcTester mvc = MockMvcTester.from(context);
            MockHttpServletResponse page =
                    mvc.head().uri("/scheduler/").exchange().getResponse();
            assertThat(page.getHeader("Content-Security-Policy"))
                    .contains("default-src 'none'")
                    .doesNotContain("unsafe");
            assertThat(mvc.get().uri("/scheduler/").header("If-None-Match", page.getHeader("ETag")))
                    .hasStatus(304);
        });
    }

    @Test
    void unreachableStoreReturns503WithoutExceptionMessage() {
        SchedulerMonitor monitor = mock();
        given(monitor.sources()).willThrow(new IllegalStateException(TestWebApplication.SECRET));
        given(monitor.engine())
                .willReturn(
                        new EngineStatus("jdbc", Instant.EPOCH, true, false, TestWebApplication.SECRET, 1, 0, 0, 0));
        runnerWithoutScheduler
                .withPropertyValues("spring.task.dynamic.web.enabled=true")
                .withBean(TaskRegistry.class, () -> scheduler)
                .withBean(SchedulerMonitor.class, () -> monitor)
                .withBean(WebAccess.class, () -> request -> WebAccess.Level.VIEWER)
                .run(context -> assertThat(MockMvcTester.from(context).get().uri("/scheduler/api/sources"))
                        .hasStatus(503)
                        .bodyText()
                        .doesNotContain(TestWebApplication.SECRET));
    }

    @Test
    void registersResourceHintsForAssets() {
        RuntimeHints hints = new RuntimeHints();
        new AssetHandler.Hints().registerHints(hints, null);
        assertThat(RuntimeHintsPredicates.resource()
                        .forResource(AssetHandler.DIRECTORY + "/vendor/uplot/dist/uPlot.min.css"))
                .accepts(hints);
    }

    static class OwnRule {

        @Bean
        WebAccess schedulerAccess() {
            return request -> request.isUserInRole("OPS") ? WebAccess.Level.ADMIN : WebAccess.Level.NONE;
        }
    }
}
