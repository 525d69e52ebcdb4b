-- The sample's own tables, in SQL that H2, PostgreSQL, MySQL and MariaDB all accept.

-- status: 1 on, 2 off.
create table task_scheduled (
    task_key varchar(200) primary key, task_desc varchar(4000), task_cron varchar(1000), status smallint);
insert into task_scheduled values
    ('updatePrices', 'Update prices', '0/20 * * * * ?', 1),
    ('sendNewsletter', 'Send the newsletter', '0 0 10 ? * FRI', 2);

create table legacy_scheduled (
    task_key varchar(200) primary key, task_desc varchar(4000), task_cron varchar(1000), status smallint);
insert into legacy_scheduled values
    ('pollSuppliers', 'Poll suppliers', '10/30 * * * * ?', 1);

-- execute_mode: 0 cron, 1 once at execute_time, 2 fixed rate, 3 fixed delay from execute_time.
create table table_task_info (
    id varchar(100) primary key, bean_name varchar(100), execute_method varchar(100), execute_mode smallint,
    cron varchar(100), period bigint, period_unit varchar(20), execute_time timestamp null, param varchar(1000));
insert into table_task_info values
    ('monthly', 'billing', 'invoice', 0, '0 0 6 1 * ?', null, null, null, 'subscriptions'),
    ('sent', 'billing', 'remind', 1, null, null, null, '2025-06-02 08:00:00', 'sent@example.com'),
    ('renewal', 'billing', 'remind', 1, null, null, null, '2037-06-01 08:00:00', 'renewal@example.com'),
    ('usage', 'billing', 'invoice', 2, null, 2, 'HOURS', null, 'usage'),
    ('arrears', 'billing', 'invoice', 3, null, 45, 'minutes', '2025-06-02 08:00:00', 'arrears');

create table task_audit (task_id varchar(200) primary key, created_by varchar(100));

create table shop_order (id varchar(36) primary key, state varchar(10));
