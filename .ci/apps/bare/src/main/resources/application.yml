spring.task.dynamic.tasks:
  eu: { job: report, cron: "* * * * * *", params: { region: EU } }
