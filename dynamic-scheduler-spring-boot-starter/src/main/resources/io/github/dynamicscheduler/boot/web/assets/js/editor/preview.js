// Validates the draft on the server during editing, and shows its next five fire times.
import { sendWrite } from '../api.js';
import { tags, useEffect, useState } from '../dom.js';
import { formatRelativeTime, formatWallClockTime } from '../format.js';
import { renderCard, renderEmptyState } from '../widgets.js';
import { hasField } from './fields.js';

const { div, li, ol, span } = tags;
const DEBOUNCE_MILLIS = 250;

const fetchPreview = (body) => sendWrite('POST', 'preview', body).catch((error) => ({ problem: error }));

export function usePreview(keys) {
  const [preview, setPreview] = useState({});
  useEffect(() => {
    let active = true;
    const timer = setTimeout(async () => {
      const response = await fetchPreview(keys);
      if (active) setPreview(response);
    }, DEBOUNCE_MILLIS);
    return () => {
      active = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(keys)]);
  return preview;
}

/**
 * Returns the keys of an invalid task that have no field and that the server rejects, or undefined while loading.
 * The form cannot correct them, so they would fail every save. A response names only one error, so each key is sent separately.
 */
export function useUncorrectableKeys(task) {
  const [keys, setKeys] = useState();
  useEffect(() => {
    if (!task) return;
    const candidates = task.state === 'INVALID' ? Object.keys(task.definition).filter((key) => !hasField(key)) : [];
    Promise.all(candidates.map((key) => fetchPreview({ definition: { [key]: task.definition[key] } })))
      .then((previews) => setKeys(candidates.filter((_, index) => previews[index].problem?.status === 400)));
  }, [task]);
  return keys;
}

export function renderPreviewCard({ zone, localTimes }, { scheduleType, keys }) {
  const emptyText = scheduleType === 'manual' ? 'It runs only on request.' : localTimes ? 'This schedule has no time left.' : 'The times appear once the task is valid.';
  const note = !keys.enabled ? 'Once it is resumed.' : scheduleType === 'fixed-delay' && 'If runs took no time.';
  return renderCard('Next times', span({ class: 'muted' }, zone), div({ 'aria-live': 'polite' },
    localTimes?.length
      ? [ol({ class: 'rows times' }, localTimes.map((time) =>
          li({ class: 'space-between' }, span(formatWallClockTime(time)), span({ class: 'muted', 'aria-hidden': true }, formatRelativeTime(time))))),
        note && div({ class: 'why' }, note)]
      : renderEmptyState('calendar2', emptyText)));
}
