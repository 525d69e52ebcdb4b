package io.github.dynamicscheduler.boot;

import static io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties.PREFIX;

import io.github.dynamicscheduler.boot.config.DynamicSchedulerProperties;
import io.github.dynamicscheduler.boot.config.binding.PropertyGroup;
import io.github.dynamicscheduler.boot.diagnostics.InvalidConfigurationException;
import io.github.dynamicscheduler.boot.source.SqlSource;
import io.github.dynamicscheduler.engine.SchedulerBuilder;
import io.github.dynamicscheduler.store.Store;
import io.github.dynamicscheduler.store.jdbc.JdbcStore;
import io.github.dynamicscheduler.text.NameSuggestions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** Creates the store and the SQL sources on the application's {@link DataSource} beans. */
record DatabaseConfigurer(ConfigurableListableBeanFactory beanFactory, Environment environment) {

    /** Sets the application's {@link Store} bean, or else a JDBC store if {@code properties} select one. */
    void configureStore(SchedulerBuilder builder, DynamicSchedulerProperties properties) {
        Store store = beanFactory.getBeanProvider(Store.class).getIfAvailable();
        boolean useJdbc = switch (properties.store()) {
            case AUTO -> !getDataSourceNames().isEmpty() || properties.jdbc().dataSource() != null;
            case JDBC -> true;
            case MEMORY -> false;
        };
        if (store != null || useJdbc) {
            builder.store(store != null ? store : createJdbcStore(properties));
        }
    }

    void configureSources(SchedulerBuilder builder, Map<String, PropertyGroup> sources) {
        Map<String, Map<String, String>> sortedSources = new TreeMap<>();
        sources.forEach((name, source) -> {
            String beanName = source.get("data-source").orElse(null);
            DataSource dataSource =
                    resolveDataSource(source.getName("data-source"), beanName, "remove " + source.prefix());
            builder.source(name, new SqlSource(dataSource, source));
            sortedSources.put(name, new TreeMap<>(source.values()));
        });
        builder.fingerprint(sortedSources.toString());
    }

    private Store createJdbcStore(DynamicSchedulerProperties properties) {
        DynamicSchedulerProperties.Jdbc jdbc = properties.jdbc();
        DataSource dataSource =
                resolveDataSource(PREFIX + ".jdbc.data-source", jdbc.dataSource(), "set " + PREFIX + ".store=memory");
        JdbcStore.Builder store = JdbcStore.builder(dataSource);
        Optional.ofNullable(properties.namespace())
                .or(this::findApplicationName)
                .ifPresent(store::namespace);
        store.tablePrefix(jdbc.tablePrefix()).initializeSchema(jdbc.initializeSchema());
        return store.transactionManager(HostTransactionManager.of(beanFactory, dataSource))
                .build();
    }

    /** The main class is looked up among the beans, so that it is the same in a test or in a servlet container. */
    private Optional<String> findApplicationName() {
        return Optional.ofNullable(environment.getProperty("spring.application.name"))
                .filter(StringUtils::hasText)
                .or(() -> Stream.of(beanFactory.getBeanDefinitionNames())
                        .filter(name -> !beanFactory.getBeanDefinition(name).isAbstract())
                        .<Class<?>>flatMap(name -> Stream.ofNullable(beanFactory.getType(name, false)))
                        .map(ClassUtils::getUserClass)
                        .filter(type -> AnnotatedElementUtils.isAnnotated(type, SpringBootConfiguration.class))
                        .map(Class::getName)
                        .findFirst());
    }

    private DataSource resolveDataSource(String propertyName, @Nullable String beanName, String alternativeAction) {
        List<String> names = getDataSourceNames();
        ClassLoader classLoader = DatabaseConfigurer.class.getClassLoader();
        if (names.isEmpty() || !ClassUtils.isPresent("org.springframework.jdbc.core.JdbcTemplate", classLoader)) {
            String missing = names.isEmpty() ? "a DataSource" : "spring-jdbc";
            throw new InvalidConfigurationException(
                    "Dynamic Scheduler needs " + missing + ", which the application lacks.",
                    "Add spring-boot-starter-jdbc and a database driver, or " + alternativeAction + ".");
        }
        if (beanName != null) {
            if (!beanFactory.containsBean(beanName) || !beanFactory.isTypeMatch(beanName, DataSource.class)) {
                String fix = "There is no such DataSource bean. " + NameSuggestions.formatSuggestion(beanName, names);
                throw InvalidConfigurationException.forValue(propertyName, beanName, fix);
            }
            return beanFactory.getBean(beanName, DataSource.class);
        }
        return beanFactory.getBeanProvider(DataSource.class).getIfUnique(() -> {
            throw new InvalidConfigurationException(
                    "The application has the DataSources " + names + ", and none is primary.",
                    "Name one in " + propertyName + ", mark one @Primary, or " + alternativeAction + ".");
        });
    }

    private List<String> getDataSourceNames() {
        return List.of(BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beanFactory, DataSource.class));
    }
}
