// Stateless render functions that the pages share.
import { tags } from './dom.js';
import { formatLabel, formatNumber, formatRelativeTime, formatSchedule, formatZonedDateTime, getServerMillis } from './format.js';
import { buildHref } from './router.js';

const { a, button, code, dd, div, dl, dt, h1, h2, header, i, nav, option, p, progress, section, select, span, time } = tags;

const STATUS_VARIANTS = {
  SUCCEEDED: 'success', SCHEDULED: 'success', RUNNING: 'info', PAUSED: 'warning', SKIPPED: 'warning', MISSED: 'warning', OVERDUE: 'warning',
  FAILED: 'error', TIMED_OUT: 'error', LOST: 'error', INVALID: 'error', FAILING: 'error',
};

/** Returns the CSS class that sets the color of a state, condition or outcome. */
export const getVariant = (status) => STATUS_VARIANTS[status] ?? 'neutral';

export const renderIcon = (name) => i({ class: `bi bi-${name}`, 'aria-hidden': true });

export const renderBadge = (status) => span({ class: `badge ${getVariant(status)}` }, formatLabel(status));

export const renderChip = (text, title) => span({ class: 'chip', title }, text);

export const renderRelativeTime = (instant) => time({ dateTime: instant, title: formatZonedDateTime(instant) }, formatRelativeTime(instant));

/** The next fire time is in the past from when it is due until a poll sees that the run has started. */
export const renderFireTime = (instant) => [Date.parse(instant) < getServerMillis() - 500 && 'due ', renderRelativeTime(instant)];

export const renderTaskLink = (id) => a({ class: 'task-link', href: buildHref('task', { id }) }, id);

export const renderPageHeader = (title, subtitle, ...controls) =>
  header({ class: 'page-head' }, div(h1(title), subtitle && p({ class: 'muted' }, subtitle)), div({ class: 'toolbar' }, ...controls));

export const renderCard = (title, aside, ...children) => section({ class: 'card' }, header(h2(title), aside), ...children);

/** Omits the entries whose value is empty. */
export const renderDescriptionList = (entries) =>
  dl({ class: 'facts' }, entries.filter(([, value]) => value).map(([name, value]) => div(dt(name), dd(value))));

export const renderEmptyState = (iconName, text) => p({ class: 'empty' }, renderIcon(iconName), text);

export const renderNotice = (variant, ...children) =>
  div({ class: `notice ${variant}`, role: 'alert' }, renderIcon('exclamation-triangle-fill'), div(...children));

/** Ignores an expired login, which `App` reports. */
export const renderError = (error) => error && !error.loginExpired && renderNotice('error', error.message);

export const renderLoadingState = (error) => (error ? renderError(error) : p({ class: 'empty', 'aria-busy': true }, 'Loading'));

export const renderSchedule = ({ definition, state }) =>
  definition.cron ? code(definition.cron) : span(state === 'INVALID' ? '–' : formatSchedule(definition));

export function renderTaskState(task) {
  const isFailing = task.state === 'SCHEDULED' && getVariant(task.lastRun?.outcome) === 'error';
  const isRunning = task.activeRuns.length > 0;
  return span({ class: 'badges' },
    isRunning && renderBadge('RUNNING'),
    !(isRunning && task.state === 'SCHEDULED') && renderBadge(isFailing ? 'FAILING' : task.state),
    task.problem && task.state !== 'INVALID' && renderBadge('INVALID'));
}

/** `outcomes` has the newest first, which is rendered on the right. */
export function renderRecentOutcomes(outcomes) {
  const label = outcomes.length ? `Newest first: ${outcomes.map(formatLabel).join(', ')}` : 'No runs yet';
  const slots = Array.from({ length: 10 }, (_, index) => outcomes[9 - index]);
  return span({ class: 'outcomes', role: 'img', title: label, 'aria-label': label },
    slots.map((outcome) => span({ class: outcome ? getVariant(outcome) : 'placeholder' })));
}

export function renderRunProgress(run, unit = '') {
  const { done, total } = run.progress ?? {};
  const renderBar = (value, max, label) => div({ class: 'progress' }, progress({ value, max, 'aria-label': 'Progress' }), span(label));
  if (run.closesAt && !total) {
    const startMillis = Date.parse(run.startedAt);
    return renderBar(getServerMillis() - startMillis, Date.parse(run.closesAt) - startMillis, ['closes ', renderRelativeTime(run.closesAt)]);
  }
  return total > 0 && renderBar(done, total, `${formatNumber(done)} of ${formatNumber(total)} ${unit}`);
}

/** Renders an empty option, then `choices`, and then `value` if it is not among them. */
export const renderOptions = (emptyLabel, value, choices, formatChoice = (choice) => choice) => [
  option({ value: '' }, emptyLabel),
  [...new Set([...choices, value])].filter(Boolean).map((choice) => option({ value: choice }, formatChoice(choice))),
];

export const renderFilter = (label, value, choices, onChange, formatChoice) =>
  select({ 'aria-label': label, value: value ?? '', onChange: (event) => onChange(event.target.value) },
    renderOptions(label, value, choices, formatChoice));

export const renderSegmentedControl = (label, choices, value, onChange) =>
  div({ class: 'segments', role: 'toolbar', 'aria-label': label }, choices.map(([choice, text]) =>
    button({ type: 'button', 'aria-pressed': choice === value, onClick: () => onChange(choice) }, text)));

export function renderPager(pageName, params, nextCursor, summary) {
  return nav({ class: 'pager', 'aria-label': 'Pages' },
    span({ class: 'muted' }, summary),
    div({ class: 'toolbar' },
      params.after && a({ class: 'button', href: buildHref(pageName, { ...params, after: null }) }, renderIcon('chevron-bar-left'), 'First'),
      nextCursor && a({ class: 'button', href: buildHref(pageName, { ...params, after: nextCursor }) }, 'Next', renderIcon('chevron-right'))));
}
