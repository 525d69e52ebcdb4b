-- Dynamic Scheduler's tables for MariaDB, schema version 1. Safe to run more than once.
-- For another table prefix, replace every "dynamic_". Times are epoch milliseconds.
-- Column queue concatenates namespace and job, and shelf adds the state: an index on one text is cheaper to maintain.

create table if not exists dynamic_task (
    namespace         varchar(200) not null,
    id                varchar(200) not null,
    job               varchar(200) not null,
    source            varchar(200),
    state             varchar(16) not null,
    queue             varchar(420) not null,
    shelf             varchar(420),
    due_at            bigint,
    unused_since      bigint,
    marks             integer not null,
    progress          longtext not null,
    definition        longtext not null,
    origin            longtext,
    checkpoint        longtext,
    primary key (id, namespace),
    index dynamic_task_due (queue, due_at),
    index dynamic_task_shelf (shelf, id),
    index dynamic_task_source (source, namespace, id),
    index dynamic_task_marks (marks, id, namespace),
    index dynamic_task_unused (namespace, unused_since)
) engine = InnoDB row_format = dynamic character set utf8mb4 collate utf8mb4_nopad_bin;

create table if not exists dynamic_run (
    namespace         varchar(200) not null,
    task_id           varchar(200) not null,
    started_at        bigint not null,
    run_key           bigint not null,
    attempt           integer not null,
    outcome           varchar(16) not null,
    job               varchar(200) not null,
    run_trigger       varchar(16) not null,
    scheduled_at      bigint not null,
    last_scheduled_at bigint not null,
    ended_at          bigint not null,
    node              varchar(200) not null,
    reason            longtext,
    error             longtext,
    report            longtext,
    primary key (namespace, task_id, started_at, run_key, attempt),
    index dynamic_run_outcome (outcome, namespace, started_at, run_key, attempt)
) engine = InnoDB row_format = dynamic character set utf8mb4 collate utf8mb4_nopad_bin;

create table if not exists dynamic_tally (
    namespace         varchar(200) not null,
    minute_at         bigint not null,
    outcome           varchar(16) not null,
    runs              bigint not null,
    total_lateness    bigint not null,
    max_lateness      bigint not null,
    primary key (namespace, minute_at, outcome)
) engine = InnoDB row_format = dynamic character set utf8mb4 collate utf8mb4_nopad_bin;

create table if not exists dynamic_node (
    namespace         varchar(200) not null,
    id                varchar(200) not null,
    started_at        bigint not null,
    expires_at        bigint not null,
    details           longtext not null,
    primary key (namespace, id)
) engine = InnoDB row_format = dynamic character set utf8mb4 collate utf8mb4_nopad_bin;

create table if not exists dynamic_source (
    namespace         varchar(200) not null,
    name              varchar(200) not null,
    stamp             bigint not null,
    details           longtext not null,
    primary key (namespace, name)
) engine = InnoDB row_format = dynamic character set utf8mb4 collate utf8mb4_nopad_bin;

create table if not exists dynamic_schema (
    version           integer not null,
    primary key (version)
) engine = InnoDB row_format = dynamic character set utf8mb4 collate utf8mb4_nopad_bin;

insert into dynamic_schema (version) select 1 from dual where not exists (select 1 from dynamic_schema);
