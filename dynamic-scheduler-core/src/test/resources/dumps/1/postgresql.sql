-- Dynamic Scheduler's tables for PostgreSQL, schema version 1. Safe to run more than once.
-- For another table prefix, replace every "dynamic_". Times are epoch milliseconds.
-- A queue joins a namespace and a job, and a shelf adds the state, since an index on one text is cheaper to keep.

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
insert into dynamic_task values ('default', 'a-every-key', 'report', 'yaml', 'PAUSED', 'default	report', 'default	report	PAUSED', null, null, 2, '1799064000000;1799063999995;1;-;-;1799064009000;1799064000000;1;11;CATCH_UP;1799064000000;3;1;1799064060000;+;0;0;', 'job=report;description=It''s "daily";enabled=false;cron=0 0 9 ? * 2-6;zone=Asia/Shanghai;dialect=quartz;initial-delay=5s;start-at=2027-01-01T08:00;end-at=2030-01-01T00:00:00Z;jitter=30s;calendar=cn;run-on-startup=true;overlap=queue;misfire=catch-up;max-lateness=1h;timeout=10m;max-attempts=3;backoff=1m;on-crash=skip;params.region=华东\\1;', 'yaml;1;~;1;enabled;job\=report\;description\=It''s "daily"\;cron\=0 0 9 ? * 2-6\;zone\=Asia/Shanghai\;dialect\=quartz\;initial-delay\=5s\;start-at\=2027-01-01T08:00\;end-at\=2030-01-01T00:00:00Z\;jitter\=30s\;calendar\=cn\;run-on-startup\=true\;overlap\=queue\;misfire\=catch-up\;max-lateness\=1h\;timeout\=10m\;max-attempts\=3\;backoff\=1m\;on-crash\=skip\;params.region\=华东\\\\1\;;', 'page 7;');
insert into dynamic_task values ('default', 'b-window', 'recorder', null, 'SCHEDULED', 'default	recorder', 'default	recorder	SCHEDULED', 1799150400000, null, 17, '1799064000001;-;0;-;-;1799150400000;1799064000000;0;1;MOVED;13;node-1;1799064000002;12;SCHEDULE;1799064000000;1;0;1799064000000;1799064099000;1;1;3;10;2;first line;第二行;0;', 'job=recorder;fixed-rate=1d;zone=UTC;window=2h;', null, null);
insert into dynamic_task values ('default', 'c-node', 'cache', null, 'SCHEDULED', 'default	cache', 'default	cache	SCHEDULED', null, null, 16, '1799064000000;-;0;-;-;+;-;0;0;1;node-1;1799064030000;1799064000000;0;0;', 'job=cache;fixed-delay=30s;zone=UTC;scope=node;', null, null);
insert into dynamic_task values ('default', 'd-invalid', 'report', 'table', 'INVALID', 'default	report', 'default	*	INVALID', null, null, 4, '1799064000000;-;0;-;-;+;-;0;0;0;', 'job=report;zone=UTC;fixed-rate=30;', 'table;0;It needs a unit.;0;~;', null);
insert into dynamic_task values ('default', 'e-retired', 'report', 'table', 'RETIRED', 'default	report', null, null, 1799064000000, 0, '1799064000000;-;0;-;1799064000000;+;-;0;0;0;', 'job=report;zone=UTC;', 'table;1;~;0;~;', 'kept;');
insert into dynamic_task values ('default', '订单-7', 'expire', null, 'FINISHED', 'default	expire', 'default	expire	FINISHED', null, 1799064000004, 0, '1799064000000;1799064000000;0;1799064000004;-;+;1799064000000;0;0;0;', 'job=expire;at=2027-01-04T12:00:00Z;zone=UTC;', null, null);
insert into dynamic_run values ('default', 'a-every-key', 1799064000003, 11, 2, 'FAILED', 'report', 'CATCH_UP', 1799064000000, 1799064000000, 1799064000009, 'node-1', 'It failed.', 'java.lang.Error
	at a.B', '1;3;10;2;first line;第二行;');
insert into dynamic_run values ('default', 'a-every-key', 1799064000000, 10, 1, 'MISSED', 'report', 'SCHEDULE', 1799063991000, 1799063999000, 1799064000000, 'node-1', 'Too late.', null, null);
insert into dynamic_tally values ('default', 1799064000000, 'FAILED', 2, 30, 20);
insert into dynamic_node values ('default', 'node-1', 1799064000000, 1799064015000, 'abc;1799064000000;2;report;cache;1;yaml;');
insert into dynamic_source values ('default', 'table', -4842563924369284159, '1799064000001;1799064000000;2;It is down.;1;A row has no id.;');
