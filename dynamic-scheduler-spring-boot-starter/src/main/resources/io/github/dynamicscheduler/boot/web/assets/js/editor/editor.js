// Adds a task, or edits one with optimistic locking on its revision.
import { buildTaskPath, sendWrite } from '../api.js';
import { h, tags, useState } from '../dom.js';
import { showToast } from '../notifications.js';
import { useResource } from '../resources.js';
import { buildHref, navigateToPage } from '../router.js';
import { renderCard, renderLoadingState, renderNotice, renderPageHeader, renderSegmentedControl } from '../widgets.js';
import { createDraft, findDuplicateParamName, SCHEDULE_TYPES, selectJob, toTaskKeys } from './draft.js';
import { renderField, renderParamRows } from './fields.js';
import { renderPreviewCard, usePreview, useUncorrectableKeys } from './preview.js';

const { a, button, datalist, div, form, option } = tags;
const ZONE_DATALIST = datalist({ id: 'zones' }, ['UTC', ...Intl.supportedValuesOf('timeZone')].map((zone) => option({ value: zone })));

const renderGrid = (columnsClass, ...fields) => div({ class: `fields ${columnsClass}` }, ...fields);

function formatSubtitle(task, sources) {
  if (!task?.source) return null;
  return sources.find((source) => source.name === task.source)?.writable
    ? `Changes are saved to the source ${task.source}.`
    : `The source ${task.source} is read-only, so changes are kept as overrides until you reset them.`;
}

function TaskForm({ task, uncorrectableKeys, jobs, calendars, sources }) {
  const [draft, setDraft] = useState(() => createDraft(task, uncorrectableKeys));
  const [saveState, setSaveState] = useState({});
  const { source, ...keys } = toTaskKeys(draft);
  const preview = usePreview({ ...keys, id: task?.id ?? keys.id });
  // A new task shows no error for a required field until that field has been edited.
  const isFieldPristine = !task && [draft.scheduleType, 'job', 'window'].some((key) => preview.problem?.key === key && draft.keys[key] === undefined);
  const duplicateName = findDuplicateParamName(draft);
  const problem = duplicateName === undefined
    ? saveState.problem ?? (isFieldPristine ? null : preview.problem)
    : { detail: `The param ${duplicateName} is given twice. Keep one.` };
  const updateDraft = (changes) => {
    setDraft({ ...draft, ...changes });
    setSaveState({});
  };
  const renderKeyField = (key, overrides) =>
    renderField(key, draft.keys[key], (value) => updateDraft({ keys: { ...draft.keys, [key]: value } }), problem, overrides);
  const findJob = (name) => jobs.find((job) => job.name === name);
  const writableSources = sources.filter(({ writable }) => writable).map(({ name }) => name);

  async function onSubmit(event) {
    event.preventDefault();
    if (saveState.pending || duplicateName !== undefined) return;
    setSaveState({ pending: true });
    try {
      const { id } = await (task ? sendWrite('PUT', buildTaskPath(task.id), { ...keys, revision: task.revision }) : sendWrite('POST', 'tasks', { ...keys, source }));
      showToast(`Saved ${id}`);
      navigateToPage('task', { id });
    } catch (error) {
      setSaveState({ problem: error });
    }
  }

  return form({ class: 'stack', onSubmit },
    renderPageHeader(task ? `Edit ${task.id}` : 'New task', formatSubtitle(task, sources)),
    div({ class: 'columns aside-last' },
      div({ class: 'stack' },
        renderCard('What', null, renderGrid('two',
          !task && renderKeyField('id'),
          renderField('job', draft.keys.job, (name) => updateDraft(selectJob(draft, name, findJob(name))), problem, { choices: jobs.map((job) => job.name) }),
          renderKeyField('description'),
          !task && writableSources.length > 0 && renderKeyField('source', { choices: writableSources })),
        renderParamRows(draft.params, (params) => updateDraft({ params }))),
        renderCard('When', renderSegmentedControl('Kind of schedule', SCHEDULE_TYPES, draft.scheduleType, (scheduleType) => updateDraft({ scheduleType })),
          renderGrid('three',
            draft.scheduleType !== 'manual' && renderKeyField(draft.scheduleType),
            renderKeyField('zone'),
            draft.scheduleType === 'cron' && renderKeyField('dialect'),
            (findJob(draft.keys.job)?.window ?? Boolean(draft.keys.job)) && renderKeyField('window'),
            ['start-at', 'end-at', 'initial-delay', 'jitter'].map((key) => renderKeyField(key)),
            renderKeyField('calendar', { choices: calendars }))),
        renderCard('Policies', null,
          renderGrid('three', ['overlap', 'misfire', 'on-crash', 'timeout', 'max-attempts', 'backoff', 'max-lateness', 'scope'].map((key) => renderKeyField(key))),
          renderGrid('three', renderKeyField('enabled'), renderKeyField('run-on-startup')))),
      div({ class: 'stack follow' },
        renderPreviewCard(preview, draft),
        problem && renderNotice('error', problem.detail ?? problem.message, ' ',
          task && problem.status === 409 && a({ href: buildHref('task', { id: task.id }), target: '_blank' }, 'See its current version')),
        div({ class: 'toolbar' },
          button({ class: 'primary', 'aria-busy': saveState.pending }, task ? 'Save changes' : 'Add the task'),
          a({ class: 'button', href: task ? buildHref('task', { id: task.id }) : buildHref('tasks') }, 'Discard')))),
    ZONE_DATALIST);
}

export function EditorPage({ params: { id }, session }) {
  const resources = [useResource('jobs'), useResource('sources'), useResource(id && buildTaskPath(id))];
  const [jobs, sources, task] = resources.map(({ data }) => data);
  const uncorrectableKeys = useUncorrectableKeys(session.canWrite && task);
  if (!session.canWrite) return renderNotice('warning', 'You have read-only access, so you cannot edit tasks.');
  if (!jobs || !sources || (id && !uncorrectableKeys)) return renderLoadingState(resources.find(({ error }) => error)?.error);
  return h(TaskForm, { ...jobs, ...sources, task, uncorrectableKeys });
}
