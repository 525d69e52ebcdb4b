// One task: its definition, its actions and its run history.
import { renderActionButtons, submitChange } from '../actions.js';
import { buildTaskPath } from '../api.js';
import { tags } from '../dom.js';
import { formatLabel, formatZonedDateTime } from '../format.js';
import { requestConfirmation } from '../notifications.js';
import { usePolledResource, useResource } from '../resources.js';
import { buildHref, navigateToPage, replaceRoute } from '../router.js';
import { renderOutcomeFilter, renderTimeline } from '../timeline.js';
import {
  renderCard, renderChip, renderDescriptionList, renderError, renderFireTime, renderIcon, renderLoadingState, renderNotice,
  renderPageHeader, renderPager, renderRecentOutcomes, renderRelativeTime, renderSchedule, renderTaskState,
} from '../widgets.js';

const { a, button, code, div, form, h2, header, input, p, section, span } = tags;
const SEPARATELY_RENDERED_KEYS = ['description', 'enabled', 'params', 'cron', 'fixed-rate', 'fixed-delay', 'at'];

function renderNextRun({ nextRun, state, activeRuns }) {
  if (nextRun) return [renderFireTime(nextRun), div({ class: 'muted' }, formatZonedDateTime(nextRun))];
  const reasons = { PAUSED: 'None while it is paused', FINISHED: 'Its schedule has no time left', INVALID: 'None until it is fixed' };
  return reasons[state] ?? (activeRuns.length ? 'Not known while it runs' : 'Only on request');
}

function renderDefinition(task) {
  const { definition, overrides } = task;
  const renderValue = (key, value) => [value, ' ', overrides.includes(key) && renderChip('Override')];
  const params = Object.entries(definition.params ?? {});
  return div({ class: 'stack' },
    renderCard('Definition', renderRecentOutcomes(task.recentOutcomes), renderDescriptionList([
      ['Next run', renderNextRun(task)],
      ['Schedule', renderSchedule(task)],
      ...Object.entries(definition).filter(([key]) => !SEPARATELY_RENDERED_KEYS.includes(key))
        .map(([key, value]) => [formatLabel(key || '?'), renderValue(key, String(value))]),
      ['Source', task.source ?? 'The store alone'],
      ['Overrides', overrides.length > 0 && span({ class: 'inline' }, overrides.map((key) => renderChip(key)))],
    ])),
    params.length > 0 && renderCard('Params', null, renderDescriptionList(params.map(([name, value]) => [name, renderValue(`params.${name}`, code(value))]))));
}

function renderOpenWindow({ id }, { closesAt }, canWrite) {
  const closeWindowAt = (at, successText = 'Moved the end of the window') => submitChange(buildTaskPath(id, '/close-window'), { at }, successText);
  const extendWindow = (minutes) => closeWindowAt(new Date(Date.parse(closesAt) + minutes * 60_000).toISOString());
  const closeWindowNow = async () => {
    const options = { title: `Close the window: ${id}`, text: 'It opens again at its next time.', confirmLabel: 'Close it' };
    if (await requestConfirmation(options)) closeWindowAt(null, 'Closed the window');
  };
  const onSubmit = (event) => {
    event.preventDefault();
    closeWindowAt(new Date(event.target.elements.end.value).toISOString());
  };
  return renderCard('Open window', null,
    p('It closes ', renderRelativeTime(closesAt), `, on ${formatZonedDateTime(closesAt)}.`),
    canWrite && form({ class: 'toolbar', onSubmit },
      button({ type: 'button', onClick: () => extendWindow(15) }, 'Add 15 minutes'),
      button({ type: 'button', onClick: closeWindowNow }, 'Close now'),
      input({ name: 'end', type: 'datetime-local', required: true, 'aria-label': 'New end' }),
      button('Move the end')));
}

export function TaskPage({ params, session: { canWrite } }) {
  const { id } = params;
  const status = usePolledResource(buildTaskPath(id));
  const runs = usePolledResource(buildTaskPath(id, '/runs', { ...params, limit: 25 }));
  const sources = useResource('sources').data?.sources;
  const task = status.error?.status === 404 ? null : status.data;
  const historyCard = section({ class: 'card flush' },
    header(h2('Runs'), renderOutcomeFilter(params.outcome, (outcome) => replaceRoute('task', { id, outcome }))),
    runs.data ? [renderTimeline(runs.data.runs), renderPager('task', params, runs.data.next)] : renderLoadingState(runs.error));
  if (!task) {
    return div({ class: 'stack' }, renderPageHeader(id), renderLoadingState(status.error), runs.data && status.error && historyCard);
  }
  const windowRun = task.activeRuns.find((run) => run.closesAt);
  return div({ class: 'stack' },
    renderPageHeader([span(task.id), renderTaskState(task)], task.definition.description, canWrite && [
      renderActionButtons([task], { sources, onSuccess: (actionName) => actionName === 'remove' && navigateToPage('tasks') }),
      a({ class: 'button primary', href: buildHref('edit', { id }) }, renderIcon('pencil'), 'Edit'),
    ]),
    renderError(status.error),
    task.problem && renderNotice('error', task.problem),
    div({ class: 'columns aside-last' },
      div({ class: 'stack' }, windowRun && renderOpenWindow(task, windowRun, canWrite), historyCard),
      renderDefinition(task)));
}
