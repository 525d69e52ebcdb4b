package io.github.dynamicscheduler.boot.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.dynamicscheduler.Schedule;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskState;
import io.github.dynamicscheduler.boot.web.ApiClient.Response;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestApiTest {

    private static TestWebApplication application;
    private static ApiClient admin;
    private static ApiClient viewer;

    @BeforeAll
    static void startApplication() {
        application = new TestWebApplication(TestWebApplication.createSchedulerBuilder(), SchedulerLogin.class);
        admin = new ApiClient(application, "admin");
        viewer = new ApiClient(application, "viewer");
    }

    @AfterAll
    static void stopApplication() {
        application.close();
    }

    @Test
    void addsEditsPausesAndRemovesATask() {
        Response added = admin.post(
                "tasks", "{'id':'daily','job':'report','cron':'0 9 * * *','params':{'rate':0.0001,'n':100.0}}");
        assertThat(added.status()).isEqualTo(201);
        assertThat(added.getHeader("Location")).isEqualTo("tasks/daily");
        assertThat(added.readJson("nextRun")).asString().endsWith("T09:00:00Z");
        assertThat(added.readJson("definition.params")).isEqualTo(Map.of("rate", "0.0001", "n", "100"));
        assertThat(admin.post("tasks", "{'id':'daily','job':'report'}").status())
                .isEqualTo(409);

        Response edited = admin.send("PUT", "tasks/daily", "{'Job':'report','CRON':'0 10 * * *','maxAttempts':3}");
        assertThat(edited.readJson("nextRun")).asString().endsWith("T10:00:00Z");
        assertThat(edited.readJson("definition.max-attempts")).isEqualTo(3);
        assertThat(admin.post("tasks/daily/pause", "").readJson("state")).isEqualTo("PAUSED");
        assertThat(admin.post("tasks/daily/resume", "{}").readJson("state")).isEqualTo("SCHEDULED");
        assertThat(admin.post("tasks/daily/stop", "").readJson("state")).isEqualTo("PAUSED");
        assertThat(admin.post("tasks/daily/restart", "").readJson("state")).isEqualTo("SCHEDULED");
        assertThat(admin.send("DELETE", "tasks/daily", "").status()).isEqualTo(204);
        assertThat(admin.get("tasks/daily").status()).isEqualTo(404);
    }

    @Test
    void rejectsEditWithStaleRevision() {
        String read = admin.send("PUT", "tasks/shared", "{'job':'report','cron':'0 9 * * *'}")
                .body();
        assertThat(admin.send("PUT", "tasks/shared", read.replace("0 9 *", "0 10 *"))
                        .status())
                .isEqualTo(200);

        assertThat(admin.send("PUT", "tasks/shared", read.replace("0 9 *", "0 11 *"))
                        .status())
                .isEqualTo(409);
        assertThat(admin.get("tasks/shared").readJson("definition.cron")).isEqualTo("0 10 * * *");
    }

    @Test
    void overridesAndResetsATaskOfAReadOnlySource() {
        assertThat(admin.send("PUT", "tasks/listed", "{'job':'report','cron':'0 8 1 1 *'}")
                        .readJson("overrides"))
                .isEqualTo(List.of("cron"));
        assertThat(admin.send("DELETE", "tasks/listed", "").status()).isEqualTo(409);
        assertThat(admin.post("tasks/listed/reset", "").readJson("definition.cron"))
                .isEqualTo("0 9 1 1 *");
        assertThat(admin.post("refresh", "{'source':'table'}").readJson("sources[?(@.name=='table')].tasks"))
                .isEqualTo(List.of(2));
        assertThat(admin.post("refresh", "").status()).isEqualTo(502);
    }

    @Test
    void triggersAndCancelsRun() {
        admin.post("tasks", "{'id':'long','job':'slow'}");
        assertThat(admin.post("tasks/long/run", "").status()).isEqualTo(202);
        await().ignoreExceptions()
                .untilAsserted(() -> assertThat(admin.get("tasks/long/runs").readJson("runs[0].progress.total"))
                        .isEqualTo(4));

        assertThat(admin.post("tasks/long/cancel-run", "").readJson("cancelled"))
                .isEqualTo(true);
        await().untilAsserted(
                        () -> assertThat(admin.get("runs?outcome=cancelled").readJson("runs[*].taskId"))
                                .isEqualTo(List.of("long")));
    }

    @Test
    void movesTheEndOfAWindowInTheTasksZone() {
        admin.post("tasks", "{'id':'shop','job':'sale','window':'1h','zone':'Asia/Shanghai'}");
        admin.post("tasks/shop/run", "");
        await().until(() ->
                admin.get("tasks/shop").readJson("activeRuns.length()").equals(1));

        assertThat(admin.post("tasks/shop/close-window", "{'at':'2099-01-01 08:00'}")
                        .readJson("activeRuns[0].closesAt"))
                .isEqualTo("2099-01-01T00:00:00Z");
        admin.post("tasks/shop/close-window", "");
        await().until(() -> admin.get("tasks/shop").readJson("recentOutcomes").equals(List.of("SUCCEEDED")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a/b",
                "a.json",
                "..",
                ".",
                "50%",
                "a;b",
                "a b+c",
                "日报😀",
                "-",
                "a\\b",
                "?x=1#y&z",
                "//",
                "a\u2028b"
            })
    void addressesSpecialCharacterIdsThroughHttpFirewall(String id) {
        String location = admin.post("tasks?id=" + URLEncoder.encode(id, StandardCharsets.UTF_8), "{'job':'report'}")
                .getHeader("Location");
        assertThat(admin.get(location).readJson("id")).isEqualTo(id);

        admin.post("tasks/-/pause?id=" + URLEncoder.encode(id, StandardCharsets.UTF_8), "");
        assertThat(application.scheduler.find(id).orElseThrow().state()).isEqualTo(TaskState.PAUSED);
        assertThat(admin.send("DELETE", location, "").status()).isEqualTo(204);
    }

    @Test
    void numbersInParamsKeepEveryDigit() {
        admin.post(
                "tasks",
                "{'id':'exact','job':'report','params':{'a':0.0001,'b':1234567890.1234567891,'c':1e3,'d':[2.50,1e3]},'max-attempts':30.0}");

        assertThat(application
                        .scheduler
                        .find("exact")
                        .orElseThrow()
                        .definition()
                        .params())
                .isEqualTo(Map.of("a", "0.0001", "b", "1234567890.1234567891", "c", "1000", "d", "2.5,1000"));
    }

    @Test
    void paginatesAndCountsTasks() {
        application.scheduler.putAll(IntStream.range(0, 10_001)
                .mapToObj(i -> TaskDefinition.of("page-%05d".formatted(i), "report", Schedule.manual()))
                .toList());

        Response first = viewer.get("tasks?prefix=page-0000&limit=6&State=scheduled&job=");
        assertThat(first.readJson("count")).isEqualTo(10);
        Response second = viewer.get("tasks?prefix=page-0000&limit=6&after=" + first.readJson("next"));
        assertThat(second.readJson("tasks[*].id"))
                .isEqualTo(List.of("page-00006", "page-00007", "page-00008", "page-00009"));
        assertThat(second.body()).doesNotContain("\"next\"");
        Response overview = viewer.get("overview?minutes=1440");
        assertThat(List.of(
                        overview.readJson("count"),
                        overview.readJson("countCapped"),
                        overview.readJson("activity.steps.length()")))
                .containsExactly(10_000, true, 60);
    }

    @Test
    void previewsFireTimes() {
        Response schedule = viewer.get("preview?cron=0+9+*+*+*&zone=asia/shanghai&start-at=2099-01-01&count=2");
        assertThat(schedule.readJson("times")).isEqualTo(List.of("2099-01-01T01:00:00Z", "2099-01-02T01:00:00Z"));
        assertThat(schedule.readJson("zone")).isEqualTo("Asia/Shanghai");

        Response task = admin.post("preview", "{'job':'reprot','fixed-rate':'1h'}");
        assertThat(task.readJson("times.length()")).isEqualTo(5);
        assertThat(task.readJson("problem.fix")).asString().contains("Did you mean 'report'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST | tasks                  | {'job':'report'}                          | id        | give the task an id
            POST | tasks                  | {'id':'x','job':'report','corn':'@daily'} | corn      | Did you mean 'cron'?
            POST | tasks                  | {'id':'x','job':'java.lang.Thread'}       | job       | no such job
            POST | tasks                  | {'id':'x','job':'report','timeout':5}     | timeout   | a unit
            POST | tasks                  | {'id':'x','job':'report','source':'tabl'} | source    | 'table'
            POST | tasks                  | {'id':'x','params':{'n':1e999}}           | n         | in quotes
            POST | tasks                  | {'id':'x',                                | body      | one JSON object
            POST | tasks                  | {'id':'x'} {}                             | body      | one JSON object
            POST | tasks                  | null                                      | body      | one JSON object
            POST | tasks                  | []                                        | body      | one JSON object
            PUT  | tasks/listed           | {}                                        | body      | send all of it
            PUT  | tasks/listed           | {'id':'other','job':'report'}             | id        | differs
            PUT  | tasks/listed           | {'job':'report','revision':'new'}         | revision  | that you read
            POST | tasks/listed/run       | {'params':{}}                             | params    | takes none
            POST | tasks/listed/close-window | {'at':'1/2/2030'}                      | at        | day and month
            GET  | tasks?limit=1001       | ``                                        | limit     | 1 to 1000
            GET  | tasks?limit=1&limit=2  | ``                                        | limit     | twice
            GET  | tasks?stat=paused      | ``                                        | stat      | Did you mean 'state'?
            GET  | tasks?state=off        | ``                                        | state     | paused
            GET  | tasks/-?id=a%00        | ``                                        | id        | control character
            GET  | runs?after=x           | ``                                        | after     | previous page
            GET  | runs?outcome=running   | ``                                        | outcome   | condition=running
            GET  | preview                | ``                                        | cron      | give a schedule
            GET  | preview?cron=61+*+*+*+* | ``                                       | cron      | 61
            GET  | overview?minutes=0     | ``                                        | minutes   | 1 to 10080
            """)
    void invalidInputReturnsKeyAndFix(String method, String path, String body, String key, String fix) {
        Response response = admin.send(method, path, body);

        assertThat(response.status()).isEqualTo(400);
        assertThat(response.getHeader("Content-Type")).isEqualTo("application/problem+json");
        assertThat(response.readJson("key")).isEqualTo(key);
        assertThat(response.readJson("detail")).asString().contains(fix);
    }

    @Test
    void rejectsInvalidMediaTypeBodySizeMethodAndRoute() {
        assertThat(admin.send("POST", "tasks", "id=x", "Content-Type", "text/plain")
                        .status())
                .isEqualTo(415);
        assertThat(admin.post("tasks", "{'id':'" + "x".repeat(JsonBodyReader.MAX_BYTES) + "'}")
                        .status())
                .isEqualTo(413);
        assertThat(admin.post("tasks", "{'a':".repeat(50_000) + "1" + "}".repeat(50_000))
                        .status())
                .isEqualTo(400);
        assertThat(admin.get("tasks/listed/pause").getHeader("Allow")).isEqualTo("POST");
        assertThat(admin.get("nothing").readJson("status")).isEqualTo(404);
        assertThat(admin.get("tasks/nothing/runs").readJson("status")).isEqualTo(404);
    }

    @ParameterizedTest
    @CsvSource({
        "Sec-Fetch-Site, cross-site",
        "Sec-Fetch-Site, same-site",
        "Origin, https://elsewhere.example",
        "Origin, null"
    })
    void rejectsCrossSiteWrites(String header, String value) {
        assertThat(admin.send("POST", "tasks/listed/pause", "{}", header, value).status())
                .isEqualTo(403);
        assertThat(admin.send("POST", "tasks/listed/resume", "{}", "Origin", application.url.replace("/app", ""))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void authorizesByRole() {
        assertThat(viewer.post("tasks/listed/pause", "").readJson("detail"))
                .asString()
                .contains("SCHEDULER_ADMIN");
        assertThat(viewer.get("session").readJson("canWrite")).isEqualTo(false);
        assertThat(new ApiClient(application, "guest").get("tasks").readJson("detail"))
                .asString()
                .contains("SCHEDULER_VIEWER");
        assertThat(new ApiClient(application, "guest").get("/scheduler/").status())
                .isEqualTo(403);
    }

    @ParameterizedTest
    @CsvSource({
        "tasks?prefix=leaky, /actuator/dynamictasks?prefix=leaky",
        "tasks/leaky, /actuator/dynamictasks/leaky",
        "tasks/leaky/runs, /actuator/dynamictasks?condition=failing",
        "tasks/mistyped, /actuator/dynamictasks/mistyped",
        "runs, /actuator/dynamictasks?job=broken",
        "sources, /actuator/dynamictasks?state=invalid",
        "overview, /actuator/dynamictasks"
    })
    void onlyAdministratorsSeeSecrets(String path, String actuatorPath) throws Exception {
        application.scheduler.put(
                TaskDefinition.of("leaky", "broken", Schedule.manual()).withParam("token", TestWebApplication.SECRET));
        application.scheduler.runNow("leaky").get();

        assertThat(admin.get(path).body()).contains(TestWebApplication.SECRET);
        assertThat(List.of(viewer.get(path), admin.get(actuatorPath))).allSatisfy(response -> {
            assertThat(response.status()).isEqualTo(200);
            assertThat(response.body()).doesNotContain(TestWebApplication.SECRET);
        });
    }

    @Test
    void doesNotHandleApplicationExceptions() {
        assertThat(admin.get("/scheduler/own").body()).isEqualTo("handled by the application");
    }

    @Test
    void openApiDescribesEveryRouteAndResponseField() throws Exception {
        Map<String, Object> description =
                new org.yaml.snakeyaml.Yaml().load(viewer.get("openapi.yaml").body());
        OpenApiValidator openApi = new OpenApiValidator(description);
        ApiRouter router = new ApiRouter(
                application.scheduler,
                application.scheduler.monitor(),
                new WebProperties(true, "/scheduler", false),
                null);
        assertThat(openApi.getOperations())
                .containsExactlyInAnyOrderElementsOf(router.getRouteHandlers().entrySet().stream()
                        .flatMap(route ->
                                route.getValue().keySet().stream().map(method -> method + " " + route.getKey()))
                        .toList());

        admin.post("tasks", "{'id':'described','job':'broken','params':{'a':'b'},'timeout':'1m'}");
        application.scheduler.runNow("described").get();
        for (String path : List.of(
                "/tasks", "/tasks/{id}", "/tasks/{id}/runs", "/runs", "/jobs", "/sources", "/session", "/overview")) {
            ApiClient client = path.contains("{id}") || path.equals("/sources") ? admin : viewer;
            openApi.validateResponse(
                    path,
                    client.get(path.substring(1).replace("{id}", "described")).readJson("$"));
        }
    }
}
