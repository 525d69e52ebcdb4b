package io.github.dynamicscheduler.boot.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Validates responses against the OpenAPI description. */
record OpenApiValidator(Map<String, Object> document) {

    List<String> getOperations() {
        return getNode(document, "paths").keySet().stream()
                .flatMap(path -> getNode(document, "paths", path).keySet().stream()
                        .filter(key -> !key.equals("parameters"))
                        .map(method -> method.toString().toUpperCase(Locale.ROOT) + " " + path))
                .toList();
    }

    void validateResponse(String path, Object response) {
        validateValue(
                path,
                response,
                getNode(document, "paths", path, "get", "responses", "200", "content", "application/json", "schema"));
    }

    private void validateValue(String jsonPath, Object value, Map<?, ?> schema) {
        if (value instanceof Map<?, ?> object) {
            object.forEach((name, member) -> validateValue(
                    jsonPath + "." + name,
                    member,
                    schema.containsKey("properties")
                            ? getNode(schema, "properties", name)
                            : getNode(schema, "additionalProperties")));
        } else if (value instanceof List<?> items) {
            items.forEach(item -> validateValue(jsonPath + "[]", item, getNode(schema, "items")));
        } else {
            assertThat(schema.get("type"))
                    .as(jsonPath)
                    .isEqualTo(value instanceof Number ? "integer" : value instanceof Boolean ? "boolean" : "string");
        }
    }

    /** Returns the node at {@code keys}, resolving each {@code $ref}. */
    private Map<?, ?> getNode(Map<?, ?> parent, Object... keys) {
        Map<?, ?> node = parent;
        for (Object key : keys) {
            assertThat(node.get(key)).as("%s among %s", key, node.keySet()).isInstanceOf(Map.class);
            node = (Map<?, ?>) node.get(key);
            if (node.get("$ref") instanceof String reference) {
                node = getNode(document, (Object[]) reference.substring(2).split("/"));
            }
        }
        return node;
    }
}
