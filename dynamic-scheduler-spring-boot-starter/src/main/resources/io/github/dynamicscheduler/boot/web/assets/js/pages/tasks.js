// The list of tasks, with its filters and the actions on a selection.
import { renderActionButtons } from '../actions.js';
import { buildQuery } from '../api.js';
import { tags, useEffect, useRef, useState, useWindowEvent } from '../dom.js';
import { formatCappedCount, formatLabel, formatQuantity } from '../format.js';
import { usePolledResource, useResource } from '../resources.js';
import { buildHref, replaceRoute } from '../router.js';
import {
  renderChip, renderEmptyState, renderError, renderFilter, renderFireTime, renderIcon, renderLoadingState,
  renderPageHeader, renderPager, renderRecentOutcomes, renderSchedule, renderTaskLink, renderTaskState,
} from '../widgets.js';

const { a, b, div, input, section, span, table, tbody, td, th, thead, tr } = tags;
const PAGE_SIZE = 50;
const DEBOUNCE_MILLIS = 200;
const COLUMNS = [['name', 'Task'], ['state', 'State'], ['schedule', 'Schedule'], ['next', 'Next run'], ['recent', 'Recent'], ['source', 'Source']];

function useSearchInput(prefix, onSearch) {
  const inputRef = useRef();
  const timerRef = useRef();
  useEffect(() => {
    if (document.activeElement !== inputRef.current) inputRef.current.value = prefix ?? '';
  }, [prefix]);
  useEffect(() => () => clearTimeout(timerRef.current), []);
  useWindowEvent('keydown', (event) => {
    if (event.key === '/' && event.target !== inputRef.current) {
      event.preventDefault();
      inputRef.current.focus();
    }
  });
  const onInput = () => {
    clearTimeout(timerRef.current);
    timerRef.current = setTimeout(() => onSearch(inputRef.current.value), DEBOUNCE_MILLIS);
  };
  return input({ ref: inputRef, type: 'search', placeholder: 'Id starts with…', 'aria-label': 'Search by the start of an id', 'aria-keyshortcuts': '/', onInput });
}

function renderTaskRow(task, checkbox) {
  const { id, definition, overrides } = task;
  return tr({ key: id },
    checkbox && td({ class: 'checkbox' }, checkbox),
    td({ class: 'name' }, renderTaskLink(id), div({ class: 'why' }, [definition.job, definition.description].filter(Boolean).join(' · '))),
    td({ class: 'state' }, renderTaskState(task)),
    td({ class: 'schedule' }, renderSchedule(task), definition.cron && div({ class: 'why' }, definition.zone)),
    td({ class: 'next' }, task.nextRun ? renderFireTime(task.nextRun) : span({ class: 'muted' }, '–')),
    td({ class: 'recent' }, renderRecentOutcomes(task.recentOutcomes)),
    td({ class: 'source' }, span({ class: 'muted' }, task.source ?? '–'), ' ',
      overrides.length > 0 && renderChip(formatQuantity(overrides.length, 'override'), overrides.join(', '))),
    checkbox && td({ class: 'actions' }, renderActionButtons([task], { names: ['run', 'pause', 'resume'], compact: true }),
      a({ class: 'button icon-button', href: buildHref('edit', { id }), title: 'Edit', 'aria-label': `Edit ${id}` }, renderIcon('pencil'))));
}

function renderTaskTable(tasks, selectedIds, setSelectedIds, canWrite) {
  const renderCheckbox = (label, ids) => canWrite && input({
    type: 'checkbox',
    'aria-label': label,
    checked: ids.isSubsetOf(selectedIds),
    onChange: ({ target }) => setSelectedIds(target.checked ? selectedIds.union(ids) : selectedIds.difference(ids)),
  });
  return table({ class: 'tasks' },
    thead(tr(
      canWrite && th({ class: 'checkbox' }, renderCheckbox('Select all on this page', new Set(tasks.map((task) => task.id)))),
      COLUMNS.map(([className, heading]) => th({ class: className, scope: 'col' }, heading)),
      canWrite && th({ class: 'actions', 'aria-label': 'Actions' }))),
    tbody(tasks.map((task) => renderTaskRow(task, renderCheckbox(`Select ${task.id}`, new Set([task.id]))))));
}

export function TasksPage({ params, session: { canWrite } }) {
  const path = `tasks${buildQuery({ ...params, limit: PAGE_SIZE })}`;
  const { data, error } = usePolledResource(path);
  const jobs = useResource('jobs').data?.jobs ?? [];
  const sources = useResource('sources').data?.sources ?? [];
  const [selectedIds, setSelectedIds] = useState(new Set());
  const clearSelection = () => setSelectedIds(new Set());
  useEffect(clearSelection, [path]);
  const selectedTasks = data?.tasks.filter((task) => selectedIds.has(task.id)) ?? [];
  const createFilterHandler = (name) => (value) => replaceRoute('tasks', { ...params, [name]: value, after: null });
  const searchInput = useSearchInput(params.prefix, createFilterHandler('prefix'));
  return div({ class: 'stack' },
    renderPageHeader('Tasks', null, canWrite && a({ class: 'button primary', href: buildHref('edit') }, renderIcon('plus-lg'), 'New task')),
    data && renderError(error),
    section({ class: 'card flush' },
      div({ class: 'filters' }, searchInput,
        renderFilter('Any state', params.state, ['SCHEDULED', 'PAUSED', 'FINISHED', 'INVALID'], createFilterHandler('state'), formatLabel),
        renderFilter('Any condition', params.condition, ['RUNNING', 'FAILING', 'OVERDUE', 'PROBLEM'], createFilterHandler('condition'), formatLabel),
        renderFilter('Any job', params.job, jobs.map((job) => job.name), createFilterHandler('job')),
        renderFilter('Any source', params.source, sources.map((source) => source.name), createFilterHandler('source'))),
      !data && renderLoadingState(error),
      data && (data.tasks.length ? renderTaskTable(data.tasks, selectedIds, setSelectedIds, canWrite)
        : renderEmptyState('search', params.prefix ? 'No id starts with that. Letter case counts.' : 'No tasks to show.')),
      data && renderPager('tasks', params, data.next, `Showing ${data.tasks.length} of ${formatCappedCount(data)}`)),
    selectedTasks.length > 0 && div({ class: 'selection card toolbar', role: 'toolbar', 'aria-label': 'Selection' },
      b(`${selectedTasks.length} selected`), renderActionButtons(selectedTasks, { sources, onSuccess: clearSelection })));
}
