package io.github.dynamicscheduler.sample;

import static org.springframework.security.test.web.servlet.request.SecurityMockMvcRequestPostProcessors.csrf;
import static org.springframework.security.test.web.servlet.request.SecurityMockMvcRequestPostProcessors.user;

import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.test.web.servlet.assertj.MvcTestResult;

/** Sends requests as the sample's administrator. */
final class AdminRequests {

    private AdminRequests() {}

    static MvcTestResult sendRequest(MockMvcTester mvc, String method, String uri, String json) {
        return mvc.method(HttpMethod.valueOf(method))
                .uri(uri)
                .with(user("admin").roles("SCHEDULER_ADMIN"))
                .with(csrf())
                .contentType(MediaType.APPLICATION_JSON)
                .content(json)
                .exchange();
    }
}
