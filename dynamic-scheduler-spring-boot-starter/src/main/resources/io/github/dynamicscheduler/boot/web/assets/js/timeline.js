// A list of runs, each of which expands to show its details, log and stack trace.
import { tags } from './dom.js';
import { formatDateTime, formatDuration, formatLabel, getRunDurationMillis } from './format.js';
import {
  getVariant, renderBadge, renderChip, renderDescriptionList, renderEmptyState, renderFilter, renderRelativeTime, renderRunProgress, renderTaskLink,
} from './widgets.js';

const { details, div, h3, li, ol, pre, span, summary } = tags;
const OUTCOMES = ['SUCCEEDED', 'FAILED', 'TIMED_OUT', 'CANCELLED', 'SKIPPED', 'MISSED', 'LOST'];

const wasExecuted = (run) => run.outcome !== 'SKIPPED' && run.outcome !== 'MISSED';

const renderOutput = (title, text) => text && [h3(title), pre({ tabIndex: 0 }, text)];

function renderRun(run, maxDurationMillis, showTask) {
  const fireTimes = [...new Set([run.scheduledAt, run.lastScheduledAt])].map(formatDateTime).join(' to ');
  const durationMillis = getRunDurationMillis(run);
  const reason = run.exception ?? run.reason;
  return li({ key: `${run.taskId}/${run.id}`, class: getVariant(run.outcome) }, details(
    summary(
      renderBadge(run.outcome),
      div({ class: 'run-summary' },
        div({ class: 'inline' },
          showTask && renderTaskLink(run.taskId),
          span({ class: showTask ? 'muted' : null }, formatDateTime(run.startedAt)),
          run.trigger !== 'SCHEDULE' && renderChip(formatLabel(run.trigger)),
          run.attempt > 1 && renderChip(`Attempt ${run.attempt}`)),
        reason && div({ class: 'why' }, reason),
        !run.endedAt && renderRunProgress(run)),
      span({ class: 'node muted' }, run.node),
      span({ class: 'duration' }, wasExecuted(run) && [
        span(formatDuration(durationMillis)),
        span({ class: 'meter' }, span({ style: { width: `${(100 * durationMillis) / maxDurationMillis}%` } })),
      ])),
    div({ class: 'run-details' },
      renderDescriptionList([['Scheduled for', fireTimes], ['Ended', run.endedAt && renderRelativeTime(run.endedAt)], ['Reason', run.reason],
        ['Node', run.node], ['Job', run.job], ['Run id', run.id]]),
      renderOutput('Log', run.log?.join('\n')),
      renderOutput('Stack trace', run.error))));
}

export function renderTimeline(runs, { showTask = false } = {}) {
  const maxDurationMillis = Math.max(1, ...runs.map(getRunDurationMillis));
  return runs.length
    ? ol({ class: 'timeline' }, runs.map((run) => renderRun(run, maxDurationMillis, showTask)))
    : renderEmptyState('clock-history', 'No runs to show.');
}

export const renderOutcomeFilter = (outcome, onChange) => renderFilter('Any outcome', outcome, OUTCOMES, onChange, formatLabel);
