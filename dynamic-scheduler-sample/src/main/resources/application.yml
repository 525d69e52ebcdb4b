spring.task:
  scheduling:
    pool.size: 10
    thread-name-prefix: scheduling-
  execution:
    pool.core-size: 4
    thread-name-prefix: async-
  dynamic:
    thread-name-prefix: task-
    web.enabled: true
    adopt-scheduled: [catalog.refreshCache, catalog.publish]
    jobs:
      clean-up: { max-concurrent: 4 }
    calendars:
      office: { weekdays: MON-FRI, holidays: [2027-12-24, 2027-12-31] }
    tasks:
      eu-daily: { job: report, cron: "0 0 9 * * MON-FRI", params: { region: EU } }
      asia-live: { job: report, fixed-rate: 5s, initial-delay: 2s, params: { region: Asia } }
      payroll: { job: billing.invoice, cron: "0 18 * * *", calendar: office, params: { text: hours worked } }
      reindex: { fixed-delay: 15s, initial-delay: 10s, timeout: 1m, params: { shards: 5 } }
      backup: { description: Fails on purpose. Run it to see retries and an alert., max-attempts: 3, backoff: 2s }
      evening-show: { job: recorder, cron: "0 0 20 * * MON-FRI", window: 2h, params: { channel: one } }
      export-orders: { job: export, params: { table: orders, seconds: 5 } }
      export-prices: { job: export, params: { table: prices, seconds: 2 } }
      export-stock: { job: export, params: { table: stock, seconds: 3 } }
    sources:
      legacy:
        query: >
          select task_key as id, task_desc as description, task_cron as cron, status = 1 as enabled
          from legacy_scheduled
      old-tasks:
        query: >
          select concat('old-', id) as id, concat(bean_name, '.', execute_method) as job, param as param_text,
            case execute_mode when 0 then cron end as cron,
            case execute_mode when 1 then execute_time end as at,
            case execute_mode when 2 then concat(period, ' ', period_unit) end as fixed_rate,
            case execute_mode when 3 then concat(period, ' ', period_unit) end as fixed_delay,
            case execute_mode when 3 then execute_time end as start_at
          from table_task_info

sample:
  data: ./target/data
  cache-refresh: 60000

spring:
  application.name: sample
  main.banner-mode: "off"
  # With "async:", interrupting a job during a write cannot close H2's file.
  datasource.url: jdbc:h2:async:${sample.data}/sample;DB_CLOSE_ON_EXIT=FALSE
  # The database may contain other tables already.
  flyway: { baseline-on-migrate: true, baseline-version: 0 }
  security.user: { name: admin, roles: SCHEDULER_ADMIN }
  mvc.problemdetails.enabled: true

server:
  address: 127.0.0.1
  port: 8080
  # Cookies ignore ports, so two instances on one host would overwrite each other's session cookie.
  servlet.session.cookie.name: SESSION${server.port}

management:
  endpoints.web.exposure.include: health, metrics, dynamictasks
  endpoint.health.show-details: when-authorized

logging:
  pattern.console: "%clr(%d{HH:mm:ss}){faint} %clr(%5p) %clr([%12.12t]){faint} %m%n%wEx"
  level:
    root: warn
    io.github.dynamicscheduler: info
    org.flywaydb: error
    # DashboardLoginLogger logs the generated password, so Boot need not.
    org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration: error
