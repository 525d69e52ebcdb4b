package io.github.dynamicscheduler.boot.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.dynamicscheduler.boot.view.InvalidInputException;
import io.github.dynamicscheduler.text.Text;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** Reads a request's JSON object without the application's message converters. */
final class JsonBodyReader {

    static final int MAX_BYTES = 2 * 1024 * 1024;

    /** Limits the length of a number's plain text, which an exponent could otherwise make gigabytes long. */
    private static final int MAX_EXPONENT = 400;

    private static final ObjectReader READER =
            JsonMapper.shared().readerFor(Object.class).with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private JsonBodyReader() {}

    /** An empty body is an empty object. */
    static Map<String, Object> readObject(HttpServletRequest request) {
        String contentType = request.getContentType();
        if (contentType != null && !isJson(contentType)) {
            throw createMediaTypeException();
        }
        String text = Text.trim(readText(request));
        if (text.isEmpty()) {
            return new LinkedHashMap<>();
        }
        if (contentType == null) {
            throw createMediaTypeException();
        }
        try {
            if (READER.readValue(text) instanceof Map<?, ?> object) {
                return normalizeNumbers(object);
            }
        } catch (JacksonException | NumberFormatException _) {
            // Reported below, like JSON that is not an object.
        }
        throw new InvalidInputException(
                "body",
                "send one JSON object, such as {\"job\": \"report\"}, with names and text in double quotes, and no comment, NaN, trailing comma or surrounding text.");
    }

    private static String readText(HttpServletRequest request) {
        try {
            byte[] bytes = request.getInputStream().readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new ApiException(
                        HttpStatus.CONTENT_TOO_LARGE, "The body is over 2 MiB. Pass a key to the data instead.");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (IOException ex) {
            throw new InvalidInputException("body", "it could not be read. Send all of it, in UTF-8.");
        }
    }

    /** Copies an object, with no trailing zeros in its decimals, so that {@code 3.0} is a valid count. */
    static Map<String, Object> normalizeNumbers(Map<?, ?> object) {
        Map<String, Object> copy = new LinkedHashMap<>();
        object.forEach((name, value) -> copy.put(name.toString(), normalizeValue(name.toString(), value)));
        return copy;
    }

    private static @Nullable Object normalizeValue(String key, @Nullable Object value) {
        return switch (value) {
            case Map<?, ?> nested -> normalizeNumbers(nested);
            case List<?> items ->
                items.stream().map(item -> normalizeValue(key, item)).toList();
            case BigDecimal number -> normalizeDecimal(key, number);
            case null, default -> value;
        };
    }

    private static BigDecimal normalizeDecimal(String key, BigDecimal number) {
        if (Math.abs((long) number.scale()) > MAX_EXPONENT) {
            throw new InvalidInputException(key, "this number has over " + MAX_EXPONENT + " digits. Put it in quotes.");
        }
        // With a negative scale, 30.0 would print as 3E+1.
        BigDecimal stripped = number.stripTrailingZeros();
        return stripped.setScale(Math.max(0, stripped.scale()));
    }

    private static boolean isJson(String contentType) {
        try {
            return MediaType.APPLICATION_JSON.equalsTypeAndSubtype(MediaType.parseMediaType(contentType));
        } catch (InvalidMediaTypeException ex) {
            return false;
        }
    }

    private static ApiException createMediaTypeException() {
        return new ApiException(
                HttpStatus.UNSUPPORTED_MEDIA_TYPE, "Send JSON, with the header Content-Type: application/json.");
    }
}
