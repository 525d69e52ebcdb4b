package io.github.dynamicscheduler.boot.web;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.util.DigestUtils;
import org.springframework.web.servlet.function.ServerResponse;

/** Serves the dashboard's files from a directory outside the application's static resource locations. */
final class AssetHandler {

    static final String DIRECTORY = "io/github/dynamicscheduler/boot/web/assets";

    private static final Pattern FILE_NAME = Pattern.compile("(/\\w[\\w.-]*)+\\.(?<type>html|js|css|svg|woff2|yaml)");
    private static final int MAX_NAME_LENGTH = 100;
    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "html", "text/html;charset=UTF-8",
            "js", "text/javascript;charset=UTF-8",
            "css", "text/css;charset=UTF-8",
            "svg", "image/svg+xml",
            "woff2", "font/woff2",
            "yaml", "application/yaml");

    private AssetHandler() {}

    /** Browsers cache a file and revalidate it by ETag, so that an upgrade takes effect immediately. */
    static ServerResponse serveFile(String name) {
        Matcher matcher = FILE_NAME.matcher(name);
        Resource file = new ClassPathResource(DIRECTORY + name, AssetHandler.class.getClassLoader());
        if (name.length() > MAX_NAME_LENGTH || !matcher.matches() || !file.exists()) {
            throw new ApiException(HttpStatus.NOT_FOUND, "The dashboard has no such file.");
        }
        try {
            byte[] content = file.getContentAsByteArray();
            ServerResponse.BodyBuilder response = Responses.createBuilder(HttpStatus.OK)
                    .cacheControl(CacheControl.noCache().cachePrivate())
                    .eTag(DigestUtils.md5DigestAsHex(content));
            String type = Objects.requireNonNull(MEDIA_TYPES.get(matcher.group("type")));
            return Responses.writeBytes(response, MediaType.valueOf(type), content);
        } catch (IOException ex) {
            throw new UncheckedIOException(ex);
        }
    }

    /** Includes the files in a native image. Response bodies are maps, so no type needs a reflection hint. */
    static final class Hints implements RuntimeHintsRegistrar {

        @Override
        public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
            hints.resources().registerPattern(DIRECTORY + "/**");
        }
    }
}
