package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.text.Text;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * Properties of the REST API and the dashboard.
 *
 * @param enabled Whether to serve the REST API and the dashboard.
 * @param path Path of the dashboard. The REST API is under its "/api".
 * @param readOnly Whether to reject every change, even an administrator's.
 */
@ConfigurationProperties(WebProperties.PREFIX)
record WebProperties(
        @DefaultValue("false") boolean enabled,
        @DefaultValue("/scheduler") String path,
        @DefaultValue("false") boolean readOnly) {

    static final String PREFIX = "spring.task.dynamic.web";

    WebProperties {
        path = "/" + String.join("/", StringUtils.tokenizeToStringArray(Text.normalizeWidth(path), "/"));
        Assert.isTrue(
                path.matches("(/[\\w~-][\\w.~-]*)+"),
                PREFIX + ".path needs a name of letters, digits and dashes, such as /scheduler or /admin/tasks.");
    }
}
