package io.github.dynamicscheduler.boot.web;

import static io.github.dynamicscheduler.boot.web.Browser.awaitPage;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskQuery;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.TaskStatus;
import io.github.dynamicscheduler.engine.DynamicScheduler;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.XorCsrfTokenRequestAttributeHandler;

/** The dashboard in Chromium, under a context path, with Spring Security's defaults: a form login and CSRF protection. */
class DashboardTest {

    @AutoClose
    private static Browser browser;

    @AutoClose
    private static TestWebApplication application;

    private static DynamicScheduler scheduler;

    @BeforeAll
    static void startApplication() {
        browser = new Browser();
        application = new TestWebApplication(TestWebApplication.createSchedulerBuilder());
        scheduler = application.scheduler;
    }

    @BeforeEach
    void logIn() {
        browser.logIn(application.url + "/scheduler", "admin");
    }

    @AfterEach
    void assertNoConsoleErrors() {
        assertThat(browser.getConsoleErrors()).isEmpty();
    }

    @Test
    void createsEditsPausesRunsCancelsAndRemovesATask() {
        String id = "eu/日报; 50% .x";
        browser.clickLabel("Tasks");
        browser.clickLabel("New task");
        browser.typeText("[name=id]", id);
        browser.clickLabel("slow");
        browser.clickLabel("Add a param");
        browser.typeText("[aria-label='Param name']", "region");
        browser.typeText("[aria-label='Param value']", "EU");
        browser.typeText("[name=cron]", "0 25 1 1 *");
        browser.waitForText("#cron-note", "25");
        browser.typeText("[name=cron]", "30 9 1 1 *");
        browser.typeText("[name=zone]", "asia/tokyo");
        browser.waitForText(".follow", "Asia/Tokyo", "09:30:00");
        assertThat(browser.getTexts(".times li")).hasSize(5);
        browser.clickLabel("Add the task");
        browser.waitForText("h1", id, "Scheduled");
        assertThat(getTaskStatus(id).definition().params()).isEqualTo(Map.of("region", "EU"));

        browser.clickLabel("Edit");
        browser.clickLabel("Fixed rate");
        browser.typeText("[name=fixed-rate]", "2h");
        browser.typeText("[name=start-at]", "2099-01-01" + Keys.ENTER);
        browser.waitForText(".facts", "Every 2h");
        assertThat(getTaskStatus(id).nextRun()).contains(Instant.parse("2098-12-31T15:00:00Z"));

        browser.clickLabel("Pause");
        browser.waitForText("h1", "Paused");
        browser.clickLabel("Run now");
        browser.waitForText(".timeline", "Running", "1 of 4");
        browser.clickLabel("Cancel run");
        browser.confirmDialog();
        browser.waitForText(".timeline", "Cancelled");
        browser.clickLabel("Remove");
        browser.confirmDialog();
        browser.waitForText("h1", "Tasks");
        assertThat(scheduler.find(id)).isEmpty();
    }

    @Test
    void hidesRemoveButtonForReadOnlySourceTask() {
        browser.navigateTo("#/task?id=listed");
        browser.waitForText("h1", "listed");

        Browser.awaitPage()
                .untilAsserted(() -> assertThat(browser.getTexts("button"))
                        .contains("Restart")
                        .doesNotContain("Remove"));
    }

    @Test
    void rejectsEditWithStaleRevision() {
        scheduler.add(createManualTask("shared", "report"));
        browser.navigateTo("#/edit?id=shared");
        browser.typeText("[name=description]", "mine");
        scheduler.put(createManualTask("shared", "report").withDescription("theirs"));
        browser.clickLabel("Save changes");

        browser.waitForText(".notice", "See its current version");
        assertThat(getTaskStatus("shared").definition().description()).contains("theirs");
    }

    @Test
    void searchesPagesAndActsOnASelectionByKeyboard() {
        scheduler.putAll(IntStream.range(0, 53)
                .mapToObj(i -> createManualTask("bulk-%02d".formatted(i), "report"))
                .toList());
        browser.clickLabel("Tasks");
        browser.waitForText(".pager", "Showing 50");
        browser.driver.switchTo().activeElement().sendKeys("/");
        browser.driver.switchTo().activeElement().sendKeys("bulk-");
        browser.waitForText(".pager", "Showing 50 of 53");
        browser.driver.findElement(By.linkText("Next")).sendKeys(Keys.ENTER);
        browser.waitForText(".pager", "Showing 3 of 53");
        browser.driver.findElement(By.cssSelector("thead input")).sendKeys(Keys.SPACE);
        browser.clickLabel("Pause");

        browser.waitForText(".toast", "Paused 3 tasks");
        assertThat(scheduler
                        .list(TaskQuery.all().withIdPrefix("bulk-").withState(TaskState.PAUSED))
                        .tasks())
                .extracting(task -> task.definition().id())
                .containsExactly("bulk-50", "bulk-51", "bulk-52");
    }

