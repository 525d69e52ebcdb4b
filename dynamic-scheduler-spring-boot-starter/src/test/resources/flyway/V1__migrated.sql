create table migrated (id varchar(50), job varchar(50));
insert into migrated values ('from-flyway', 'noop');
