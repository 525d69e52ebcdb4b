package io.github.dynamicscheduler.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.security.test.web.servlet.request.SecurityMockMvcRequestPostProcessors.httpBasic;
import static org.springframework.security.test.web.servlet.request.SecurityMockMvcRequestPostProcessors.user;

import org.junit.jupiter.api.Test;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

class SecurityConfigurationTest extends AbstractSystemClockTest {

    @Test
    void redirectsABrowserToTheLoginForm() {
        assertThat(mvc.get().uri("/scheduler/").accept(MediaType.TEXT_HTML)).hasRedirectedUrl("/login");
    }

    @Test
    void rejectsMissingOrWrongCredentialsWithoutABasicChallenge() {
        assertThat(mvc.get().uri("/tasks")).hasStatus(401).doesNotContainHeader(HttpHeaders.WWW_AUTHENTICATE);
        assertThat(mvc.get().uri("/tasks").with(httpBasic("admin", "wrong"))).hasStatus(401);
    }

    @Test
    void requiresACsrfTokenForASessionButNotForBasicCredentials() {
        String uri = "/cron-table/updatePrices/start";

        assertThat(mvc.post().uri(uri).with(user("admin").roles("SCHEDULER_ADMIN")))
                .hasStatus(403);
        assertThat(mvc.post().uri(uri).with(httpBasic("admin", "secret"))).hasStatusOk();
    }
}