    @Test
    void pollsForUpdatesAndEscapesMarkup() throws Exception {
        String markup = "<b>bold</b>";
        scheduler.add(createManualTask(markup, "broken").withDescription(markup).withParam(markup, markup));
        scheduler.runNow(markup).get();
        browser.waitForText(".rows", markup, "<b>refused</b>", "mistyped", "no route");
        browser.clickLabel(markup);
        browser.clickElement(By.cssSelector(".timeline summary"));

        browser.waitForText(".page-head p", markup);
        browser.waitForText(".facts code", markup);
        browser.waitForText("pre", "trying " + TestWebApplication.SECRET, "IllegalStateException: <b>refused</b>");
        assertThat(browser.getTexts("main b")).isEmpty();
        browser.clickLabel("Runs");
        browser.waitForText(".timeline .task-link", markup);
    }

    @Test
    void showsSkipReasonAndExtendsWindow() throws Exception {
        scheduler.add(createManualTask("shop", "sale").withWindow(Duration.ofHours(1)));
        browser.navigateTo("#/task?id=shop");
        browser.clickLabel("Run now");
        browser.waitForText("h2", "Open window");
        browser.waitForText(
                ".timeline .why", scheduler.runNow("shop").get().reason().orElseThrow());
        Instant end = getTaskStatus("shop").activeRuns().getFirst().closesAt().orElseThrow();

        browser.clickLabel("Add 15 minutes");
        awaitPage()
                .untilAsserted(() -> assertThat(
                                getTaskStatus("shop").activeRuns().getFirst().closesAt())
                        .contains(end.plusSeconds(900)));
        browser.clickLabel("Close now");
        browser.confirmDialog();
        browser.waitForText(".timeline", "Succeeded");
    }

    @Test
    void showsAnExpiredLogin() {
        browser.navigateTo("#/task?id=listed");
        browser.waitForText("h1", "listed");
        browser.driver.manage().deleteAllCookies();
        browser.clickLabel("Pause");

        browser.waitForText(".notice", "Your login has expired", "Log in again");
        assertThat(getTaskStatus("listed").state()).isEqualTo(TaskState.SCHEDULED);
    }

    @Test
    void hidesControlsAndSecretsFromViewer() {
        scheduler.add(createManualTask("guarded", "report").withParam("token", TestWebApplication.SECRET));
        browser.logIn(application.url + "/scheduler/", "viewer");
        browser.navigateTo("#/task?id=guarded");

        browser.waitForText("#app", "Read-only", "token", "******");
        assertThat(browser.getTexts("main button")).isEmpty();
    }

    @Test
    void togglesThemeAndFitsMobileViewport() {
        String light = getBackgroundColor();
        browser.clickLabel("Use the dark theme");
        awaitPage().until(() -> !getBackgroundColor().equals(light));
        browser.clickLabel("Use the light theme");
        browser.driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 375, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        try {
            Map.of(
                            "#/",
                            "Up next",
                            "#/tasks?job=report&source=table",
                            "Showing",
                            "#/runs",
                            "newest first",
                            "#/task?id=listed",
                            "Definition",
                            "#/edit",
                            "Policies")
                    .forEach((page, text) -> {
                        browser.navigateTo(page);
                        browser.waitForText("main", text);
                        assertThat(browser.driver.executeScript(
                                        "return document.documentElement.scrollWidth <= innerWidth"))
                                .as(page)
                                .isEqualTo(true);
                    });
        } finally {
            browser.driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    @Test
    void worksBehindAProxyPrefixWithACookieForTheCsrfToken() throws IOException {
        try (TestWebApplication other =
                        new TestWebApplication(TestWebApplication.createSchedulerBuilder(), SinglePageLogin.class);
                PrefixProxy proxy = new PrefixProxy(other)) {
            browser.driver.get(proxy.getUrl() + "/scheduler#/task?id=listed");
            browser.clickLabel("Stop");
            browser.confirmDialog();
            browser.waitForText("h1", "Paused");
            browser.clickLabel("Reset");
            browser.confirmDialog();
            browser.waitForText("h1", "Scheduled");
            assertThat(browser.driver.getCurrentUrl()).startsWith(proxy.getUrl() + "/scheduler/");
            browser.driver.manage().deleteAllCookies();
            browser.driver.get(application.url + "/login");
        }
    }

    private static String getBackgroundColor() {
        return browser.driver.findElement(By.tagName("html")).getCssValue("background-color");
    }

    private static TaskStatus getTaskStatus(String id) {
        return scheduler.find(id).orElseThrow();
    }

    private static TaskDefinition createManualTask(String id, String job) {
        return TaskDefinition.of(id, job, Schedule.manual());
    }

    /** Issues masked CSRF tokens and accepts unmasked ones in the header, as {@code csrf.spa()} does. */
    static class SinglePageLogin {

        @Bean
        SecurityFilterChain security(HttpSecurity http) throws Exception {
            return http.authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
                    .httpBasic(Customizer.withDefaults())
                    .csrf(csrf -> csrf.csrfTokenRepository(CookieCsrfTokenRepository.withHttpOnlyFalse())
                            .sessionAuthenticationStrategy((login, request, response) -> {})
                            .csrfTokenRequestHandler((request, response, token) ->
                                    new XorCsrfTokenRequestAttributeHandler().handle(request, response, token)))
                    .build();
        }
    }
}
