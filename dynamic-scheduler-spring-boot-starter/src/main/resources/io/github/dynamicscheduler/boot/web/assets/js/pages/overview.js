// The overview: counts, charts, running, unhealthy and upcoming tasks, nodes and sources.
import { renderActionButtons, submitChange } from '../actions.js';
import { buildQuery } from '../api.js';
import { renderLatenessChart, renderOutcomeChart } from '../charts.js';
import { tags } from '../dom.js';
import { formatCappedCount, formatDuration, formatLabel, formatQuantity, getRunDurationMillis } from '../format.js';
import { usePolledResource } from '../resources.js';
import { buildHref, replaceRoute } from '../router.js';
import {
  renderBadge, renderCard, renderChip, renderEmptyState, renderError, renderFireTime, renderIcon, renderLoadingState,
  renderNotice, renderPageHeader, renderRelativeTime, renderRunProgress, renderSegmentedControl, renderTaskLink,
} from '../widgets.js';

const { a, b, button, div, li, span, strong, ul } = tags;
const PERIODS = [['60', '1 hour'], ['360', '6 hours'], ['1440', '24 hours'], ['10080', '7 days']];

const renderList = (rows, emptyIcon, emptyText) => (rows.length ? ul({ class: 'rows' }, rows) : renderEmptyState(emptyIcon, emptyText));
const renderRow = (title, aside, ...details) =>
  li(div({ class: 'space-between' }, div({ class: 'inline' }, title), div({ class: 'inline muted' }, aside)), ...details);
const renderReason = (text) => text && div({ class: 'why' }, text);

function renderTiles(overview) {
  const renderTile = (label, page, condition, variant, iconName) =>
    a({ class: `tile card ${page.count ? variant : 'neutral'}`, href: buildHref('tasks', { condition }) },
      span({ class: 'tile-icon' }, renderIcon(iconName)), div(span({ class: 'muted' }, label), strong(formatCappedCount(page))));
  return div({ class: 'tiles' },
    renderTile('Tasks', overview, null, 'success', 'calendar2-week'),
    renderTile('Running', overview.running, 'RUNNING', 'info', 'activity'),
    renderTile('Failing', overview.failing, 'FAILING', 'error', 'x-octagon'),
    renderTile('Overdue', overview.overdue, 'OVERDUE', 'warning', 'hourglass-split'),
    renderTile('Invalid', overview.problem, 'PROBLEM', 'error', 'exclamation-triangle'));
}

function renderRunningTasks({ running }, canWrite) {
  const rows = running.tasks.flatMap((task) => task.activeRuns.slice(0, 3).map((run) => renderRow(
    renderTaskLink(task.id),
    [formatDuration(getRunDurationMillis(run)), canWrite && renderActionButtons([task], { names: ['cancel-run'], compact: true })],
    renderRunProgress(run))));
  return renderCard('Running now', running.next && a({ href: buildHref('tasks', { condition: 'RUNNING' }) }, `All ${formatCappedCount(running)}`),
    renderList(rows, 'cup-hot', 'Nothing is running.'));
}

function renderUnhealthyTasks({ failing, overdue, problem }) {
  const rows = [
    ...failing.tasks.map(({ id, lastRun }) => renderRow(renderTaskLink(id), [lastRun && renderRelativeTime(lastRun.startedAt), renderBadge('FAILING')],
      renderReason(lastRun && (lastRun.exception ?? lastRun.reason ?? formatLabel(lastRun.outcome))))),
    ...overdue.tasks.map(({ id, nextRun }) => renderRow(renderTaskLink(id), [nextRun && renderFireTime(nextRun), renderBadge('OVERDUE')])),
    ...problem.tasks.map((task) => renderRow(renderTaskLink(task.id), renderBadge('INVALID'), renderReason(task.problem))),
  ];
  return renderCard('Needs attention', null, renderList(rows, 'check2-circle', 'Nothing is failing, overdue or invalid.'));
}

function renderUpcomingTasks({ upcoming }) {
  const rows = upcoming.map((task) => renderRow(renderTaskLink(task.id), renderFireTime(task.nextRun)));
  return renderCard('Up next', null, renderList(rows, 'calendar2', 'No task has a next time.'));
}

function renderNodes({ nodes, engine }) {
  const rows = nodes.map((node) => renderRow(
    [span({ class: 'dot success' }), b(node.id), node.self && renderChip('This node')],
    ['started ', renderRelativeTime(node.startedAt)],
    node.self && renderRunProgress({ progress: { done: engine.busyWorkers, total: engine.poolSize } }, 'workers busy')));
  return renderCard('Nodes', span({ class: 'muted' }, `${nodes.length} live`), renderList(rows, 'hdd-stack', 'No node is running tasks.'));
}

function renderSources({ sources }, canWrite) {
  const renderSyncButton = (name) => button({ class: 'icon-button', title: 'Sync now', 'aria-label': `Sync ${name} now`,
    onClick: () => submitChange('refresh', { source: name }, `Synced ${name}`) }, renderIcon('arrow-repeat'));
  const rows = sources.map((source) => renderRow(
    [span({ class: `dot ${source.failure ? 'error' : source.problems.length ? 'warning' : 'success'}` }),
      a({ class: 'task-link', href: buildHref('tasks', { source: source.name }) }, source.name),
      span({ class: 'muted' }, formatQuantity(source.tasks, 'task')), source.writable && renderChip('Writable')],
    [source.lastSync ? ['synced ', renderRelativeTime(source.lastSync)] : 'never synced', canWrite && renderSyncButton(source.name)],
    renderReason(source.failure), source.problems.map(renderReason)));
  return renderCard('Sources', null, renderList(rows, 'database', 'There are no sources.'));
}

export function OverviewPage({ params: { minutes = '60' }, session: { canWrite } }) {
  const { data: overview, error } = usePolledResource(`overview${buildQuery({ minutes })}`);
  if (!overview) return renderLoadingState(error);
  const { activity, engine } = overview;
  return div({ class: 'stack' },
    renderPageHeader('Overview', `Store: ${engine.store}`,
      renderSegmentedControl('Period', PERIODS, minutes, (period) => replaceRoute('', { minutes: period }))),
    renderError(error),
    engine.storeFailure && renderNotice('error', 'This node cannot use the store. ', engine.storeFailure),
    engine.stalled && renderNotice('error', 'This node has stalled, and is not starting tasks.'),
    !engine.running && renderNotice('warning', 'This node is not started. It can edit tasks, but does not run them.'),
    renderTiles(overview),
    div({ class: 'columns wide-first' }, renderOutcomeChart(activity), renderLatenessChart(activity)),
    div({ class: 'columns three' }, renderRunningTasks(overview, canWrite), renderUnhealthyTasks(overview), renderUpcomingTasks(overview)),
    div({ class: 'columns' }, renderNodes(overview), renderSources(overview, canWrite)));
}
