server: { address: 127.0.0.1, port: 0 }
management:
  endpoints.web.exposure.include: health, metrics, dynamictasks
  endpoint.health.show-components: always
spring:
  security.user: { name: admin, password: test, roles: SCHEDULER_ADMIN }
  task.dynamic:
    web.enabled: true
    adopt-scheduled: billing.sendReminders
    sources.plans:
      query: select id, cron, customer as param_customer from plan
      defaults: { job: invoice }
