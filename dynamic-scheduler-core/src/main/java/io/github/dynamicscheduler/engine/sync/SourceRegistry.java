package io.github.dynamicscheduler.engine.sync;

import io.github.dynamicscheduler.InvalidTaskException;
import io.github.dynamicscheduler.TaskDefinition;
import io.github.dynamicscheduler.TaskSource;
import io.github.dynamicscheduler.TaskSourceException;
import io.github.dynamicscheduler.engine.cluster.ApplicationVersion;
import io.github.dynamicscheduler.engine.job.DefinitionValidator;
import io.github.dynamicscheduler.engine.job.JobRegistry;
import io.github.dynamicscheduler.text.NameSuggestions;
import io.github.dynamicscheduler.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** This node's sources, and the {@link ApplicationVersion} that they and its jobs form. */
public final class SourceRegistry {

    private final JobRegistry jobs;
    private final String fingerprint;
    private final Runnable versionListener;
    private volatile Map<String, ManagedSource> sources = Map.of();
    private volatile boolean anyWritable;

    public SourceRegistry(JobRegistry jobs, String fingerprint, Runnable versionListener) {
        this.jobs = jobs;
        this.fingerprint = fingerprint;
        this.versionListener = versionListener;
    }

    public synchronized void registerSource(String name, TaskSource source, boolean declared) {
        Map<String, ManagedSource> copy = new LinkedHashMap<>(sources);
        copy.put(name, new ManagedSource(name, source, declared, versionListener));
        sources = copy;
        anyWritable = copy.values().stream().anyMatch(ManagedSource::isWritable);
    }

    public Collection<ManagedSource> getSources() {
        return sources.values();
    }

    public boolean isAnyWritable() {
        return anyWritable;
    }

    public @Nullable ManagedSource findSource(@Nullable String name) {
        return name == null ? null : sources.get(name);
    }

    public ManagedSource getSource(String name) {
        ManagedSource source = findSource(Text.trim(name));
        if (source == null) {
            throw new TaskSourceException(
                    name, "does not exist. " + NameSuggestions.formatSuggestion(name, sources.keySet()), null);
        }
        return source;
    }

    public ApplicationVersion getVersion() {
        Set<String> jobNames = jobs.getNames();
        List<String> digests = getSources().stream()
                .map(source -> source.getName() + source.getDigest())
                .sorted()
                .toList();
        String hash = ManagedSource.computeDigest(List.of(new TreeSet<>(jobNames), digests, fingerprint));
        return new ApplicationVersion(hash, jobNames, Set.copyOf(sources.keySet()));
    }

    /** Throws for the first declared task that is invalid or has a duplicate id, with further ones suppressed. */
    public void checkDeclaredTasks(DefinitionValidator validator) {
        Map<String, String> owners = new HashMap<>();
        List<InvalidTaskException> problems = new ArrayList<>();
        for (ManagedSource source : getSources()) {
            for (TaskDefinition task : source.isDeclared() ? source.loadTasks() : List.<TaskDefinition>of()) {
                try {
                    validator.resolveAndCheck(task);
                } catch (InvalidTaskException ex) {
                    problems.add(ex);
                }
                String other = owners.put(task.id(), source.getName());
                if (other != null) {
                    String problem = "both " + Text.quote(other) + " and " + Text.quote(source.getName())
                            + " declare it. Rename one.";
                    problems.add(new InvalidTaskException(task.id(), "id", task.id(), problem));
                }
            }
        }
        throwFirst(problems);
    }

    static void throwFirst(List<? extends RuntimeException> failures) {
        if (!failures.isEmpty()) {
            failures.stream().skip(1).forEach(failures.getFirst()::addSuppressed);
            throw failures.getFirst();
        }
    }
}
