create table invoice (id varchar(100) primary key);
create table plan (id varchar(100) primary key, cron varchar(100), customer varchar(100));
insert into plan values ('monthly', '0 0 0 1 * ?', 'acme');
