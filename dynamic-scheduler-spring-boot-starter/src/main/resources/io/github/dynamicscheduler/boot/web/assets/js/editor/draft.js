// The editor's state, and its conversion from and to a task's keys. The server parses and validates all values.
export const SCHEDULE_TYPES = [['cron', 'Cron'], ['fixed-rate', 'Fixed rate'], ['fixed-delay', 'Fixed delay'], ['at', 'Once'], ['manual', 'Manual']];

/** Retains the keys that have no field, because a PUT request replaces the whole definition. */
export function createDraft(task, excludedKeys) {
  if (!task) return { scheduleType: 'cron', keys: { enabled: true }, params: [] };
  const { params = {}, ...keys } = task.definition;
  return {
    scheduleType: SCHEDULE_TYPES.find(([type]) => type in keys)?.[0] ?? 'manual',
    keys: Object.fromEntries(Object.entries(keys).filter(([key]) => !excludedKeys.includes(key))),
    params: Object.entries(params).map(([name, value]) => ({ name, value })),
  };
}

/** Omits blank rows, and suggested rows that have no value. */
const getEnteredParams = (draft) => draft.params.filter(({ name, value, suggested }) => value !== '' || (name !== '' && !suggested));

/** Returns a copy of `draft` that has the job, and a suggested row for each param that the job declares. */
export function selectJob(draft, jobName, job) {
  const enteredParams = getEnteredParams(draft);
  const missingNames = (job?.params ?? []).filter((name) => !enteredParams.some((param) => param.name === name));
  const { window, ...keys } = draft.keys;
  return {
    ...draft,
    keys: { ...keys, job: jobName, ...(job?.window && { window }) },
    params: [...enteredParams, ...missingNames.map((name) => ({ name, value: '', suggested: true }))],
  };
}

export function findDuplicateParamName(draft) {
  const names = getEnteredParams(draft).map((param) => param.name.trim().normalize());
  return names.find((name, index) => names.indexOf(name) !== index);
}

/** Includes an empty schedule key, so that the server rejects it instead of creating a manual task. */
export function toTaskKeys(draft) {
  const { scheduleType, keys } = draft;
  const omittedKeys = [...SCHEDULE_TYPES.map(([type]) => type), scheduleType !== 'cron' && 'dialect'];
  return {
    ...Object.fromEntries(Object.entries(keys).filter(([key, value]) => value !== '' && !omittedKeys.includes(key))),
    ...(scheduleType !== 'manual' && { [scheduleType]: keys[scheduleType] ?? '' }),
    params: Object.fromEntries(getEnteredParams(draft).map(({ name, value }) => [name, value])),
  };
}
