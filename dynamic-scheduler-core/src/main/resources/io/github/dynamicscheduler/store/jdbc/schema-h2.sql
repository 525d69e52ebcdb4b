-- Dynamic Scheduler's tables for H2, schema version 1. Safe to run more than once.
-- For another table prefix, replace every "dynamic_". Times are epoch milliseconds.
-- Column queue concatenates namespace and job, and shelf adds the state: an index on one text is cheaper to maintain.
-- Ids are UTF-8 bytes, because H2 does not sort text by code point.

create table if not exists dynamic_task (
    namespace         varchar_casesensitive(200) not null,
    id                varbinary(600) not null,
    job               varchar_casesensitive(200) not null,
    source            varchar_casesensitive(200),
    state             varchar_casesensitive(16) not null,
    queue             varchar_casesensitive(420) not null,
    shelf             varchar_casesensitive(420),
    due_at            bigint,
    unused_since      bigint,
    marks             integer not null,
    progress          varchar not null,
    definition        varchar not null,
    origin            varchar,
    checkpoint        varchar,
    primary key (id, namespace)
);
create index if not exists dynamic_task_due on dynamic_task (queue, due_at);
create index if not exists dynamic_task_shelf on dynamic_task (shelf, id);
create index if not exists dynamic_task_source on dynamic_task (source, namespace, id);
create index if not exists dynamic_task_marks on dynamic_task (marks, id, namespace);
create index if not exists dynamic_task_unused on dynamic_task (namespace, unused_since);

create table if not exists dynamic_run (
    namespace         varchar_casesensitive(200) not null,
    task_id           varbinary(600) not null,
    started_at        bigint not null,
    run_key           bigint not null,
    attempt           integer not null,
    outcome           varchar_casesensitive(16) not null,
    job               varchar_casesensitive(200) not null,
    run_trigger       varchar_casesensitive(16) not null,
    scheduled_at      bigint not null,
    last_scheduled_at bigint not null,
    ended_at          bigint not null,
    node              varchar_casesensitive(200) not null,
    reason            varchar,
    error             varchar,
    report            varchar,
    primary key (namespace, task_id, started_at, run_key, attempt)
);
create index if not exists dynamic_run_outcome on dynamic_run (outcome, namespace, started_at, run_key, attempt);

create table if not exists dynamic_tally (
    namespace         varchar_casesensitive(200) not null,
    minute_at         bigint not null,
    outcome           varchar_casesensitive(16) not null,
    runs              bigint not null,
    total_lateness    bigint not null,
    max_lateness      bigint not null,
    primary key (namespace, minute_at, outcome)
);

create table if not exists dynamic_node (
    namespace         varchar_casesensitive(200) not null,
    id                varbinary(600) not null,
    started_at        bigint not null,
    expires_at        bigint not null,
    details           varchar not null,
    primary key (namespace, id)
);

create table if not exists dynamic_source (
    namespace         varchar_casesensitive(200) not null,
    name              varchar_casesensitive(200) not null,
    stamp             bigint not null,
    details           varchar not null,
    primary key (namespace, name)
);

create table if not exists dynamic_schema (
    version           integer not null,
    primary key (version)
);

insert into dynamic_schema (version) select 1 where not exists (select 1 from dynamic_schema);
