-- Dynamic Scheduler's tables for PostgreSQL, schema version 1. Safe to run more than once.
-- For another table prefix, replace every "dynamic_". Times are epoch milliseconds.
-- Column queue concatenates namespace and job, and shelf adds the state: an index on one text is cheaper to maintain.

create table if not exists dynamic_task (
    namespace         text collate "C" not null,
    id                text collate "C" not null,
    job               text collate "C" not null,
    source            text collate "C",
    state             text collate "C" not null,
    queue             text collate "C" not null,
    shelf             text collate "C",
    due_at            bigint,
    unused_since      bigint,
    marks             integer not null,
    progress          text not null,
    definition        text not null,
    origin            text,
    checkpoint        text,
    primary key (id, namespace)
);
create index if not exists dynamic_task_due on dynamic_task (queue, due_at) where due_at is not null;
create index if not exists dynamic_task_shelf on dynamic_task (shelf, id) where shelf is not null;
create index if not exists dynamic_task_source on dynamic_task (source, namespace, id) where source is not null;
create index if not exists dynamic_task_marks on dynamic_task (marks, id, namespace) where marks <> 0;
create index if not exists dynamic_task_unused on dynamic_task (unused_since, namespace) where unused_since is not null;

create table if not exists dynamic_run (
    namespace         text collate "C" not null,
    task_id           text collate "C" not null,
    started_at        bigint not null,
    run_key           bigint not null,
    attempt           integer not null,
    outcome           text collate "C" not null,
    job               text collate "C" not null,
    run_trigger       text collate "C" not null,
    scheduled_at      bigint not null,
    last_scheduled_at bigint not null,
    ended_at          bigint not null,
    node              text collate "C" not null,
    reason            text,
    error             text,
    report            text,
    primary key (namespace, task_id, started_at, run_key, attempt)
);
create index if not exists dynamic_run_outcome on dynamic_run (outcome, namespace, started_at, run_key, attempt);

create table if not exists dynamic_tally (
    namespace         text collate "C" not null,
    minute_at         bigint not null,
    outcome           text collate "C" not null,
    runs              bigint not null,
    total_lateness    bigint not null,
    max_lateness      bigint not null,
    primary key (namespace, minute_at, outcome)
);

create table if not exists dynamic_node (
    namespace         text collate "C" not null,
    id                text collate "C" not null,
    started_at        bigint not null,
    expires_at        bigint not null,
    details           text not null,
    primary key (namespace, id)
);

create table if not exists dynamic_source (
    namespace         text collate "C" not null,
    name              text collate "C" not null,
    stamp             bigint not null,
    details           text not null,
    primary key (namespace, name)
);

create table if not exists dynamic_schema (
    version           integer not null,
    primary key (version)
);

insert into dynamic_schema (version) select 1 where not exists (select 1 from dynamic_schema);
