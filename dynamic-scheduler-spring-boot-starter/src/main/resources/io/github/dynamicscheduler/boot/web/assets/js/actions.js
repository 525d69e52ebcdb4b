// The actions that an administrator can apply to one task or to a selection.
import { buildTaskPath, sendWrite } from './api.js';
import { emitEvent, tags } from './dom.js';
import { formatQuantity } from './format.js';
import { requestConfirmation, showToast } from './notifications.js';
import { renderIcon } from './widgets.js';

const { button, span } = tags;

const isRunning = (task) => task.activeRuns.length > 0;
const isValid = (task) => task.state !== 'INVALID';
const isRemovable = (task, sources) => sources.find((source) => source.name === task.source)?.writable ?? true;

const ACTIONS = {
  run: { label: 'Run now', successText: 'Asked to run', icon: 'lightning-charge', appliesTo: isValid },
  pause: { label: 'Pause', successText: 'Paused', icon: 'pause-circle', appliesTo: (task) => task.state === 'SCHEDULED' },
  resume: { label: 'Resume', successText: 'Resumed', icon: 'play-circle', appliesTo: (task) => task.state === 'PAUSED' },
  'cancel-run': { label: 'Cancel run', successText: 'Asked to cancel', icon: 'x-circle', appliesTo: isRunning,
    warning: 'Runs in progress are interrupted. The schedule goes on.' },
  stop: { label: 'Stop', successText: 'Stopped', icon: 'stop-circle', appliesTo: (task) => task.state === 'SCHEDULED' || isRunning(task),
    warning: 'Runs in progress are interrupted, and the schedule is paused.' },
  restart: { label: 'Restart', successText: 'Restarted', icon: 'arrow-clockwise', appliesTo: () => true,
    warning: 'Runs in progress are interrupted, the source is read again, and the schedule resumes.' },
  reset: { label: 'Reset', successText: 'Reset', icon: 'arrow-counterclockwise', appliesTo: (task) => task.overrides.length > 0,
    warning: 'Overrides are dropped, a pause among them, and what the source says applies again.' },
  remove: { label: 'Remove', successText: 'Removed', icon: 'trash3', appliesTo: isRemovable, warning: 'This cannot be undone.' },
};

const describeTasks = (tasks) => (tasks.length === 1 ? tasks[0].id : formatQuantity(tasks.length, 'task'));

/** Sends one POST request, shows its result as a toast, and reloads the page's data. */
export async function submitChange(path, body, successText) {
  await sendWrite('POST', path, body).then(() => showToast(successText), (error) => showToast(error.message, 'error'));
  emitEvent('data-changed');
}

/** Continues after a request fails. Resolves to whether the action succeeded for every task. */
async function performAction(name, tasks) {
  const { label, successText, warning } = ACTIONS[name];
  if (warning && !(await requestConfirmation({ title: `${label}: ${describeTasks(tasks)}`, text: warning, confirmLabel: label }))) {
    return false;
  }
  const failures = new Map();
  for (const task of tasks) {
    const request = name === 'remove' ? sendWrite('DELETE', buildTaskPath(task.id)) : sendWrite('POST', buildTaskPath(task.id, `/${name}`));
    await request.catch((error) => failures.set(task, error.message));
  }
  const changedTasks = tasks.filter((task) => !failures.has(task));
  if (changedTasks.length) showToast(`${successText} ${describeTasks(changedTasks)}`);
  if (failures.size) showToast(`Not done for ${describeTasks([...failures.keys()])}. ${[...failures.values()][0]}`, 'error');
  emitEvent('data-changed');
  return failures.size === 0;
}

/** Renders a button for each action that applies to any of `tasks`. A click affects only the tasks that it applies to. */
export function renderActionButtons(tasks, { names = Object.keys(ACTIONS), compact = false, sources = [], onSuccess } = {}) {
  const findApplicableTasks = (name) => tasks.filter((task) => ACTIONS[name].appliesTo(task, sources));
  return names.filter((name) => findApplicableTasks(name).length > 0).map((name) => {
    const { label, icon } = ACTIONS[name];
    const onClick = async ({ detail: clickCount }) => {
      if (clickCount <= 1 && (await performAction(name, findApplicableTasks(name)))) onSuccess?.(name);
    };
    return compact
      ? button({ class: 'icon-button', title: label, 'aria-label': `${label} ${describeTasks(tasks)}`, onClick }, renderIcon(icon))
      : button({ class: name === 'remove' ? 'error' : null, onClick }, renderIcon(icon), span(label));
  });
}
