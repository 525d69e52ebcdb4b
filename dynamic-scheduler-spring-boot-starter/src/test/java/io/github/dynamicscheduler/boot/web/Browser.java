package io.github.dynamicscheduler.boot.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium from the PATH. Each action is retried until it succeeds or times out. */
final class Browser implements AutoCloseable {

    final ChromeDriver driver;

    /** Skips the test if there is no browser, unless REQUIRE_BROWSER is true. */
    Browser() {
        Optional<File> chromium = findExecutable("chromium");
        Optional<File> chromedriver = findExecutable("chromedriver");
        assumeTrue(
                (chromium.isPresent() && chromedriver.isPresent())
                        || Boolean.parseBoolean(System.getenv("REQUIRE_BROWSER")),
                "chromium and chromedriver are not on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(
                        chromium.orElseThrow(() -> new AssertionError("chromium is not on the PATH; run .ci/browser")))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--window-size=1440,1100",
                        "--lang=en-US")
                .setExperimentalOption(
                        "prefs",
                        Map.of("credentials_enable_service", false, "profile.password_manager_leak_detection", false));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        // Given the driver's path, Selenium does not start its manager, which downloads drivers and sends statistics.
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow(
                        () -> new AssertionError("chromedriver is not on the PATH; run .ci/browser")))
                .build();
        this.driver = new ChromeDriver(service, options);
    }

    static ConditionFactory awaitPage() {
        return await().atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .pollInSameThread()
                .ignoreExceptions();
    }

    void logIn(String url, String user) {
        driver.manage().deleteAllCookies();
        driver.get("about:blank");
        driver.get(url);
        typeText("[name=username]", user);
        typeText("[name=password]", "password" + Keys.ENTER);
        waitForText("main h1", "Overview");
    }

    void navigateTo(String fragment) {
        driver.executeScript("location.hash = arguments[0]", fragment);
    }

    /** Clicks the link or button with this text or label. */
    void clickLabel(String name) {
        clickElement(By.xpath(
                "//*[self::a or self::button or self::input or self::option][normalize-space()='%s' or @aria-label='%s']"
                        .formatted(name, name)));
    }

    void confirmDialog() {
        clickElement(By.cssSelector("dialog[open] .danger"));
    }

    void clickElement(By element) {
        awaitPage().untilAsserted(() -> driver.findElement(element).click());
    }

    /** Replaces a field's value. */
    void typeText(String selector, String text) {
        awaitPage()
                .untilAsserted(() ->
                        driver.findElement(By.cssSelector(selector)).sendKeys(Keys.chord(Keys.CONTROL, "a"), text));
    }

    void waitForText(String selector, String... expectedTexts) {
        awaitPage()
                .untilAsserted(
                        () -> assertThat(String.join("\n", getTexts(selector))).contains(expectedTexts));
    }

    List<String> getTexts(String selector) {
        return driver.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }

    /** Returns the console errors since the last call: script errors, missing files and CSP violations. */
    List<String> getConsoleErrors() {
        return driver.manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.matches("(?s).*(/api/.*status of 4|/favicon.ico|/login).*"))
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static Optional<File> findExecutable(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst();
    }
}
