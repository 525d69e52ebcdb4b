package io.github.dynamicscheduler.boot.web;

import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.boot.view.RequestParameters;
import io.github.dynamicscheduler.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A task in a request body: either its keys, or an edited copy of a GET response.
 *
 * @param keys the task's keys
 * @param parameters the {@code id}, {@code source} and {@code revision} of the request
 */
record TaskPayload(Map<String, Object> keys, RequestParameters parameters) {

    /** Reads {@code parameterNames} from the query or the body. Every other key in the body is a task key. */
    static TaskPayload of(ApiRequest request, String... parameterNames) {
        List<String> knownNames = List.of(parameterNames);
        Map<String, Object> keys = new LinkedHashMap<>();
        Map<String, Object> parameters = new LinkedHashMap<>(request.query());
        request.body()
                .forEach((name, value) ->
                        (knownNames.contains(Text.toRelaxedKey(name)) ? parameters : keys).put(name, value));
        return new TaskPayload(
                keys.get("definition") instanceof Map<?, ?> nested ? JsonBodyReader.normalizeNumbers(nested) : keys,
                new RequestParameters(parameters, knownNames));
    }

    TaskDefinition toDefinition(String id) {
        return TaskDefinition.fromMap(id, keys);
    }
}
