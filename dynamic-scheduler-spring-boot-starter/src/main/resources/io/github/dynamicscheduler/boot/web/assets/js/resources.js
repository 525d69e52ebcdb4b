// Hooks that fetch REST resources. Each returns `{ data, error }`.
import { fetchResource } from './api.js';
import { useEffect, useState, useWindowEvent } from './dom.js';

const MIN_POLL_INTERVAL_MILLIS = 2000;
const MAX_POLL_INTERVAL_MILLIS = 30_000;
// The interval grows with the response time, which limits the load that an open tab puts on a busy store.
const POLL_BACKOFF_MULTIPLIER = 10;

/** Fetches `path` on mount, after each write, and periodically while the tab is visible. An error retains the last data. */
export function usePolledResource(path) {
  const [state, setState] = useState({});
  const [pollCount, setPollCount] = useState(0);
  const triggerPoll = () => setPollCount((count) => count + 1);
  useWindowEvent('data-changed', triggerPoll);
  useWindowEvent('visibilitychange', () => document.hidden || triggerPoll());
  useEffect(() => {
    let timer;
    let active = true;
    const startMillis = Date.now();
    fetchResource(path)
      .then((data) => active && setState({ data, path }))
      .catch((error) => active && setState((previous) => ({ ...(previous.path === path && previous), error })))
      .finally(() => {
        if (active && !document.hidden) {
          const backoffMillis = Math.min(POLL_BACKOFF_MULTIPLIER * (Date.now() - startMillis), MAX_POLL_INTERVAL_MILLIS);
          timer = setTimeout(triggerPoll, Math.max(MIN_POLL_INTERVAL_MILLIS, backoffMillis));
        }
      });
    return () => {
      active = false;
      clearTimeout(timer);
    };
  }, [path, pollCount]);
  return state;
}

/** Fetches `path` once, unless it is empty. */
export function useResource(path) {
  const [state, setState] = useState({});
  useEffect(() => {
    if (path) {
      fetchResource(path).then((data) => setState({ data }), (error) => setState({ error }));
    }
  }, [path]);
  return state;
}
