openapi: 3.1.0
info:
  title: Dynamic Scheduler
  version: '1'
  description: >-
    The host application's authentication applies. Reads require the role SCHEDULER_VIEWER, and writes SCHEDULER_ADMIN.
    A request body is a JSON object of up to 2 MiB. Responses omit absent values.
servers:
  - url: .
paths:
  /tasks:
    get:
      operationId: listTasks
      summary: List tasks in order of id
      parameters:
        - { name: prefix, in: query, description: 'A prefix of the id', schema: { type: string } }
        - { name: job, in: query, description: 'The name of a job', schema: { type: string } }
        - { name: state, in: query, description: 'The state to filter by', schema: { $ref: '#/components/schemas/State' } }
        - { name: condition, in: query, description: 'The condition to filter by', schema: { enum: [RUNNING, FAILING, OVERDUE, PROBLEM] } }
        - { name: source, in: query, description: 'The name of a source', schema: { type: string } }
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': { $ref: '#/components/responses/TaskPage' }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: addTask
      summary: Add a task
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/NewTask' }
      responses:
        '201': { $ref: '#/components/responses/Task' }
        default: { $ref: '#/components/responses/Problem' }
  /tasks/{id}:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/idInQuery' }]
    get:
      operationId: getTask
      summary: Get a task
      responses:
        '200': { $ref: '#/components/responses/Task' }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: putTask
      summary: Add a task, or replace its definition
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Replacement' }
      responses:
        '200': { $ref: '#/components/responses/Task' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: removeTask
      summary: Remove a task
      responses:
        '204': { description: The task was removed }
        default: { $ref: '#/components/responses/Problem' }
  /tasks/{id}/pause:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/idInQuery' }]
    post:
      operationId: pauseTask
      summary: Pause a task, so that no new run starts
      responses:
        '200': { $ref: '#/components/responses/Task' }
        default: { $ref: '#/components/responses/Problem' }
  /tasks/{id}/resume:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/idInQuery' }]
    post:
      operationId: resumeTask
      summary: Resume a paused task
      responses:
        '200': { $ref: '#/components/responses/Task' }
        default: { $ref: '#/components/responses/Problem' }
  /tasks/{id}/stop:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/idInQuery' }]
    post:
      operationId: stopTask
      summary: Pause a task and cancel its runs
      responses:
        '200': { $ref: '#/components/responses/Task' }
        default: { $ref: '#/components/responses/Problem' }
  /tasks/{id}/restart:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/idInQuery' }]
    post:
      operationId: restartTask
      summary: Stop a task, reload it from its source and resume it
      responses:
        '200': { $ref: '#/components/responses/Task' }
        default: { $ref: '#/components/responses/Problem' }
  /tasks/{id}/reset:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/idInQuery' }]
    post:
      operationId: resetTask
      summary: Remove a task's overrides
      responses:
        '200': { $ref: '#/components/responses/Task' }
        default: { $ref: '#/components/responses/Problem' }
  /tasks/{id}/run:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/idInQuery' }]
    post:
      operationId: runTask
      summary: Request an immediate run, without waiting for its completion
      responses:
        '202': { $ref: '#/components/responses/Task' }
        default: { $ref: '#/components/responses/Problem' }
  /tasks/{id}/cancel-run:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/idInQuery' }]
    post:
      operationId: cancelRun
      summary: Interrupt a task's runs
      responses:
        '200': { $ref: '#/components/responses/Cancelled' }
        default: { $ref: '#/components/responses/Problem' }
  /tasks/{id}/close-window:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/idInQuery' }]
    post:
      operationId: closeWindow
      summary: Change the end time of an open window
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { at: { type: string, description: The end time; defaults to the current time } } }
      responses:
        '200': { $ref: '#/components/responses/Task' }
        default: { $ref: '#/components/responses/Problem' }
  /tasks/{id}/runs:
    parameters: [{ $ref: '#/components/parameters/id' }, { $ref: '#/components/parameters/idInQuery' }]
    get:
      operationId: listTaskRuns
      summary: List a task's runs, newest first
      description: The first page starts with the active runs, which do not count toward the limit.
      parameters:
        - $ref: '#/components/parameters/outcome'
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': { $ref: '#/components/responses/RunPage' }
        default: { $ref: '#/components/responses/Problem' }
  /runs:
    get:
      operationId: listRuns
      summary: List completed runs, newest first
      parameters:
        - $ref: '#/components/parameters/outcome'
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': { $ref: '#/components/responses/RunPage' }
        default: { $ref: '#/components/responses/Problem' }
  /preview:
    get:
      operationId: previewSchedule
      summary: Compute a schedule's next fire times
      parameters:
        - { name: keys, in: query, explode: true, schema: { $ref: '#/components/schemas/Definition' } }
        - $ref: '#/components/parameters/count'
      responses:
        '200': { $ref: '#/components/responses/Preview' }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: previewTask
      summary: Validate a task and compute its next fire times, without storing it
      parameters:
        - $ref: '#/components/parameters/count'
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Definition' }
      responses:
        '200': { $ref: '#/components/responses/Preview' }
        default: { $ref: '#/components/responses/Problem' }
  /jobs:
    get:
      operationId: listJobs
      summary: List this node's jobs and calendars
      responses:
        '200': { $ref: '#/components/responses/Jobs' }
        default: { $ref: '#/components/responses/Problem' }
  /sources:
    get:
      operationId: listSources
      summary: List the sources and their last sync
      responses:
        '200': { $ref: '#/components/responses/Sources' }
        default: { $ref: '#/components/responses/Problem' }
  /refresh:
    post:
      operationId: refresh
      summary: Sync the sources immediately
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { source: { type: string, description: The name of a source; defaults to all sources } } }
      responses:
        '200': { $ref: '#/components/responses/Sources' }
        default: { $ref: '#/components/responses/Problem' }
  /session:
    get:
      operationId: getSession
      summary: Get the caller's permissions and CSRF token
      responses:
        '200': { $ref: '#/components/responses/Session' }
        default: { $ref: '#/components/responses/Problem' }
  /overview:
    get:
      operationId: getOverview
      summary: Get a summary of the scheduler's state
      parameters:
        - { name: minutes, in: query, description: 'The length of the activity period', schema: { type: integer, minimum: 1, maximum: 10080, default: 60 } }
      responses:
        '200': { $ref: '#/components/responses/Overview' }
        default: { $ref: '#/components/responses/Problem' }
  /openapi.yaml:
    get:
      operationId: getOpenApi
      summary: Get this OpenAPI document
      responses:
        '200': { description: This OpenAPI document }
        default: { $ref: '#/components/responses/Problem' }
components:
  parameters:
    id: { name: id, in: path, required: true, description: 'The id, or - if it is in the query', schema: { type: string } }
    idInQuery: { name: id, in: query, description: 'The id, when the path has -. Any id can be sent this way.', schema: { type: string } }
    after: { name: after, in: query, description: The cursor in the previous page's next field, schema: { type: string } }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 100 } }
    count: { name: count, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 5 } }
    outcome: { name: outcome, in: query, schema: { $ref: '#/components/schemas/Outcome' } }
  responses:
    Task:
      description: The task's current status
      content: { application/json: { schema: { $ref: '#/components/schemas/Task' } } }
    TaskPage:
      description: A page of tasks
      content: { application/json: { schema: { $ref: '#/components/schemas/TaskPage' } } }
    RunPage:
      description: A page of runs
      content: { application/json: { schema: { $ref: '#/components/schemas/RunPage' } } }
    Cancelled:
      description: Whether a run was cancelled
      content: { application/json: { schema: { $ref: '#/components/schemas/Cancelled' } } }
    Preview:
      description: The next fire times
      content: { application/json: { schema: { $ref: '#/components/schemas/Preview' } } }
    Jobs:
      description: The jobs and calendars
      content: { application/json: { schema: { $ref: '#/components/schemas/Jobs' } } }
    Sources:
      description: The sources
      content: { application/json: { schema: { $ref: '#/components/schemas/Sources' } } }
    Session:
      description: The caller's session
      content: { application/json: { schema: { $ref: '#/components/schemas/Session' } } }
    Overview:
      description: The overview
      content: { application/json: { schema: { $ref: '#/components/schemas/Overview' } } }
    Problem:
      description: An RFC 9457 problem
      content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
  schemas:
    State: { type: string, enum: [SCHEDULED, PAUSED, FINISHED, INVALID] }
    Outcome: { type: string, enum: [RUNNING, SUCCEEDED, FAILED, TIMED_OUT, CANCELLED, SKIPPED, MISSED, LOST] }
    Time: { type: string, format: date-time }
    Duration: { type: string, examples: [30s, 1h 30m, PT5M] }
    LooseTime: { type: string, description: A value with no offset is interpreted in the task's zone, examples: ['2027-03-01 09:00'] }
    Definition:
      description: A task's keys. An INVALID task has the keys that its source supplied, including unknown keys.
      type: object
      properties:
        job: { type: string }
        description: { type: string }
        enabled: { type: boolean }
        params: { type: object, additionalProperties: { type: string }, description: Values are masked for viewers }
        cron: { type: string }
        fixed-rate: { $ref: '#/components/schemas/Duration' }
        fixed-delay: { $ref: '#/components/schemas/Duration' }
        at: { $ref: '#/components/schemas/LooseTime' }
        zone: { type: string }
        dialect: { type: string, enum: [auto, spring, quartz, unix] }
        initial-delay: { $ref: '#/components/schemas/Duration' }
        start-at: { $ref: '#/components/schemas/LooseTime' }
        end-at: { $ref: '#/components/schemas/LooseTime' }
        jitter: { $ref: '#/components/schemas/Duration' }
        calendar: { type: string }
        scope: { type: string, enum: [cluster, node] }
        run-on-startup: { type: boolean }
        window: { $ref: '#/components/schemas/Duration' }
        overlap: { type: string, enum: [skip, queue, replace, allow] }
        misfire: { type: string, enum: [run-once, skip, catch-up] }
        max-lateness: { $ref: '#/components/schemas/Duration' }
        timeout: { $ref: '#/components/schemas/Duration' }
        max-attempts: { type: integer }
        backoff: { $ref: '#/components/schemas/Duration' }
        on-crash: { type: string, enum: [rerun, skip] }
    NewTask:
      type: object
      allOf: [{ $ref: '#/components/schemas/Definition' }]
      properties:
        id: { type: string, description: Required }
        source: { type: string, description: A writable source to add it to }
    Replacement:
      type: object
      allOf: [{ $ref: '#/components/schemas/Definition' }]
      properties:
        revision: { type: string, description: The expected revision. The status is 409 if the task's revision differs }
        definition: { $ref: '#/components/schemas/Definition', description: Replaces the top-level keys so that a GET response can be used as the request body }
    Task:
      type: object
      properties:
        id: { type: string }
        state: { $ref: '#/components/schemas/State' }
        definition: { $ref: '#/components/schemas/Definition' }
        revision: { type: string }
        nextRun: { $ref: '#/components/schemas/Time' }
        source: { type: string }
        overrides: { type: array, items: { type: string } }
        problem: { type: string }
        activeRuns: { type: array, items: { $ref: '#/components/schemas/Run' } }
        lastRun: { $ref: '#/components/schemas/Run' }
        recentOutcomes: { type: array, items: { $ref: '#/components/schemas/Outcome' }, description: 'Up to 10 outcomes, newest first' }
    TaskPage:
      type: object
      properties:
        tasks: { type: array, items: { $ref: '#/components/schemas/Task' } }
        next: { type: string }
        count: { type: integer, description: 'The number of matching tasks, capped at 10000' }
        countCapped: { type: boolean }
    Run:
      type: object
      properties:
        id: { type: string }
        taskId: { type: string }
        job: { type: string }
        outcome: { $ref: '#/components/schemas/Outcome' }
        trigger: { type: string, enum: [SCHEDULE, CATCH_UP, MANUAL, STARTUP] }
        attempt: { type: integer }
        node: { type: string }
        scheduledAt: { $ref: '#/components/schemas/Time' }
        lastScheduledAt: { $ref: '#/components/schemas/Time' }
        startedAt: { $ref: '#/components/schemas/Time' }
        endedAt: { $ref: '#/components/schemas/Time' }
        closesAt: { $ref: '#/components/schemas/Time' }
        reason: { type: string }
        progress: { $ref: '#/components/schemas/Progress' }
        exception: { type: string, description: The first line of the stack trace. Only for administrators }
        error: { type: string, description: The stack trace. Only for administrators }
        log: { type: array, items: { type: string }, description: Only for administrators }
    Progress:
      type: object
      properties:
        done: { type: integer }
        total: { type: integer }
    RunPage:
      type: object
      properties:
        runs: { type: array, items: { $ref: '#/components/schemas/Run' } }
        next: { type: string }
    Cancelled:
      type: object
      properties:
        cancelled: { type: boolean }
    Preview:
      type: object
      properties:
        zone: { type: string }
        times: { type: array, items: { $ref: '#/components/schemas/Time' } }
        localTimes: { type: array, items: { $ref: '#/components/schemas/Time' }, description: The same fire times with the zone's offset }
        problem: { $ref: '#/components/schemas/Problem', description: The validation error in the task's job or params }
    Jobs:
      type: object
      properties:
        jobs: { type: array, items: { $ref: '#/components/schemas/Job' } }
        calendars: { type: array, items: { type: string } }
    Job:
      type: object
      properties:
        name: { type: string }
        window: { type: boolean }
        params: { type: array, items: { type: string } }
    Sources:
      type: object
      properties:
        sources: { type: array, items: { $ref: '#/components/schemas/Source' } }
    Source:
      type: object
      properties:
        name: { type: string }
        writable: { type: boolean }
        lastSync: { $ref: '#/components/schemas/Time' }
        tasks: { type: integer }
        failure: { type: string }
        problems: { type: array, items: { type: string } }
    Session:
      type: object
      properties:
        user: { type: string }
        admin: { type: boolean }
        canWrite: { type: boolean }
        now: { $ref: '#/components/schemas/Time' }
        csrf: { $ref: '#/components/schemas/Csrf' }
    Csrf:
      type: object
      properties:
        header: { type: string }
        token: { type: string }
    Overview:
      type: object
      properties:
        count: { type: integer }
        countCapped: { type: boolean }
        engine: { $ref: '#/components/schemas/Engine' }
        upcoming: { type: array, items: { $ref: '#/components/schemas/NextRun' } }
        running: { $ref: '#/components/schemas/TaskPage' }
        failing: { $ref: '#/components/schemas/TaskPage' }
        overdue: { $ref: '#/components/schemas/TaskPage' }
        problem: { $ref: '#/components/schemas/TaskPage' }
        nodes: { type: array, items: { $ref: '#/components/schemas/Node' } }
        sources: { type: array, items: { $ref: '#/components/schemas/Source' } }
        activity: { $ref: '#/components/schemas/Activity' }
    Engine:
      type: object
      properties:
        store: { type: string }
        running: { type: boolean }
        stalled: { type: boolean }
        storeFailure: { type: string }
        poolSize: { type: integer }
        busyWorkers: { type: integer }
        waitingRuns: { type: integer }
        openRuns: { type: integer }
    NextRun:
      type: object
      properties:
        id: { type: string }
        job: { type: string }
        nextRun: { $ref: '#/components/schemas/Time' }
    Node:
      type: object
      properties:
        id: { type: string }
        startedAt: { $ref: '#/components/schemas/Time' }
        version: { type: string }
        self: { type: boolean }
    Activity:
      type: object
      properties:
        stepMinutes: { type: integer }
        steps: { type: array, items: { $ref: '#/components/schemas/Step' } }
    Step:
      type: object
      properties:
        start: { $ref: '#/components/schemas/Time' }
        outcomes: { type: object, additionalProperties: { type: integer } }
        meanLatenessMillis: { type: integer }
        maxLatenessMillis: { type: integer }
    Problem:
      type: object
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        detail: { type: string }
        key: { type: string, description: The invalid key }
        fix: { type: string, description: The part of detail that describes the invalid key }
